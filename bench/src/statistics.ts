export function geometricMean(values: readonly number[]): number {
  return Math.exp(values.reduce((sum, value) => sum + Math.log(value), 0) / values.length)
}

export function median(values: readonly number[]): number {
  const sorted = values.toSorted((a, b) => a - b)
  return (sorted[sorted.length >> 1] + sorted[(sorted.length - 1) >> 1]) / 2
}

/** Wilson's 95% interval for a share of successes. */
export function wilsonInterval(successes: number, total: number): [number, number] {
  if (total === 0) return [0, 1]
  const z2 = 1.96 ** 2
  const share = successes / total
  const centre = share + z2 / (2 * total)
  const spread = Math.sqrt((z2 * share * (1 - share)) / total + z2 ** 2 / (4 * total ** 2))
  const scale = 1 + z2 / total
  return [Math.max(0, (centre - spread) / scale), Math.min(1, (centre + spread) / scale)]
}

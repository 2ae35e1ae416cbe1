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

/**
 * The 95% interval for the first share of successes less the second, where both took the same trials: Newcombe's
 * method 10 (Statistics in Medicine 17, 1998). Unlike a bootstrap, it does not shrink to nothing where all pairs agree.
 */
export function pairedInterval(pairs: readonly [boolean, boolean][]): [number, number] {
  const total = pairs.length
  const cell = (first: boolean, second: boolean): number => pairs.filter(([a, b]) => a === first && b === second).length
  const [both, onlyFirst, onlySecond, neither] = [
    cell(true, true),
    cell(true, false),
    cell(false, true),
    cell(false, false),
  ]
  const [first, second] = [both + onlyFirst, both + onlySecond]
  const excess = both * neither - onlyFirst * onlySecond
  const margins = Math.sqrt(first * (total - first) * second * (total - second))
  const correlation = margins === 0 ? 0 : (excess > 0 ? Math.max(0, excess - total / 2) : excess) / margins
  const reach = (successes: number): number[] =>
    wilsonInterval(successes, total).map((bound) => Math.abs(bound - successes / total))
  const combine = (a: number, b: number): number => Math.sqrt(a ** 2 - 2 * correlation * a * b + b ** 2)
  const [[firstDown, firstUp], [secondDown, secondUp]] = [reach(first), reach(second)]
  const difference = (first - second) / total
  return [difference - combine(firstDown, secondUp), difference + combine(firstUp, secondDown)]
}

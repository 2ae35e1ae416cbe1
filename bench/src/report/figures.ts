export const whole = (number: number): string => Math.round(number).toLocaleString('en-US')
export const times = (ratio: number): string => `${ratio.toFixed(ratio < 10 ? 1 : 0)}×`

/** A row of a table of targets. A missed one says so. */
export function target(
  what: string,
  measured: number,
  bound: 'at least' | 'at most',
  limit: number,
  unit = '×',
): string[] {
  const met = bound === 'at least' ? measured >= limit : measured <= limit
  return [what, `${measured.toFixed(measured < 10 ? 2 : 0)}${unit}`, `${bound} ${limit}${unit}`, met ? 'met' : 'missed']
}

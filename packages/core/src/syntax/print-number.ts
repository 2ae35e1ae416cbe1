// Filled as they are needed.
const PLAIN: string[] = new Array(1000)
const PADDED: string[] = new Array(1000)
const FRACTIONS: string[] = new Array(1000)
const LARGEST_QUICK = 1e9

/**
 * What `String(number)` gives. The engine's own conversion leaves compiled code for every number that it has not just
 * seen, which made it the largest cost in a table. Ids, counts and prices are put together from tables instead.
 */
export function printNumber(number: number): string {
  if (!(number >= 0 && number < LARGEST_QUICK)) return `${number}`
  const whole = number | 0
  if (whole === number) return printWhole(whole)
  // With at most 12 digits, the decimal that rounds to this double is also its shortest form.
  const thousandths = Math.round(number * 1000)
  if (thousandths / 1000 !== number) return `${number}`
  const fraction = thousandths - whole * 1000
  FRACTIONS[fraction] ??= `${fraction / 1000}`.slice(1)
  return printWhole(whole) + FRACTIONS[fraction]
}

function printWhole(whole: number): string {
  const last = whole % 1000
  if (whole < 1000) {
    PLAIN[last] ??= `${last}`
    return PLAIN[last]
  }
  PADDED[last] ??= `${last}`.padStart(3, '0')
  return printWhole((whole / 1000) | 0) + PADDED[last]
}

/** The JSON number grammar, which TOON, dense and lines share. */
export const NUMBER = /^-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?$/

/** A double holds any 15 decimal digits exactly. */
export const EXACT_DIGITS = 15

/** A decimal value: `0.digits × 10^point`, with no zero at either end of `digits`. Zero has no digits. */
interface Decimal {
  negative: boolean
  digits: string
  point: bigint
}

function toDecimal(token: string): Decimal {
  const negative = token[0] === '-'
  const [mantissa, exponent = '0'] = token.slice(negative ? 1 : 0).split(/e/i)
  const [whole, fraction = ''] = mantissa.split('.')
  const all = whole + fraction
  const first = all.search(/[1-9]/)
  if (first < 0) return { negative: false, digits: '', point: 0n }
  let last = all.length
  while (all[last - 1] === '0') last--
  return { negative, digits: all.slice(first, last), point: BigInt(exponent) + BigInt(whole.length - first) }
}

/**
 * The one spelling of a number token's value: what JavaScript prints for a double, carried on to any precision.
 * An integer written out in full stays in full, because it is usually an id.
 */
export function canonicalNumber(token: string): string {
  if (/^-?[1-9]\d*$/.test(token)) return token
  const { negative, digits, point } = toDecimal(token)
  if (digits === '') return '0'
  const sign = negative ? '-' : ''
  if (point > 21n || point < -5n) {
    const fraction = digits.length > 1 ? `.${digits.slice(1)}` : ''
    return `${sign}${digits[0]}${fraction}e${point > 0n ? '+' : ''}${point - 1n}`
  }
  const at = Number(point)
  if (at <= 0) return `${sign}0.${'0'.repeat(-at)}${digits}`
  return sign + (at >= digits.length ? digits.padEnd(at, '0') : `${digits.slice(0, at)}.${digits.slice(at)}`)
}

export function sameDecimal(a: string, b: string): boolean {
  if (a === b) return true
  const [x, y] = [toDecimal(a), toDecimal(b)]
  return x.digits === y.digits && x.point === y.point && x.negative === y.negative
}

export function isWholeDecimal(token: string): boolean {
  const { digits, point } = toDecimal(token)
  return point >= BigInt(digits.length)
}

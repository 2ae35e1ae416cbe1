import { oneOf } from '../errors/bad-option.js'
import { isWholeDecimal, sameDecimal } from './decimal.js'
import { ExactNumber, SpelledNumber } from './exact-number.js'

/**
 * What to do with a number that a double would change. `'safe'`: a fraction rounds as in `JSON.parse`, while an
 * integer or an overflow comes back as a string of its text. `'exact'`: it comes back as an `ExactNumber`.
 * `'spelled'`: so does one that JavaScript would spell otherwise, such as `9.50` or `1e3`.
 */
export type NumberPolicy = 'safe' | 'exact' | 'spelled'

export function numberPolicy(given: unknown): NumberPolicy {
  return oneOf('numbers', given ?? 'safe', ['safe', 'exact', 'spelled'])
}

/** Reads a token that is known to be a JSON number. */
export function readNumber(token: string, policy: NumberPolicy): number | string | ExactNumber {
  if (policy === 'spelled' && `${Number(token)}` !== token && !/^-?[1-9]\d*$/.test(token))
    return new SpelledNumber(token)
  const number = Number(token)
  if (Number.isFinite(number)) {
    // Below 2^53 every integer is exact, and the safe policy lets fractions round.
    if (policy === 'safe' && Math.abs(number) <= Number.MAX_SAFE_INTEGER) return number + 0
    if (sameDecimal(token, String(number))) return number + 0
    if (policy === 'safe' && !isWholeDecimal(token)) return number
  }
  return policy === 'safe' ? token : new ExactNumber(token)
}

/** `readNumber` for a format in which every spelling counts, whatever the exact policy says. */
export function readSpelledNumber(token: string, policy: NumberPolicy): number | string | ExactNumber {
  return readNumber(token, policy === 'safe' ? policy : 'spelled')
}

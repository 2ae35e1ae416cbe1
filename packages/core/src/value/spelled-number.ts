import { ExactNumber } from './exact-number.js'
import { type NumberPolicy, readNumber } from './number-policy.js'
import { isScalar, type Scalar, type Value } from './value.js'

/** A number whose zeros say something, as in `9.50`. Every writer prints it as it was spelled. */
export class SpelledNumber extends ExactNumber {}

/** Reads a token that is known to be a JSON number. Under the exact policy, it will be written as it is now. */
export function readSpelledNumber(token: string, policy: NumberPolicy): Scalar {
  return policy === 'exact' && `${Number(token)}` !== token ? new SpelledNumber(token) : readNumber(token, policy)
}

export function holdsSpelledNumber(value: Value): boolean {
  return isScalar(value) ? value instanceof SpelledNumber : Object.values(value).some(holdsSpelledNumber)
}

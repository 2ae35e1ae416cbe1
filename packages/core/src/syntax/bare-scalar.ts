import { canonicalNumber, EXACT_DIGITS, NUMBER } from '../value/decimal.js'
import { type ExactNumber, SpelledNumber } from '../value/exact-number.js'
import { type NumberPolicy, readNumber } from '../value/number-policy.js'
import type { Scalar } from '../value/value.js'
import { Char, isDigit } from './char.js'
import { printNumber } from './print-number.js'

const POWERS_OF_TEN = Array.from({ length: EXACT_DIGITS + 1 }, (_, power) => Number(`1e${power}`))

/** Reads the unquoted token `text[from, to)`: a literal, a number, or else a string. */
export function readBareScalar(text: string, from: number, to: number, policy: NumberPolicy): Scalar {
  if (from === to) return ''
  const first = text.charCodeAt(from)
  if (first <= Char.Nine) {
    if (first >= Char.Zero || first === Char.Hyphen) return readNumberOrString(text, from, to, policy)
  } else if (to - from === 4) {
    if (first === Char.LowerT && text.startsWith('true', from)) return true
    if (first === Char.LowerN && text.startsWith('null', from)) return null
  } else if (to - from === 5 && first === Char.LowerF && text.startsWith('false', from)) return false
  return text.slice(from, to)
}

// Most numbers are short. Adding up their digits avoids a substring, a regular expression and a parse; one division
// of two exact doubles rounds just as Number() would. Anything longer, or with an exponent, takes the general route.
function readNumberOrString(text: string, from: number, to: number, policy: NumberPolicy): Scalar {
  const negative = text.charCodeAt(from) === Char.Hyphen
  const first = negative ? from + 1 : from
  let digits = 0
  let dot = -1
  for (let at = first; at < to; at++) {
    const code = text.charCodeAt(at)
    if (isDigit(code)) digits = digits * 10 + (code - Char.Zero)
    else if (code === Char.Dot && dot < 0) dot = at
    else if (code === Char.LowerE || code === Char.UpperE) return readAnyToken(text.slice(from, to), policy)
    else return text.slice(from, to)
  }
  const wholeLength = (dot < 0 ? to : dot) - first
  const leadingZero = wholeLength > 1 && text.charCodeAt(first) === Char.Zero
  if (
    (policy === 'spelled' && (dot >= 0 || negative)) ||
    to - first > EXACT_DIGITS ||
    wholeLength === 0 ||
    leadingZero ||
    dot === to - 1
  ) {
    return readAnyToken(text.slice(from, to), policy)
  }
  const size = dot < 0 ? digits : digits / POWERS_OF_TEN[to - dot - 1]
  return negative ? 0 - size : size
}

function readAnyToken(token: string, policy: NumberPolicy): Scalar {
  return NUMBER.test(token) ? readNumber(token, policy) : token
}

export function isLiteral(text: string): boolean {
  return text === 'true' || text === 'false' || text === 'null'
}

/** Whether `text`, unquoted, would be read as something other than a string. */
export function readsAsNonString(text: string): boolean {
  const first = text.charCodeAt(0)
  return isDigit(first) || first === Char.Hyphen ? NUMBER.test(text) : isLiteral(text)
}

export function printNonString(value: number | boolean | null | ExactNumber): string {
  if (typeof value === 'number') return printNumber(value)
  if (typeof value === 'boolean') return value ? 'true' : 'false'
  if (value === null) return 'null'
  return value instanceof SpelledNumber ? value.text : canonicalNumber(value.text)
}

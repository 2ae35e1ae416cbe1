import { Char, isDigit } from '../../syntax/char.js'
import { findClosingQuote } from '../../syntax/read-quoted.js'
import { EXACT_DIGITS } from '../../value/decimal.js'
import { MAX_DEPTH } from '../../value/depth-limit.js'

/** What one quick pass over a JSON value tells, without checking its syntax. */
export interface Skimmed {
  /** Just after the value, or -1 if the text ends first. */
  end: number
  /** How many keys it has, at all depths. Fewer after parsing means that one was repeated. */
  keys: number
  /** Whether `JSON.parse` would read it as we do: not too deep, and no number that a double might change. */
  ordinary: boolean
  /** Whether a number has a zero that `JSON.parse` would drop or respell: `9.50`, `-0` or `0.0000001`. */
  hasTellingZero: boolean
  /** Whether a key starts with a digit, so that `JSON.parse` might move it. */
  hasDigitKey: boolean
}

export function skipWhitespace(text: string, from: number): number {
  let at = from
  for (; at < text.length; at++) {
    const code = text.charCodeAt(at)
    if (code !== Char.Space && code !== Char.LineFeed && code !== Char.CarriageReturn && code !== Char.Tab) break
  }
  return at
}

const BARE_WORD = /[\w.+-]*/y

export function endOfWord(text: string, from: number): number {
  BARE_WORD.lastIndex = from
  BARE_WORD.test(text)
  return BARE_WORD.lastIndex
}

function endsInZero(text: string, dot: number): boolean {
  let last = dot
  while (isDigit(text.charCodeAt(last + 1))) last++
  return text.charCodeAt(last) === Char.Zero
}

/** Most long numbers are fractions that a program has printed from a double, and so come back the same. */
function isPrintedDouble(text: string, start: number): boolean {
  const token = text.slice(start, endOfWord(text, start))
  return token.includes('.') && `${Number(token)}` === token
}

export function skimJson(text: string, from: number): Skimmed {
  const skimmed: Skimmed = { end: -1, keys: 0, ordinary: true, hasTellingZero: false, hasDigitKey: false }
  let depth = 0
  let lastString = 0
  let digits = 0
  for (let at = from; at < text.length; at++) {
    const code = text.charCodeAt(at)
    if (code === Char.Quote) {
      lastString = at
      at = findClosingQuote(text, at, text.length)
      if (at < 0) break
    } else if (code === Char.LeftBrace || code === Char.LeftBracket) {
      if (++depth >= MAX_DEPTH) skimmed.ordinary = false
    } else if (depth === 0) {
      const end = endOfWord(text, at)
      return { ...skimmed, end: end < text.length ? Math.max(end, at + 1) : -1, ordinary: false }
    } else if (code === Char.RightBrace || code === Char.RightBracket) depth--
    else if (isDigit(code) || code === Char.Dot) {
      if (++digits === EXACT_DIGITS + 1) skimmed.ordinary &&= isPrintedDouble(text, at - EXACT_DIGITS)
      if (code === Char.Dot) skimmed.hasTellingZero ||= endsInZero(text, at) || text.startsWith('000000', at + 1)
    } else {
      if (code === Char.Colon) {
        skimmed.keys++
        skimmed.hasDigitKey ||= isDigit(text.charCodeAt(lastString + 1))
      } else if (code === Char.Hyphen) skimmed.hasTellingZero ||= text[at + 1] === '0' && text[at + 2] !== '.'
      else if (digits > 0 && (code === Char.LowerE || code === Char.UpperE)) skimmed.ordinary = false
      digits = 0
    }
    if (depth === 0) {
      skimmed.end = at + 1
      break
    }
  }
  return skimmed
}

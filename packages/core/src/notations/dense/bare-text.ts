import { printNonString, readsAsNonString } from '../../syntax/bare-scalar.js'
import { Char } from '../../syntax/char.js'
import { hasUnprintable, holdsAny, jsonQuote } from '../../syntax/json-quote.js'
import type { Scalar } from '../../value/value.js'

/** What may stand without quotes in dense, for encoder and decoder alike. */

const breaksKey = holdsAny(',:=?"`\\\\[\\]{}')
export const breaksCell = holdsAny(',"\\\\[\\]{}')
const breaksPattern = holdsAny('`\\\\')

function hasSpaceAtEdge(text: string): boolean {
  return text.charCodeAt(0) === Char.Space || text.charCodeAt(text.length - 1) === Char.Space
}

/** Whether `text` would lose its edges or its type as a bare value. */
export function isFragile(text: string): boolean {
  return text.length === 0 || hasSpaceAtEdge(text) || readsAsNonString(text)
}

export function isBareKey(key: string): boolean {
  if (key.length === 0 || hasSpaceAtEdge(key)) return false
  const first = key.charCodeAt(0)
  return first !== Char.Hash && first !== Char.Tilde && first !== Char.Hyphen && !breaksKey(key)
}

function isBareCell(text: string): boolean {
  if (isFragile(text)) return false
  const first = text.charCodeAt(0)
  if (first === Char.Hash || first === Char.Tilde || first === Char.Backtick || breaksCell(text)) return false
  const equals = text.indexOf('=')
  return equals < 0 || !isBareKey(text.slice(0, equals))
}

/** Whether a value that starts with this character, after `key: `, is a cell and not the rest of the line. */
export function startsCell(code: number): boolean {
  return code === Char.Quote || code === Char.LeftBracket || code === Char.LeftBrace
}

export function isPatternText(text: string): boolean {
  return !breaksPattern(text) && !text.includes('${')
}

export function printKey(key: string): string {
  return isBareKey(key) ? key : jsonQuote(key)
}

export function printCell(value: Scalar): string {
  if (typeof value !== 'string') return printNonString(value)
  return isBareCell(value) ? value : jsonQuote(value)
}

/** A scalar at the root or after `- `, where a colon would make it a field. */
export function printItem(value: Scalar): string {
  return typeof value === 'string' && value.includes(':') ? jsonQuote(value) : printCell(value)
}

/** A scalar after `key: `, which runs to the end of the line. */
export function printFieldValue(value: Scalar): string {
  if (typeof value !== 'string') return printNonString(value)
  return isFragile(value) || startsCell(value.charCodeAt(0)) || hasUnprintable(value) ? jsonQuote(value) : value
}

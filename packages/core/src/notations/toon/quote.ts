import { isLiteral } from '../../syntax/bare-scalar.js'
import { Char, isDigit } from '../../syntax/char.js'
import type { Delimiter } from './encode-options.js'

/** TOON §7: which strings and keys need quotes, and how they are escaped. */

const NUMBER_LIKE = /^[+-]?\d+(?:\.\d+)?(?:e[+-]?\d+)?$/i
const BARE_KEY = /^[A-Za-z_][\w.]*$/
// Surrogates are in both classes so that the one scan also shows whether the text must be checked for a lone one.
const SPECIAL: Record<Delimiter, RegExp> = {
  ',': /[\0-\x1f:"\\[\]{},\ud800-\udfff]/,
  '|': /[\0-\x1f:"\\[\]{}|\ud800-\udfff]/,
  '\t': /[\0-\x1f:"\\[\]{}\ud800-\udfff]/,
}
const NEEDS_ESCAPE = /[\0-\x1f"\\\ud800-\udfff]/
// Anchored, because one tight loop over the text is quicker than a search that starts again at each character.
const ESCAPES_AS_JSON = /^[^\b\f\ud800-\udfff]*$/
const STRUCTURAL = /[\0-\x1f:"\\[\]{}]/
const ESCAPES: Record<string, string> = { '\\': '\\\\', '"': '\\"', '\n': '\\n', '\r': '\\r', '\t': '\\t' }

/** Thrown for text that TOON cannot hold. The encoder catches it to add the path. */
export class LoneSurrogate extends Error {}

/**
 * Escapes text for the inside of a quoted TOON string.
 *
 * @example
 * escapeString('say "hi"\n') // say \"hi\"\n
 */
export function escapeString(value: string): string {
  return value.replace(
    /[\0-\x1f"\\]/g,
    (character) => ESCAPES[character] ?? `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  )
}

export function quote(text: string): string {
  if (!NEEDS_ESCAPE.test(text)) return `"${text}"`
  // JSON escapes natively, and as TOON does, except for backspace, form feed and lone surrogates.
  if (ESCAPES_AS_JSON.test(text)) return JSON.stringify(text)
  if (!text.isWellFormed()) throw new LoneSurrogate()
  return /[\b\f]/.test(text) ? `"${escapeString(text)}"` : JSON.stringify(text)
}

export function printString(text: string, delimiter: Delimiter, special: RegExp = SPECIAL[delimiter]): string {
  if (text.length === 0 || hasTellingEdge(text)) return quote(text)
  if (!special.test(text)) return text
  if (!NEEDS_ESCAPE.test(text)) return `"${text}"`
  return STRUCTURAL.test(text) || text.includes(delimiter) || !text.isWellFormed() ? quote(text) : text
}

export function specialCharacters(delimiter: Delimiter): RegExp {
  return SPECIAL[delimiter]
}

/** Whether the way a string starts or ends would have it read as something else. */
function hasTellingEdge(text: string): boolean {
  const last = text.charCodeAt(text.length - 1)
  if (last === Char.Space) return true
  const first = text.charCodeAt(0)
  if (first > Char.Nine) return text.length <= 5 && isLiteral(text)
  return (
    first === Char.Space || first === Char.Hyphen || first === Char.Hash || (isDigit(last) && NUMBER_LIKE.test(text))
  )
}

export function printKey(key: string): string {
  return BARE_KEY.test(key) ? key : quote(key)
}

const MOST_LABELS = 2000
const LONGEST_KEPT_KEY = 40
const labels = new Map<string, string>()

/** A key with its colon and space. They are remembered, since a program writes the same few again and again. */
export function printLabel(key: string): string {
  let label = labels.get(key)
  if (label === undefined) {
    label = `${printKey(key)}: `
    if (labels.size === MOST_LABELS) labels.clear()
    if (key.length <= LONGEST_KEPT_KEY) labels.set(key, label)
  }
  return label
}

import { Char } from '../../../syntax/char.js'

/**
 * Rough prices in tokens, so that the planner can compare layouts without a tokenizer. They follow what byte-pair
 * tokenizers have in common: a word is about a token, digits go in threes, and punctuation often joins a neighbour.
 */
export const PRICE = {
  comma: 0.8,
  equals: 0.8,
  /** A pair of braces or brackets. */
  brackets: 1.1,
  quotes: 0.8,
  emptyCell: 0.6,
  lineBreak: 0.9,
  /** Any amount of indentation. */
  indent: 1.1,
  /** `: ` or `- `. */
  mark: 1.3,
  /** `[N]`. */
  count: 3,
  /** `${` and `}`. */
  hole: 1.5,
} as const

enum Kind {
  Lower,
  Upper,
  Digit,
  Space,
  Punctuation,
  Other,
}

/** The price of a character by the kind before it (row) and its own kind (column). */
const STEP = Float64Array.from(
  [
    [0.05, 1, 0.8, 0, 1, 1],
    [0.05, 0.35, 0.8, 0, 1, 1],
    [1, 1, 0.33, 0, 1, 1],
    [0.9, 1, 1.8, 0.1, 1, 1],
    [0.2, 0.4, 0.8, 0, 0.35, 0.8],
    [1, 1, 1, 0, 1, 0.7],
  ].flat(),
)
const KINDS = new Uint8Array(Char.FirstNonAscii)
  .fill(Kind.Punctuation)
  .fill(Kind.Lower, Char.LowerA, Char.LowerZ + 1)
  .fill(Kind.Upper, Char.UpperA, Char.UpperZ + 1)
  .fill(Kind.Digit, Char.Zero, Char.Nine + 1)
  .fill(Kind.Space, Char.Space, Char.Space + 1)
/** Longer text is priced from its beginning. */
const SAMPLE = 96

export function estimateText(text: string): number {
  const length = Math.min(text.length, SAMPLE)
  let price = 0
  let previous = Kind.Other
  for (let at = 0; at < length; at++) {
    const code = text.charCodeAt(at)
    const kind = code < Char.FirstNonAscii ? KINDS[code] : Kind.Other
    price += STEP[previous * 6 + kind]
    previous = kind
  }
  return length === 0 ? PRICE.quotes : (price * text.length) / length
}

export function estimateNumber(number: number): number {
  if (!Number.isInteger(number)) return estimateText(`${number}`)
  let price = number < 0 ? 1.3 : 1
  for (let rest = Math.abs(number); rest >= 1000 && price < 7; rest /= 1000) price++
  return price
}

/** The price of `,key=`. */
export function estimateName(key: string): number {
  return PRICE.comma + estimateText(key) + PRICE.equals
}

import { Char } from '../../syntax/char.js'

// Before it merges bytes, a tokenizer splits text into pieces by a regular expression. These are the two expressions,
// written as code: compiling their Unicode classes would take longer than a whole command should.

/** What a character is, as bits. A mark or a letter without case is both `Upper` and `Lower`. */
export enum Is {
  Upper = 1,
  Lower = 2,
  Letter = 4,
  Number = 8,
  Space = 16,
  LineEnd = 32,
}

/** Returns the end of the piece that starts at `start`. `kinds` says what each code point is. */
export type Splitter = (text: string, start: number, kinds: Uint8Array) => number

const CONTRACTION = /'(?:[sSſdDmMtT]|[lL][lL]|[vVrR][eE])/y
const NO_PREFIX = Is.Letter | Is.Number | Is.LineEnd
const NO_SIGN = Is.Letter | Is.Number | Is.Space
const LAST_SINGLE_UNIT = 0xffff
const MOST_DIGITS = 3

/** A word with one character before it, in which capitals only lead; or as `endOfOther`. */
export const endOfO200kPiece: Splitter = (text, start, kinds) => {
  const first = text.codePointAt(start) as number
  if (kinds[first] & (Is.Number | Is.LineEnd)) return endOfOther(text, start, kinds, true)
  const from = kinds[first] & NO_PREFIX ? start : start + widthOf(first)
  let at = from
  // If no small letter follows the capitals, the word ends after the last character that can count as one.
  let lastLower = from > start && kinds[first] & Is.Lower ? from : 0
  let kind = 0
  while (at < text.length) {
    const code = text.codePointAt(at) as number
    kind = kinds[code]
    if (!(kind & Is.Upper)) break
    at += widthOf(code)
    if (kind & Is.Lower) lastLower = at
  }
  if (kind & Is.Lower) return afterContraction(text, endOfRun(text, at, kinds, Is.Lower))
  return lastLower > 0 || at > from ? afterContraction(text, lastLower || at) : endOfOther(text, start, kinds, true)
}

/** A contraction; letters with one character before them; or as `endOfOther`. */
export const endOfCl100kPiece: Splitter = (text, start, kinds) => {
  const contracted = afterContraction(text, start)
  if (contracted > start) return contracted
  const first = text.codePointAt(start) as number
  const from = kinds[first] & NO_PREFIX ? start : start + widthOf(first)
  const end = endOfRun(text, from, kinds, Is.Letter)
  return end > from ? end : endOfOther(text, start, kinds, false)
}

function widthOf(code: number): number {
  return code > LAST_SINGLE_UNIT ? 2 : 1
}

function endOfRun(text: string, from: number, kinds: Uint8Array, wanted: Is): number {
  let at = from
  while (at < text.length) {
    const code = text.codePointAt(at) as number
    if (!(kinds[code] & wanted)) break
    at += widthOf(code)
  }
  return at
}

function afterContraction(text: string, at: number): number {
  if (at === text.length || text.charCodeAt(at) !== Char.Apostrophe) return at
  CONTRACTION.lastIndex = at
  return CONTRACTION.test(text) ? CONTRACTION.lastIndex : at
}

/** Up to three digits; signs, with a space before them and line ends after; or white space. */
function endOfOther(text: string, start: number, kinds: Uint8Array, isO200k: boolean): number {
  let at = start
  for (let digits = 0; digits < MOST_DIGITS && at < text.length; digits++) {
    const code = text.codePointAt(at) as number
    if (!(kinds[code] & Is.Number)) break
    at += widthOf(code)
  }
  if (at > start) return at
  const from = text.charCodeAt(start) === Char.Space ? start + 1 : start
  for (at = from; at < text.length; ) {
    const code = text.codePointAt(at) as number
    if (kinds[code] & NO_SIGN) break
    at += widthOf(code)
  }
  if (at === from) return endOfSpace(text, start, kinds, isO200k)
  for (; at < text.length; at++) {
    const code = text.charCodeAt(at)
    if (!(kinds[code] & Is.LineEnd) && !(isO200k && code === Char.Slash)) break
  }
  return at
}

/** Up to the last line end; without one, all but the space that goes with the next word. */
function endOfSpace(text: string, start: number, kinds: Uint8Array, isO200k: boolean): number {
  let at = start
  let lastLine = 0
  for (; at < text.length; at++) {
    const kind = kinds[text.charCodeAt(at)]
    if (!(kind & Is.Space)) break
    if (kind & Is.LineEnd) lastLine = at + 1
  }
  if (at === text.length) return (isO200k && lastLine) || at
  return lastLine || Math.max(at - 1, start + 1)
}

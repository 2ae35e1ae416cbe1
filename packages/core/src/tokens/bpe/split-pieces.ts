import { Char } from '../../syntax/char.js'
import { Is } from './character-kinds.js'

// Before it merges bytes, a tokenizer splits text into pieces by a regular expression. These are the two expressions,
// written as code: compiling their Unicode classes would take longer than a whole command should.

/** Returns the end of the piece that starts at `start`. `kinds` is as `classify` made it. */
export type Splitter = (bytes: Uint8Array, kinds: Uint8Array, start: number) => number

const NO_PREFIX = Is.Letter | Is.Number | Is.LineEnd
const MOST_DIGITS = 3
const CONTRACTION = /^(?:[sdmt]|ll|ve|re)/i
/** The bytes of ſ, which is an s where case is ignored. */
const LONG_S = '\xc5\xbf'

/** A word with one character before it, in which capitals only lead; or as `endOfOther`. */
export const endOfO200kPiece: Splitter = (bytes, kinds, start) => {
  const first = kinds[start]
  const from = first & NO_PREFIX ? start : afterCharacter(kinds, start)
  let at = from
  // If no small letter follows the capitals, the word ends after the last character that can count as one.
  let lastLower = from > start && first & Is.Lower ? from : 0
  while (kinds[at] & Is.Upper) if (kinds[at++] & Is.Lower) lastLower = at
  if (kinds[at] & Is.Lower) while (kinds[at] & Is.Lower) at++
  else if (lastLower > 0) at = lastLower
  else if (at === from) return endOfOther(bytes, kinds, start, true)
  return bytes[at] === Char.Apostrophe ? afterContraction(bytes, kinds, at) : at
}

/** A contraction; letters with one character before them; or as `endOfOther`. */
export const endOfCl100kPiece: Splitter = (bytes, kinds, start) => {
  const contracted = bytes[start] === Char.Apostrophe ? afterContraction(bytes, kinds, start) : start
  if (contracted > start) return contracted
  const from = kinds[start] & NO_PREFIX ? start : afterCharacter(kinds, start)
  let at = from
  while (kinds[at] & Is.Letter) at++
  return at > from ? at : endOfOther(bytes, kinds, start, false)
}

function afterCharacter(kinds: Uint8Array, start: number): number {
  let at = start + 1
  while (kinds[at] & Is.Inside) at++
  return at
}

/** For the apostrophe at `at`. What lies beyond the text's end is no letter, whatever its bytes. */
function afterContraction(bytes: Uint8Array, kinds: Uint8Array, at: number): number {
  if (kinds[at] === 0 || !(kinds[at + 1] & Is.Letter)) return at
  const ending = String.fromCharCode(bytes[at + 1], kinds[at + 2] === 0 ? 0 : bytes[at + 2])
  const length = ending === LONG_S ? 2 : (CONTRACTION.exec(ending)?.[0].length ?? -1)
  return at + 1 + length
}

/** Up to three digits; signs, with a space before them and line ends after; or white space. */
function endOfOther(bytes: Uint8Array, kinds: Uint8Array, start: number, isO200k: boolean): number {
  let at = start
  for (let digits = 0; digits < MOST_DIGITS && kinds[at] & Is.Number; digits++) at = afterCharacter(kinds, at)
  if (at > start) return at
  if (bytes[start] === Char.Space) at++
  if (!(kinds[at] & Is.Sign)) return endOfSpace(kinds, start, isO200k)
  while (kinds[at] & Is.Sign) at++
  while (kinds[at] & Is.LineEnd || (isO200k && kinds[at] !== 0 && bytes[at] === Char.Slash)) at++
  return at
}

/** Up to the last line end; without one, all but the space that goes with the next word. */
function endOfSpace(kinds: Uint8Array, start: number, isO200k: boolean): number {
  let at = start
  let lastLine = 0
  while (kinds[at] & Is.Space) if (kinds[at++] & Is.LineEnd) lastLine = at
  if (kinds[at] === 0) return (isO200k && lastLine) || at
  if (lastLine > 0) return lastLine
  let lastSpace = at - 1
  while (kinds[lastSpace] & Is.Inside) lastSpace--
  return lastSpace > start ? lastSpace : at
}

import { Char } from '../../syntax/char.js'

// Every piece is at least one token, and most pieces can be told from the last few characters alone. That gives a floor
// in a fraction of the time of a count. It is often enough to know that a text is too dear.

/** What has just been read. */
enum After {
  Unknown,
  Letter,
  OneDigit,
  TwoDigits,
  ThreeDigits,
  /** A sign that may yet be the start of a word, as in `_name`. */
  OneSign,
  Signs,
  OneSpace,
  Spaces,
  LineEnd,
  /** Spaces that start a line: one, or more. */
  OneIndent,
  Indent,
}

const STATES = 12

/** Where an ASCII character leads, and how many pieces have for certain begun with it, by either tokenizer's rules. */
function step(after: After, character: string): [next: After, pieces: number] {
  const isAfter = (...states: After[]): number => Number(states.includes(after))
  const endsNumber = isAfter(After.OneDigit, After.TwoDigits, After.ThreeDigits)
  const endsWord = isAfter(After.Letter) + endsNumber
  // The last of several spaces parts from the others, and those from the line end before them.
  const endsSpace = isAfter(After.Spaces, After.OneIndent) + 2 * isAfter(After.Indent)
  if (/[a-z]/i.test(character)) return [After.Letter, endsNumber + endsSpace + isAfter(After.Signs, After.LineEnd)]
  if (/\d/.test(character)) {
    if (after === After.OneDigit || after === After.TwoDigits) return [after + 1, 0]
    return [After.OneDigit, endsSpace + 1 - isAfter(After.Unknown)]
  }
  if (character === '\n') return [After.LineEnd, endsWord]
  if (character === ' ') {
    if (isAfter(After.LineEnd)) return [After.OneIndent, 0]
    if (isAfter(After.OneIndent, After.Indent)) return [After.Indent, 0]
    if (isAfter(After.OneSpace, After.Spaces)) return [After.Spaces, 0]
    return [After.OneSpace, endsWord + isAfter(After.OneSign, After.Signs)]
  }
  // A slash may go on a line end.
  if (character === '/' && after === After.LineEnd) return [After.Unknown, 0]
  const isFirst = endsWord || isAfter(After.LineEnd, After.Unknown)
  return [isFirst ? After.OneSign : After.Signs, endsWord + endsSpace + isAfter(After.LineEnd)]
}

/** The ASCII characters, by the kinds that `step` tells apart. Any other, such as an apostrophe, leads to `Unknown`. */
const KINDS = [/[a-z]/i, /\d/, /\n/, / /, /\//, /[!-&(-.:-@[-`{-~]/]

/** For each state and character: the next state's place in this table, plus the pieces. */
let steps: Uint16Array | undefined

function tabulate(): Uint16Array {
  const table = new Uint16Array(STATES << 7)
  const ascii = Array.from({ length: 128 }, (_, code) => String.fromCharCode(code))
  for (const characters of KINDS.map((kind) => ascii.filter((character) => kind.test(character))))
    for (let after = 0; after < STATES; after++) {
      const [next, pieces] = step(after, characters[0])
      for (const character of characters) table[(after << 7) + character.charCodeAt(0)] = (next << 7) | pieces
    }
  return table
}

/** A number that the tokens of a text are not under. */
export function fewestTokens(text: string): number {
  steps ??= tabulate()
  const table = steps
  let total = 0
  for (let at = 0, place = 0; at < text.length; at++) {
    const code = text.charCodeAt(at)
    const entry = code < Char.FirstNonAscii ? table[place + code] : 0
    total += entry & 3
    place = entry & ~3
  }
  return total
}

import { skimJson, skipWhitespace } from '../../formats/json/skim-json.js'
import { withoutLastLineEnd } from '../../syntax/line-ends.js'
import { END_MARKER } from '../../syntax/markers.js'

/** A text in three pieces, of which the middle may be a document. */
export interface Split {
  before: string
  body: string
  after: string
  /** Whether the words lead up to something, so that what only resembles data may be taken for it. */
  mayGuess: boolean
}

const MOST_LINES = 2
/** A line with a word or a code fence in it, and the blank ones after it. It opens no document, though it may open as `[INFO]` does. */
const PROSE_LINE = /\s*(?![{"<]|\[(?!\p{L}))(?=.{0,300}?\p{L}|```).{1,300}\r?\n(?:[ \t]*\r?\n)*/uy
/** What one of our own ways in wrote may stand under any number of its caller's lines. */
const OWN_OPENING = /^(?:~dense|\[\d+\]\{.*\}:)\r?$/m
const LONGEST_LEAD = 2000

/** The ways in which a text may be one document with a line or two of prose before it, or after it. */
export function* splitsAroundData(text: string): Iterable<Split> {
  const starts = [0]
  for (PROSE_LINE.lastIndex = 0; starts.length <= MOST_LINES && PROSE_LINE.test(text); )
    starts.push(PROSE_LINE.lastIndex)
  starts.push(Math.max(0, text.slice(0, LONGEST_LEAD).search(OWN_OPENING)))
  for (const start of new Set(starts)) {
    const lead = text.slice(0, start)
    const end = endOfDocument(text, start)
    const mayGuess = /(?::|\n)\s*\n$/.test(lead) || OWN_OPENING.test(text.slice(start, text.indexOf('\n', start)))
    // A fence is among the words, and stays.
    if (start < end && end - start < text.length && !/^\s*(?:```|~~~)/.test(text.slice(start, start + 100)))
      yield { before: withoutLastLineEnd(lead), body: text.slice(start, end), after: wordsAfter(text, end), mayGuess }
  }
}

const wordsAfter = (text: string, end: number): string =>
  text
    .slice(end)
    .replace(/^[ \t]*\r?\n/, '')
    .trimEnd()

/** Before the prose that follows JSON or dense, if there is a little; and otherwise the end of the text. */
function endOfDocument(text: string, start: number): number {
  const first = skipWhitespace(text, start)
  const end = text.startsWith('~dense', first)
    ? text.lastIndexOf(`\n${END_MARKER}`) + END_MARKER.length + 1
    : /[[{]/.test(text[first])
      ? skimJson(text, first).end
      : -1
  if (end <= first || text.length - end > LONGEST_LEAD || !/^[ \t]*\r?\n/.test(text.slice(end))) return text.length
  const tail = `${text.slice(end).trim()}\n`
  let [lines, done] = [0, 0]
  for (PROSE_LINE.lastIndex = 0; PROSE_LINE.test(tail); lines++) done = PROSE_LINE.lastIndex
  return done === tail.length && lines <= MOST_LINES ? end : text.length
}

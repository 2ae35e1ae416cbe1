import { quoteInput } from '../../errors/quote-input.js'
import { doubtAbout, ONLY_THE_TABLE } from './doubt.js'
import { type Row, textOf, type Word } from './words.js'

/** A column, by where its heading stands. */
export interface Heading {
  name: string
  start: number
  end: number
}

/** So many rows are enough to show where the columns are. */
const ROWS_SURVEYED = 2000
/** A number, a time, a path, a hash, an assignment, a label or the end of a sentence. */
const NO_NAME = /^[-+]?\d[\d.,:/-]*$|^\/\w+\/|\d[.:]\d|^(?=.*\d)[a-f\d]{7,}$|\w=|[,;:]$/
const MOST_WORDS = 4

/** Parts a header into headings. Two words with one space between them are one heading unless the rows show a gap. */
export function findHeadings(header: Row, allRows: Row[]): Heading[] {
  const rows = allRows.slice(0, ROWS_SURVEYED)
  const odd = header.words.map((word) => textOf(header, [word])).find((word) => NO_NAME.test(word))
  if (odd !== undefined)
    throw doubtAbout(header, `The first line is not plainly a header, since it has ${quoteInput(odd)}`, ONLY_THE_TABLE)
  const groups: Word[][] = []
  for (const word of header.words) {
    const last = groups.at(-1)
    if (last && continuesHeading(last, word, rows)) last.push(word)
    else groups.push([word])
  }
  const isList = groups.length === 1 && /\p{Ll}/u.test(header.text)
  if (isList || groups.some((words) => words.length > MOST_WORDS))
    throw doubtAbout(header, 'The first line is not plainly a header, since it has no columns', ONLY_THE_TABLE)
  const headings = groups.map((words) => ({
    name: textOf(header, words),
    start: words[0].start,
    end: words[words.length - 1].end,
  }))
  return hasUnnamedFirstColumn(headings[0], rows) ? [{ name: '', start: 0, end: 1 }, ...headings] : headings
}

function continuesHeading(heading: Word[], next: Word, rows: Row[]): boolean {
  const [{ start }, { end: gap }] = [heading[0], heading[heading.length - 1]]
  if (next.start - gap > 1) return false
  const count = (test: (word: Word) => boolean): number => rows.filter(({ words }) => words.some(test)).length
  const across = count((word) => word.start <= gap && word.end > gap)
  const under = count((word) => word.start > gap && word.start < next.end)
  const before = count((word) => word.end <= gap && word.end > start)
  // Values that stand under the last word alone belong to all of the heading.
  if (under > across) return before === 0
  // With nothing under the second word, it is an empty column if the values before it are set right.
  return across > 0 || rows.length === 0 || count((word) => word.start === start) >= count((word) => word.end === gap)
}

/** As `free` has it: the rows start with a label, and the header with spaces. */
function hasUnnamedFirstColumn({ start, end }: Heading, rows: Row[]): boolean {
  const isLabelled = ({ words: [label, ...others] }: Row): boolean =>
    label.start === 0 && label.end < start && others.some((word) => word.start < end && word.end > start)
  return rows.length > 0 && rows.every(isLabelled)
}

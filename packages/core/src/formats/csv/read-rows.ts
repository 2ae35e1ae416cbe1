import Papa from 'papaparse'
import { ToonsmithError } from '../../errors/toonsmith-error.js'
import { Char } from '../../syntax/char.js'
import { SNIFFED_CHARACTERS } from '../detect/sample.js'
import type { TextSource } from '../options.js'
import { headOf, TextWindow } from '../text-window.js'

export interface Row {
  cells: string[]
  /** The line on which it starts. */
  line: number
  /** Its text, without the line end. */
  raw: string
}

export interface RowSyntax {
  delimiter: string
  /** `'lenient'` lets stray quotes through, as sniffing needs. With `'none'`, a quote is text like any other. */
  quotes: 'strict' | 'lenient' | 'none'
  /** Hears of each row that has delimiters and nothing else. */
  onEmpty?: (line: number) => void
}

/** Gives line feeds to a file whose lines end in a lone CR. In any other, a line end inside quotes stays as it is. */
export function withLineFeeds(source: TextSource): TextSource {
  const unquoted = headOf(source(), SNIFFED_CHARACTERS).replace(/"[^"]*"/g, '')
  if (/\r\n?|\n/.exec(unquoted)?.[0] !== '\r') return source
  return function* converted() {
    const input = source()
    for (const piece of typeof input === 'string' ? [input] : input) yield piece.replace(/\r(?!\n)/g, '\n')
  }
}

export const quoted = (cell: string): string => `"${cell.replaceAll('"', '""')}"`

/** Rows are handed on so many at a time: a generator's step for each would cost as much as splitting it. */
const ROWS_PER_BATCH = 256

/** Yields the rows that are not blank. Rows as most programs write them take a fast path, and Papa Parse reads the rest. */
export function* readRowBatches(input: string | Iterable<string>, syntax: RowSyntax, fast = true): Iterable<Row[]> {
  const window = new TextWindow(input)
  for (;;) {
    const place: Place = { start: 0, line: window.origin.line }
    for (let isFull = fast; isFull; ) {
      const batch = readPlainRows(window.text, place, syntax)
      isFull = batch.length === ROWS_PER_BATCH
      yield batch
    }
    const { rows, length } = parseRows(window.text.slice(place.start), place.line, syntax, window.complete)
    yield rows
    if (window.complete) return
    window.advance(place.start + length)
  }
}

export function* readRows(input: string | Iterable<string>, syntax: RowSyntax, fast = true): Iterable<Row> {
  for (const batch of readRowBatches(input, syntax, fast)) yield* batch
}

interface Place {
  start: number
  line: number
}

/** Reads up to a batch of rows that need no parser, and moves `place` past them. */
function readPlainRows(text: string, place: Place, syntax: RowSyntax): Row[] {
  const rows: Row[] = []
  while (rows.length < ROWS_PER_BATCH) {
    const { start, line } = place
    const end = text.indexOf('\n', start)
    if (end < 0) break
    const raw = text.slice(start, end > start && text.charCodeAt(end - 1) === Char.CarriageReturn ? end - 1 : end)
    const cells = splitPlainRow(raw, syntax)
    if (cells === undefined) break
    if (isFilled(cells, raw)) rows.push({ cells, line, raw })
    else if (cells.length > 1) syntax.onEmpty?.(line)
    place.line++
    place.start = end + 1
  }
  return rows
}

const isFilled = (cells: string[], raw: string): boolean =>
  cells.some((cell) => cell.trim() !== '') || raw.includes('"')

/** The cells of one line; `undefined` if a quoted cell holds a quote, or does not end right before a delimiter. */
function splitPlainRow(raw: string, { delimiter, quotes }: RowSyntax): string[] | undefined {
  const cells: string[] = []
  for (let at = 0; at <= raw.length; at += delimiter.length) {
    const isQuoted = at < raw.length && raw.charCodeAt(at) === Char.Quote && quotes !== 'none'
    const end = isQuoted ? raw.indexOf('"', at + 1) : raw.indexOf(delimiter, at)
    if (isQuoted && (end < 0 || (end + 1 < raw.length && !raw.startsWith(delimiter, end + 1)))) return undefined
    cells.push(raw.slice(isQuoted ? at + 1 : at, end < 0 ? raw.length : end))
    at = end < 0 ? raw.length : isQuoted ? end + 1 : end
  }
  return cells
}

/** The whole rows of `text`, and the length that they take. */
function parseRows(
  text: string,
  firstLine: number,
  syntax: RowSyntax,
  isComplete: boolean,
): { rows: Row[]; length: number } {
  const { delimiter, quotes, onEmpty } = syntax
  const rows: Row[] = []
  let line = firstLine
  let start = 0
  const step = ({ data: [cells], errors, meta }: Papa.ParseStepResult<string[][]>): void => {
    if (errors.length > 0 && quotes === 'strict') throw badQuote(line)
    const raw = withoutLineEnd(text.slice(start, meta.cursor))
    const last = cells.length - 1
    if (cells[last].endsWith('\r') && !raw.endsWith(quoted(cells[last]))) cells[last] = cells[last].slice(0, -1)
    if (isFilled(cells, raw)) rows.push({ cells, line, raw })
    else if (last > 0) onEmpty?.(line)
    for (let at = raw.indexOf('\n'); at >= 0; at = raw.indexOf('\n', at + 1)) line++
    line++
    start = meta.cursor
  }
  const fastMode = quotes === 'none' ? true : undefined
  new Papa.Parser({ delimiter, newline: '\n', fastMode, step }).parse(text, 0, !isComplete)
  return { rows, length: start }
}

function withoutLineEnd(text: string): string {
  const line = text.endsWith('\n') ? text.slice(0, -1) : text
  return line.endsWith('\r') ? line.slice(0, -1) : line
}

function badQuote(line: number): Error {
  return new ToonsmithError({
    code: 'BAD_STRING',
    line,
    problem: 'A quoted cell in this row is not closed, or text follows its closing quote',
    expected: 'quotes around the whole cell, with any quote inside it doubled',
    hint: 'For example: 1,"a 5"" disk, boxed"',
  })
}

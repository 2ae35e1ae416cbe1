import Papa from 'papaparse'
import { ToonsmithError } from '../../errors/toonsmith-error.js'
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

/** Yields the rows that are not blank. */
export function* readRows(input: string | Iterable<string>, { delimiter, quotes, onEmpty }: RowSyntax): Iterable<Row> {
  const window = new TextWindow(input)
  for (;;) {
    const { text } = window
    const rows: Row[] = []
    let { line } = window.origin
    let start = 0
    const step = ({ data: [cells], errors, meta }: Papa.ParseStepResult<string[][]>): void => {
      if (errors.length > 0 && quotes === 'strict') throw badQuote(line)
      const raw = withoutLineEnd(text.slice(start, meta.cursor))
      const last = cells.length - 1
      if (cells[last].endsWith('\r') && !raw.endsWith(quoted(cells[last]))) cells[last] = cells[last].slice(0, -1)
      if (cells.some((cell) => cell.trim() !== '') || raw.includes('"')) rows.push({ cells, line, raw })
      else if (last > 0) onEmpty?.(line)
      for (let at = raw.indexOf('\n'); at >= 0; at = raw.indexOf('\n', at + 1)) line++
      line++
      start = meta.cursor
    }
    const fastMode = quotes === 'none' ? true : undefined
    new Papa.Parser({ delimiter, newline: '\n', fastMode, step }).parse(text, 0, !window.complete)
    yield* rows
    if (window.complete) return
    window.advance(start)
  }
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

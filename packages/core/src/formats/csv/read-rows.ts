import Papa from 'papaparse'
import { ToonsmithError } from '../../errors/toonsmith-error.js'
import { TextWindow } from '../text-window.js'

export interface Row {
  cells: string[]
  /** The line on which it starts. */
  line: number
}

/** Gives files with CRLF or CR line ends the line feeds of a clean one, inside quoted cells too. */
export function* withLineFeeds(input: string | Iterable<string>): Iterable<string> {
  let ending: string | undefined
  let held = ''
  for (const piece of typeof input === 'string' ? [input] : input) {
    const text = held + piece
    held = text.endsWith('\r') ? '\r' : ''
    const whole = held ? text.slice(0, -1) : text
    ending ??= /\r\n?|\n/.exec(whole)?.[0]
    yield ending === undefined || ending === '\n' ? whole : whole.replaceAll(ending, '\n')
  }
  if (held) yield '\n'
}

/** Yields the rows that are not blank. With `lenient`, stray quotes are let through, as sniffing needs. */
export function* readRows(pieces: Iterable<string>, delimiter: string, lenient = false): Iterable<Row> {
  const window = new TextWindow(pieces)
  for (;;) {
    const { text } = window
    const rows: Row[] = []
    let { line } = window.origin
    let start = 0
    const step = ({ data: [cells], errors, meta }: Papa.ParseStepResult<string[][]>): void => {
      if (errors.length > 0 && !lenient) throw badQuote(line)
      const raw = text.slice(start, meta.cursor)
      const last = cells.length - 1
      if (raw.endsWith('\r\n') && !raw.endsWith('"\r\n')) cells[last] = cells[last].replace(/\r$/, '')
      if (cells.some((cell) => cell.trim() !== '') || raw.includes('"')) rows.push({ cells, line })
      for (let at = raw.indexOf('\n'); at >= 0; at = raw.indexOf('\n', at + 1)) line++
      start = meta.cursor
    }
    new Papa.Parser({ delimiter, newline: '\n', step }).parse(text, 0, !window.complete)
    yield* rows
    if (window.complete) return
    window.advance(start)
  }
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

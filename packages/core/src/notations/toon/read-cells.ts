import { readBareScalar } from '../../syntax/bare-scalar.js'
import { Char } from '../../syntax/char.js'
import type { Line } from '../../syntax/line.js'
import { findClosingQuote, readQuoted, textAfterQuote } from '../../syntax/read-quoted.js'
import type { Value } from '../../value/value.js'

/** The first `a` or `b` outside quotes from `from` on, or `line.end`. In TOON a quote opens a span wherever it stands. */
export function findUnquoted(line: Line, from: number, a: number, b: number): number {
  const { text, end } = line
  for (let at = from; at < end; at++) {
    const code = text.charCodeAt(at)
    if (code === a || code === b) return at
    if (code === Char.Quote) {
      at = findClosingQuote(text, at, end)
      if (at < 0) break
    }
  }
  return end
}

/** Reads the delimited scalars from `from` to the end of the line into `cells`, and returns how many there were. */
export function readCells(line: Line, from: number, delimiter: number, cells: Value[]): number {
  const { text, end, numbers } = line
  let count = 0
  for (let at = from; at <= end; at++) {
    at = line.skipSpaces(at)
    if (line.codeAt(at) === Char.Quote) {
      cells[count++] = readQuoted(line, at, 'toon')
      at = line.skipSpaces(line.next)
      if (at < end && text.charCodeAt(at) !== delimiter) throw textAfterQuote(line)
    } else {
      const start = at
      at = findUnquoted(line, start, delimiter, delimiter)
      cells[count++] = readBareScalar(text, start, line.trimEnd(start, at), numbers)
    }
  }
  return count
}

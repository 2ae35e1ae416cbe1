import { quoteInput } from '../../errors/quote-input.js'
import { readBareScalar } from '../../syntax/bare-scalar.js'
import { Char } from '../../syntax/char.js'
import type { Line } from '../../syntax/line.js'
import { readQuoted } from '../../syntax/read-quoted.js'
import { formatPath } from '../../value/format-path.js'
import type { Value } from '../../value/value.js'
import type { Hole } from './template.js'

/**
 * Whether `literal` stands at `offset`. Editors strip trailing spaces, so a line counts as followed by any number of
 * them; and the empty literal after a last hole stands only at the end.
 */
export function literalAt(line: Line, offset: number, literal: string): boolean {
  if (literal === '') return offset >= line.end
  for (let at = 0; at < literal.length; at++) {
    const code = offset + at < line.end ? line.text.charCodeAt(offset + at) : Char.Space
    if (code !== literal.charCodeAt(at)) return false
  }
  return true
}

/** Whether a value that starts with this character is delimited by itself, not by the literal after it. */
export function opensValue(code: number, hole: Hole): boolean {
  return code === Char.Quote || code === Char.Backtick || (hole.list && code === Char.LeftBracket)
}

/** Reads a hole's value, `undefined` if it is absent, and leaves `line.next` where the hole's literal should be. */
export function readHole(line: Line, from: number, hole: Hole): Value | undefined {
  const first = line.codeAt(from)
  line.next = from
  if (first === Char.Backtick) return readFenced(line, from, hole)
  if (hole.list && first === Char.LeftBracket) return readBracketed(line, from, hole)
  if (first !== Char.Quote && (from >= line.end || literalAt(line, from, hole.literal))) return undefined
  if (!hole.list) return readScalar(line, from, hole.literal, false)
  const items = readItems(line, from, hole.literal)
  return items.length === 1 && items[0] === null ? null : items
}

function readScalar(line: Line, from: number, literal: string, inList: boolean): Value {
  if (line.codeAt(from) === Char.Quote) return readQuoted(line, from, 'json')
  let at = from
  while (at < line.end && !literalAt(line, at, literal) && !(inList && line.codeAt(at) === Char.Comma)) at++
  line.next = at
  return readBareScalar(line.text, from, at, line.numbers)
}

function readItems(line: Line, from: number, literal: string): Value[] {
  const items = [readScalar(line, from, literal, true)]
  while (line.codeAt(line.next) === Char.Comma && !literalAt(line, line.next, literal)) {
    items.push(readScalar(line, line.next + 1, literal, true))
  }
  return items
}

// [web,"a, b"]
function readBracketed(line: Line, open: number, hole: Hole): Value[] {
  line.next = open + 1
  const items = line.codeAt(open + 1) === Char.RightBracket ? [] : readItems(line, open + 1, ']')
  if (line.codeAt(line.next) !== Char.RightBracket) throw rowMismatch(line, line.next, hole, '"]"')
  line.next++
  return items
}

// `-1.5`, or `` for absent: what cannot be quoted, because quotes would make it a string.
function readFenced(line: Line, open: number, hole: Hole): Value | undefined {
  const value = readScalar(line, open + 1, '`', false)
  const close = line.next++
  const empty = close === open + 1
  if (line.codeAt(close) !== Char.Backtick || (!empty && (hole.list ? value !== null : typeof value === 'string'))) {
    throw rowMismatch(line, open, hole, 'a number, true, false, null or nothing between backticks')
  }
  return empty ? undefined : value
}

export function rowMismatch(line: Line, offset: number, hole: Hole, expected: string): Error {
  return line.error('TEMPLATE_MISMATCH', offset, {
    problem: `The row leaves the template near ${quoteInput(formatPath(hole.path))}, at ${line.quoteFrom(offset)}`,
    expected,
    hint: 'Keep all of the template\'s text in every row, and quote a value that holds some of it: "a (b)"',
  })
}

import type { IToken } from 'chevrotain'
import { badHeader } from '../../decode/layout-errors.js'
import type { Bracket } from '../../grammar/line-grammar.js'
import { refuseDepth, refuseSpaceBefore, scanBracket } from '../../grammar/scan-bracket.js'
import { Cells, Colon, Comma, EmptyList, Key, LeftBrace, makeToken, RightBrace, Scalar } from '../../grammar/tokens.js'
import { readBareScalar } from '../../syntax/bare-scalar.js'
import { Char } from '../../syntax/char.js'
import type { Line } from '../../syntax/line.js'
import { findClosingQuote, readWholeQuoted } from '../../syntax/read-quoted.js'
import type { Value } from '../../value/value.js'
import { findUnquoted, readCells } from './read-cells.js'

/** Cuts a TOON line into tokens. Its class follows from the first unquoted colon and bracket (TOON §5.2). */
export function scanStatement(line: Line, from: number): IToken[] {
  const stop = findUnquoted(line, from, Char.Colon, Char.LeftBracket)
  if (line.codeAt(stop) === Char.Colon) {
    const tokens = [makeToken(Key, from, readKey(line, from, stop)), makeToken(Colon, stop)]
    if (stop + 1 < line.end) tokens.push(scanValue(line, line.skipSpaces(stop + 1)))
    return tokens
  }
  const hasColon = findUnquoted(line, stop, Char.Colon, Char.Colon) < line.end
  return hasColon ? scanHeader(line, from, stop) : [scanValue(line, from)]
}

export function readKey(line: Line, from: number, to: number): string {
  const end = line.trimEnd(from, to)
  return line.codeAt(from) === Char.Quote ? readWholeQuoted(line, from, end, 'toon') : line.text.slice(from, end)
}

/** The rest of the line as one scalar; `undefined` if it is `[]`. */
export function readScalar(line: Line, from: number): Value | undefined {
  const { text, end } = line
  const first = text.charCodeAt(from)
  if (first === Char.Quote) return readWholeQuoted(line, from, end, 'toon')
  if (first === Char.LeftBracket && end === from + 2 && text.charCodeAt(from + 1) === Char.RightBracket)
    return undefined
  return readBareScalar(text, from, end, line.numbers)
}

function scanValue(line: Line, from: number): IToken {
  const value = readScalar(line, from)
  return makeToken(value === undefined ? EmptyList : Scalar, from, value)
}

function scanHeader(line: Line, from: number, open: number): IToken[] {
  refuseSpaceBefore(line, open, from)
  const tokens = open > from ? [makeToken(Key, from, readKey(line, from, open))] : []
  const length = scanBracket(line, open)
  const { delimiter }: Bracket = length.payload
  tokens.push(length)
  const at = line.codeAt(line.next) === Char.LeftBrace ? scanGroup(line, line.next, delimiter, tokens) : line.next
  if (line.codeAt(at) === Char.Colon) {
    tokens.push(makeToken(Colon, at))
    if (at + 1 < line.end) {
      const cells: Value[] = []
      readCells(line, at + 1, delimiter, cells)
      tokens.push(makeToken(Cells, at + 1, cells))
    }
  } else if (at < line.end) tokens.push(makeToken(Scalar, at))
  return tokens
}

// users[2]{id,address{city}}:
//         ^                 ^ returned
function scanGroup(line: Line, open: number, delimiter: number, tokens: IToken[]): number {
  let depth = 0
  let at = open
  while (at < line.end) {
    const code = line.codeAt(at)
    if (code === Char.LeftBrace) {
      refuseDepth(line, ++depth, at)
      tokens.push(makeToken(LeftBrace, at++))
    } else if (code === Char.RightBrace) {
      tokens.push(makeToken(RightBrace, at++))
      if (--depth === 0) break
    } else if (code === delimiter) tokens.push(makeToken(Comma, at++))
    else {
      const end = findNameEnd(line, at, delimiter)
      if (line.codeAt(end) === Char.LeftBrace) refuseSpaceBefore(line, end, at)
      tokens.push(makeToken(Key, at, readKey(line, at, end)))
      at = end
    }
    at = line.skipSpaces(at)
  }
  return at
}

function findNameEnd(line: Line, from: number, delimiter: number): number {
  for (let at = from; at < line.end; at++) {
    const code = line.codeAt(at)
    if (code === delimiter || code === Char.LeftBrace || code === Char.RightBrace) return at
    if (code === Char.Comma || code === Char.Pipe || code === Char.Tab) {
      const problem = `The fields are separated by ${line.quoteFrom(at, at + 1)}, which the bracket does not declare`
      throw badHeader(line, at, problem, 'one delimiter throughout', 'users[2]{id,name}: or users[2|]{id|name}:')
    }
    if (code === Char.Quote) {
      at = findClosingQuote(line.text, at, line.end)
      if (at < 0) break
    }
  }
  return line.end
}

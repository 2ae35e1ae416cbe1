import type { IToken, TokenType } from 'chevrotain'
import { badHeader } from '../../../decode/layout-errors.js'
import { refuseDepth, refuseSpaceBefore, scanBracket } from '../../../grammar/scan-bracket.js'
import * as token from '../../../grammar/tokens.js'
import { makeToken } from '../../../grammar/tokens.js'
import { readBareScalar } from '../../../syntax/bare-scalar.js'
import { asciiTable, Char } from '../../../syntax/char.js'
import type { Pattern } from '../../../syntax/group.js'
import type { Line } from '../../../syntax/line.js'
import { readQuoted } from '../../../syntax/read-quoted.js'
import type { Value } from '../../../value/value.js'
import { nameAt } from '../../names/name-syntax.js'
import { isBareKey, isPatternText, startsCell } from '../bare-text.js'
import { ROW_KEY } from '../pattern.js'
import type { DenseNames } from './dense-names.js'
import { scanCells } from './scan-cells.js'

/** Absent in a document that declares none, where the sign is text. */
type Names = DenseNames | undefined

const KEYLESS_HEADER = /\[\d+:?\][:{]/y
const ENDS_KEY = asciiTable(':[')
const ENDS_FIELD_NAME = asciiTable(',?[{}=:')
const GROUP_PUNCTUATION: Record<number, TokenType | undefined> = {
  [Char.LeftBrace]: token.LeftBrace,
  [Char.RightBrace]: token.RightBrace,
  [Char.Comma]: token.Comma,
  [Char.Question]: token.Question,
  [Char.Equals]: token.Equals,
  [Char.Colon]: token.Colon,
}

/** Cuts a dense line that is not a row into tokens. */
export function scanStatement(line: Line, from: number, names: Names): IToken[] {
  const tokens: IToken[] = []
  if (names?.standsAt(line, from)) return scanValue(line, from, tokens, names)
  const first = line.codeAt(from)
  KEYLESS_HEADER.lastIndex = from
  if (first === Char.LeftBracket && KEYLESS_HEADER.test(line.text)) return scanHeader(line, from, tokens, names)
  const stop = first === Char.LeftBracket || first === Char.LeftBrace ? line.end : findKeyEnd(line, from, ENDS_KEY)
  if (stop === line.end) return scanValue(line, from, tokens, names)
  tokens.push(makeToken(token.Key, from, readKey(line, from, stop)))
  if (line.codeAt(stop) === Char.LeftBracket) {
    refuseSpaceBefore(line, stop, from)
    return scanHeader(line, stop, tokens, names)
  }
  tokens.push(makeToken(token.Colon, stop))
  return stop + 1 < line.end ? scanValue(line, line.skipSpaces(stop + 1), tokens, names) : tokens
}

/** The rest of the line as one scalar; `undefined` if it is a list or an object, or more than one quoted string. */
export function readScalar(line: Line, from: number): Value | undefined {
  const first = line.codeAt(from)
  if (!startsCell(first)) return readBareScalar(line.text, from, line.end, line.numbers)
  if (first !== Char.Quote) return undefined
  const text = readQuoted(line, from, 'json')
  return line.next === line.end ? text : undefined
}

export function scanValue(line: Line, from: number, tokens: IToken[], names: Names): IToken[] {
  if (names?.standsAt(line, from)) {
    tokens.push(
      makeToken(
        token.Reference,
        from,
        names.readReference(line, from, () => line.end),
      ),
    )
    if (line.next < line.end) tokens.push(makeToken(token.Scalar, line.next))
    return tokens
  }
  const scalar = readScalar(line, from)
  if (scalar === undefined) scanCells(line, from, tokens, names)
  else tokens.push(makeToken(token.Scalar, from, scalar))
  return tokens
}

/** The first character of `stops` after the key at `from`, or `line.end`. */
export function findKeyEnd(line: Line, from: number, stops: Uint8Array = ENDS_KEY): number {
  let at = from
  if (line.codeAt(from) === Char.Quote) {
    readQuoted(line, from, 'json')
    at = line.next
  }
  while (at < line.end && stops[line.codeAt(at)] !== 1) at++
  return at
}

export function readKey(line: Line, from: number, to: number): string {
  const end = line.trimEnd(from, to)
  const quoted = line.codeAt(from) === Char.Quote
  const key = quoted ? readQuoted(line, from, 'json') : line.text.slice(from, end)
  if (quoted ? line.next === end : isBareKey(key)) return key
  throw line.error('SYNTAX', from, {
    problem: `${line.quoteFrom(from, Math.max(end, from + 1))} is not a key`,
    expected: 'quotes around a key that is empty, holds ,:=?"`\\[]{} or starts with #, ~ or -',
    hint: 'For example: "a=b": 1',
  })
}

function scanHeader(line: Line, open: number, tokens: IToken[], names: Names): IToken[] {
  const length = scanBracket(line, open)
  if (length.payload.delimiter !== Char.Comma) {
    throw badHeader(line, open, 'The header declares another delimiter', 'commas, as always in dense', 'tags[2]: a,b')
  }
  tokens.push(length)
  const at = line.codeAt(line.next) === Char.LeftBrace ? scanGroup(line, line.next, tokens, names) : line.next
  if (line.codeAt(at) === Char.Colon) {
    tokens.push(makeToken(token.Colon, at))
    scanCells(line, at + 1, tokens, names)
  } else if (at < line.end) tokens.push(makeToken(token.Scalar, at))
  return tokens
}

// issues[4]{id,due?,sizes[:]{w,h},state=open,url=`/issues/${id}`}:
//          ^                                                     ^ returned
export function scanGroup(line: Line, open: number, tokens: IToken[], names: Names): number {
  let depth = 0
  let at = open
  while (at < line.end) {
    const type = GROUP_PUNCTUATION[line.codeAt(at)]
    if (type !== undefined) {
      tokens.push(makeToken(type, at++))
      if (type === token.LeftBrace) refuseDepth(line, ++depth, at)
      else if (type === token.RightBrace && --depth === 0) break
      else if (type === token.Equals) at = scanPreset(line, line.skipSpaces(at), tokens, names)
    } else if (line.text.startsWith('[:]', at)) {
      tokens.push(makeToken(token.MapMark, at))
      at += 3
    } else if (names && isGroupName(line, at)) {
      tokens.push(makeToken(token.GroupName, at, names.groupAt(line, at)))
      at = line.text.indexOf('}', at)
    } else {
      names?.refuseKeyAt(line, at)
      const end = findKeyEnd(line, at, ENDS_FIELD_NAME)
      tokens.push(makeToken(token.Key, at, readKey(line, at, end)))
      at = end
    }
    at = line.skipSpaces(at)
  }
  return at
}

function isGroupName(line: Line, at: number): boolean {
  const name = nameAt(line.text, at)
  return (
    name !== undefined && line.codeAt(at - 1) === Char.LeftBrace && line.codeAt(at + name.length) === Char.RightBrace
  )
}

function scanPreset(line: Line, from: number, tokens: IToken[], names: Names): number {
  if (line.codeAt(from) !== Char.Backtick) return scanCells(line, from, tokens, names, true)
  const close = line.text.indexOf('`', from + 1)
  const pattern = close < 0 || close >= line.end ? undefined : parsePattern(line.text.slice(from + 1, close))
  if (pattern === undefined) {
    throw line.error('BAD_PATTERN', from, {
      problem: `Malformed pattern ${line.quoteFrom(from)}`,
      expected: 'text and ${field} holes between backticks, with no backslash or control character',
      hint: 'For example: url=`https://example.com/${id}`',
    })
  }
  const name = names && nameAt(pattern.texts[0], 0)
  const start = name ? names.joined(line, from + 1, pattern.texts[0].slice(name.length)) : undefined
  if (start) pattern.texts[0] = start.meaning
  tokens.push(makeToken(token.PatternText, from, pattern))
  return close + 1
}

function parsePattern(source: string): Pattern | undefined {
  const [lead, ...rest] = source.split('${')
  const pattern: Pattern = { texts: [lead], holes: [] }
  for (const part of rest) {
    const close = part.indexOf('}')
    const hole = part.slice(0, close)
    if (close < 0 || !(isBareKey(hole) || hole === ROW_KEY)) return undefined
    pattern.holes.push(hole)
    pattern.texts.push(part.slice(close + 1))
  }
  return pattern.texts.every(isPatternText) ? pattern : undefined
}

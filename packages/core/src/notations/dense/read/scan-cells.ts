import type { IToken, TokenType } from 'chevrotain'
import { refuseDepth } from '../../../grammar/scan-bracket.js'
import {
  Comma,
  EmptyCell,
  LeftBrace,
  LeftBracket,
  makeToken,
  Name,
  Reference,
  RightBrace,
  RightBracket,
  Scalar,
} from '../../../grammar/tokens.js'
import { readBareScalar } from '../../../syntax/bare-scalar.js'
import { asciiTable, Char } from '../../../syntax/char.js'
import type { Line } from '../../../syntax/line.js'
import { readQuoted } from '../../../syntax/read-quoted.js'
import type { Value } from '../../../value/value.js'
import { isBareKey } from '../bare-text.js'
import type { DenseNames } from './dense-names.js'

const ENDS_BARE_TEXT = asciiTable(',"[]{}=')

/** The first character from `from` on that bare text cannot hold, or an `=`. */
function findBareEnd({ text, end }: Line, from: number): number {
  for (let at = from; at < end; at++) {
    const code = text.charCodeAt(at)
    if (code < Char.FirstNonAscii && ENDS_BARE_TEXT[code] === 1) return at
  }
  return end
}

/** Where a bare cell ends, which may hold an `=`. */
export function findCellEnd(line: Line, from: number): number {
  let end = findBareEnd(line, from)
  while (line.codeAt(end) === Char.Equals) end = findBareEnd(line, end + 1)
  return end
}

/**
 * Reads a scalar or a name, and leaves `line.next` after it. It was a name if `=` stands there.
 *
 *     open,state=closed,"a, b"
 *     ^   ^          ^         ^
 */
export function readWord(line: Line, from: number, mayBeName: boolean): Value {
  const first = line.text.charCodeAt(from)
  if (first === Char.Quote) return readQuoted(line, from, 'json')
  if (first === Char.Backtick) throw misplacedPattern(line, from)
  let end = findBareEnd(line, from)
  if (mayBeName && line.codeAt(end) === Char.Equals) {
    const name = line.text.slice(from, end)
    line.next = end
    if (isBareKey(name)) return name
  }
  if (line.codeAt(end) === Char.Equals) end = findCellEnd(line, end)
  line.next = end
  return readBareScalar(line.text, from, line.trimEnd(from, end), line.numbers)
}

function punctuation(code: number): TokenType | undefined {
  if (code === Char.Comma) return Comma
  if (code === Char.LeftBrace) return LeftBrace
  if (code === Char.RightBrace) return RightBrace
  if (code === Char.LeftBracket) return LeftBracket
  return code === Char.RightBracket ? RightBracket : undefined
}

/**
 * Appends the tokens of the cells from `from` to the end of the line. With `asDefault`, it stops after one value and
 * returns where.
 */
export function scanCells(
  line: Line,
  from: number,
  tokens: IToken[],
  names: DenseNames | undefined,
  asDefault = false,
): number {
  let previous: TokenType = asDefault ? Name : LeftBrace
  let depth = 0
  let at = line.skipSpaces(from)
  while (at < line.end) {
    const type = punctuation(line.codeAt(at))
    if (asDefault && depth === 0 && (type === Comma || type === RightBrace)) return at
    if (names?.standsAt(line, at)) {
      tokens.push(
        makeToken(
          Reference,
          at,
          names.readReference(line, at, (slash) => findCellEnd(line, slash)),
        ),
      )
      previous = Reference
      at = line.next
    } else if (type === undefined) {
      const mayBeName: boolean = previous !== Name
      const word = readWord(line, at, mayBeName)
      previous = mayBeName && line.codeAt(line.next) === Char.Equals ? Name : Scalar
      tokens.push(makeToken(previous, at, word))
      at = previous === Name ? line.next + 1 : line.next
    } else {
      const afterNothing = previous === Comma || (previous === LeftBrace && type === Comma)
      if (afterNothing && (type === Comma || type === RightBrace)) tokens.push(makeToken(EmptyCell, at))
      if (type !== Comma) depth += type === LeftBrace || type === LeftBracket ? 1 : -1
      refuseDepth(line, depth, at)
      tokens.push(makeToken(type, at++))
      previous = type
    }
    at = line.skipSpaces(at)
  }
  if (previous === Comma) tokens.push(makeToken(EmptyCell, at))
  return at
}

function misplacedPattern(line: Line, from: number): Error {
  return line.error('BAD_PATTERN', from, {
    problem: `The cell ${line.quoteFrom(from)} starts with a backtick`,
    expected: 'patterns in headers only',
    hint: 'Quote the text: "`code`"',
  })
}

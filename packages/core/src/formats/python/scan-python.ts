import type { IToken, TokenType } from 'chevrotain'
import { quoteInput } from '../../errors/quote-input.js'
import * as token from '../../grammar/tokens.js'
import { makeToken } from '../../grammar/tokens.js'
import { type NumberPolicy, readSpelledNumber } from '../../value/number-policy.js'
import { textError } from '../text-error.js'

export const PYTHON_EXAMPLE = "For example: [{'id': 1, 'total': Decimal('9.50'), 'paid': False}]"

/** Python's own parser stops at 200. */
const DEEPEST = 100
const PUNCTUATION: Record<string, TokenType | undefined> = {
  ...{ '[': token.LeftBracket, '{': token.LeftBrace, '(': token.LeftParenthesis, ',': token.Comma },
  ...{ ']': token.RightBracket, '}': token.RightBrace, ')': token.RightParenthesis, ':': token.Colon },
}
const CONSTANTS = new Map([
  ['True', true],
  ['False', false],
  ['None', null],
])
const NUMBER = /-?(?:0|[1-9]\d*)(?:\.\d+)?(?:e[+-]?\d+)?(?![\w.])/y
const WORD = /[A-Za-z_][\w.]*=?/y
const ESCAPE = /\\(?:x[\da-fA-F]{2}|u[\da-fA-F]{4}|U00(?:0[\da-fA-F]|10)[\da-fA-F]{4}|.)/gs
const ESCAPED: Record<string, string | undefined> = { n: '\n', r: '\r', t: '\t', '\\': '\\', "'": "'", '"': '"' }

/**
 * Cuts Python's printed form of a value into tokens. A comma before a closing bracket is no token, and makes that
 * bracket's payload `true`.
 */
export function scanPython(text: string, numbers: NumberPolicy): IToken[] {
  const tokens: IToken[] = []
  let depth = 0
  for (let at = 0; at < text.length; ) {
    const character = text[at]
    const type = PUNCTUATION[character]
    if (' \n\r\t'.includes(character)) at++
    else if (type === undefined) at = scanWord(text, at, tokens, depth > 0, numbers)
    else {
      if ('[{('.includes(character) && ++depth > DEEPEST) throw tooDeep(text, at)
      const closes = ']})'.includes(character)
      const hasComma = closes && tokens.at(-1)?.tokenType === token.Comma && endsValue(tokens.at(-2))
      if (closes) depth--
      if (hasComma) tokens.pop()
      tokens.push(makeToken(type, at++, hasComma))
    }
  }
  return tokens
}

function endsValue(last: IToken | undefined): boolean {
  const { Scalar, RightBracket, RightBrace, RightParenthesis } = token
  return last !== undefined && [Scalar, RightBracket, RightBrace, RightParenthesis].includes(last.tokenType)
}

/** Returns where it ends. */
function scanWord(text: string, at: number, tokens: IToken[], isInside: boolean, numbers: NumberPolicy): number {
  const open = text[at] === 'u' ? at + 1 : at
  if (text[open] === "'" || text[open] === '"') {
    const close = findClose(text, open)
    const string = withoutEscapes(text, open + 1, close)
    const last = tokens.at(-1)
    // pprint writes a long string as several, one below the other.
    if (isInside && last?.image === "'") last.payload += string
    else tokens.push({ ...makeToken(token.Scalar, at, string), image: "'" })
    return close + 1
  }
  NUMBER.lastIndex = WORD.lastIndex = at
  const [number] = NUMBER.exec(text) ?? []
  const [word] = number === undefined ? (WORD.exec(text) ?? []) : []
  if (number !== undefined) tokens.push(makeToken(token.Scalar, at, readSpelledNumber(number, numbers)))
  else if (word === undefined) throw unexpectedInPython(text, at, 'a value')
  else if (CONSTANTS.has(word)) tokens.push(makeToken(token.Scalar, at, CONSTANTS.get(word)))
  else tokens.push(word.endsWith('=') ? makeToken(token.Name, at, word.slice(0, -1)) : makeToken(token.Key, at, word))
  return at + (number ?? word ?? '').length
}

function findClose(text: string, open: number): number {
  for (let at = open + 1; at < text.length && text[at] !== '\n'; at += text[at] === '\\' ? 2 : 1)
    if (text[at] === text[open]) return at
  const problem = 'The string is not closed on its line'
  throw textError('BAD_STRING', text, open, { problem, expected: `a closing ${text[open]}`, hint: PYTHON_EXAMPLE })
}

function withoutEscapes(text: string, from: number, to: number): string {
  return text.slice(from, to).replace(ESCAPE, (written: string, offset: number) => {
    const meant = written.length > 2 ? String.fromCodePoint(Number.parseInt(written.slice(2), 16)) : ESCAPED[written[1]]
    if (meant !== undefined) return meant
    throw textError('BAD_STRING', text, from + offset, {
      problem: `Python does not print the escape ${quoteInput(written)}`,
      expected: '\\n, \\r, \\t, \\\\, a quote, \\xhh, \\uhhhh or \\Uhhhhhhhh',
      hint: "For example: 'C:\\\\temp'",
    })
  })
}

export function unexpectedInPython(text: string, offset: number, expected: string): Error {
  const at = Math.min(offset, text.trimEnd().length)
  const found = text.slice(at, at + 40).split('\n', 1)[0]
  const problem = found === '' ? 'The text ends too soon' : `Unexpected ${quoteInput(found)}`
  return textError('SYNTAX', text, at, { problem, expected, hint: PYTHON_EXAMPLE })
}

function tooDeep(text: string, at: number): Error {
  return textError('TOO_DEEP', text, at, {
    problem: `The value is nested more than ${DEEPEST} levels deep`,
    expected: `at most ${DEEPEST} brackets inside one another`,
    hint: 'Print it with json.dumps instead.',
  })
}

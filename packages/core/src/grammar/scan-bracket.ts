import type { IToken } from 'chevrotain'
import { Char, isDigit } from '../syntax/char.js'
import type { Line } from '../syntax/line.js'
import { MAX_DEPTH, TOO_DEEP } from '../value/depth-limit.js'
import type { Bracket } from './line-grammar.js'
import { Length, makeToken } from './tokens.js'

// users[2:|]{id|name}:
//      ^    ^ line.next
export function scanBracket(line: Line, open: number): IToken {
  let at = open + 1
  let count = 0
  for (; isDigit(line.codeAt(at)); at++) count = count * 10 + (line.codeAt(at) - Char.Zero)
  const wellFormed = at === open + 2 || (at > open + 2 && line.codeAt(open + 1) !== Char.Zero)
  const keyed = line.codeAt(at) === Char.Colon
  if (keyed) at++
  const mark = line.codeAt(at)
  const delimiter = mark === Char.Tab || mark === Char.Pipe ? mark : Char.Comma
  if (delimiter !== Char.Comma) at++
  if (!wellFormed || line.codeAt(at) !== Char.RightBracket) {
    throw line.error('BAD_HEADER', open, {
      problem: `Malformed length in ${line.quoteFrom(open)}`,
      expected: 'a whole number with no sign or leading zero, then "]"',
      hint: 'Write tags[3]: a,b,c. If the bracket is part of a key or a value, quote that.',
    })
  }
  line.next = at + 1
  return makeToken(Length, open, { count, keyed, delimiter } satisfies Bracket)
}

/** Refuses `key [2]:` and `{name {a}}`, given the offset of the bracket and of the name before it. */
export function refuseSpaceBefore(line: Line, bracket: number, name: number): void {
  const before = bracket > name ? line.codeAt(bracket - 1) : -1
  if (before !== Char.Space && before !== Char.Tab) return
  throw line.error('BAD_HEADER', bracket - 1, {
    problem: `Whitespace before the bracket in ${line.quoteFrom(name)}`,
    expected: 'the bracket directly after the name',
    hint: 'Write users[2]{id,address{city}}:',
  })
}

/** Lets a scanner stop at once, where the grammar would first wait for a token for every bracket of a huge line. */
export function refuseDepth(line: Line, depth: number, offset: number): void {
  if (depth > MAX_DEPTH) throw line.error('TOO_DEEP', offset, TOO_DEEP)
}

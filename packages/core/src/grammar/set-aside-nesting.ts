import type { IToken } from 'chevrotain'
import { LeftBrace, LeftBracket, makeToken, RightBrace, RightBracket, SetAside } from './tokens.js'

const MOST_LEVELS_AT_ONCE = 32

/**
 * A Chevrotain rule takes some twenty stack frames, so 1,000 levels of brackets would overflow the call stack. This
 * replaces every 32nd level by one `SetAside` token that holds its tokens; the grammar parses those afterwards, in a loop.
 */
export function setAsideNesting(tokens: IToken[]): IToken[] {
  if (tokens.length <= MOST_LEVELS_AT_ONCE) return tokens
  const outer: IToken[][] = []
  let current: IToken[] = []
  let depth = 0
  for (const token of tokens) {
    const type = token.tokenType
    if ((type === LeftBrace || type === LeftBracket) && ++depth % MOST_LEVELS_AT_ONCE === 0) {
      const inner: IToken[] = []
      current.push(makeToken(SetAside, token.startOffset, inner))
      outer.push(current)
      current = inner
    }
    current.push(token)
    if ((type === RightBrace || type === RightBracket) && depth > 0 && depth-- % MOST_LEVELS_AT_ONCE === 0) {
      current = outer.pop() as IToken[]
    }
  }
  return outer[0] ?? current
}

import type { IToken } from 'chevrotain'
import { Folded, LeftBrace, LeftBracket, makeToken, RightBrace, RightBracket } from './tokens.js'

const LEVELS_PER_FOLD = 32

/**
 * A Chevrotain rule takes some twenty stack frames, so 1,000 levels of brackets would overflow the call stack. This
 * replaces every 32nd level by one `Folded` token that holds its tokens; the grammar parses those afterwards, in a loop.
 */
export function foldNesting(tokens: IToken[]): IToken[] {
  if (tokens.length <= LEVELS_PER_FOLD) return tokens
  const outer: IToken[][] = []
  let current: IToken[] = []
  let depth = 0
  for (const token of tokens) {
    const type = token.tokenType
    if ((type === LeftBrace || type === LeftBracket) && ++depth % LEVELS_PER_FOLD === 0) {
      const inner: IToken[] = []
      current.push(makeToken(Folded, token.startOffset, inner))
      outer.push(current)
      current = inner
    }
    current.push(token)
    if ((type === RightBrace || type === RightBracket) && depth > 0 && depth-- % LEVELS_PER_FOLD === 0) {
      current = outer.pop() as IToken[]
    }
  }
  return outer[0] ?? current
}

import { createToken, type IToken, type TokenType } from 'chevrotain'

const token = (name: string, label: string): TokenType => createToken({ name, label })

// Scanners are written by hand, since what a character means depends on where it stands. These are their products.
export const Key = token('Key', 'a key')
/** `[3]`, `[3:]`, `[3|]`: the whole bracket segment of a header. */
export const Length = token('Length', '[N]')
export const Colon = token('Colon', ':')
export const Comma = token('Comma', ',')
export const LeftBrace = token('LeftBrace', '{')
export const RightBrace = token('RightBrace', '}')
export const Scalar = token('Scalar', 'a value')
/** Brackets nested too deep for the call stack, set aside to be parsed on their own. See set-aside-nesting.ts. */
export const SetAside = token('SetAside', 'a value')

// TOON only.
export const EmptyList = token('EmptyList', '[]')
/** All the delimited scalars up to the end of the line. One token, because a token per cell is three times slower. */
export const Cells = token('Cells', 'cells')

// Dense and lines.
export const LeftBracket = token('LeftBracket', '[')
export const RightBracket = token('RightBracket', ']')
export const Question = token('Question', '?')
export const MapMark = token('MapMark', '[:]')
export const Equals = token('Equals', '=')
export const PatternText = token('Pattern', 'a pattern')
/** `key=` before a value. */
export const Name = token('Name', 'name=')
export const EmptyCell = token('EmptyCell', 'an empty cell')
export const Text = token('Text', 'text')
export const Dot = token('Dot', '.')

// Names, in dense and folded.
export const Let = token('Let', '~let')
/** `§repo`, `§repo/pulls` or `§repo+"/a,b"`. */
export const Reference = token('Reference', 'a value')
/** What stands in the braces of `{§user}`. */
export const GroupName = token('GroupName', 'a key')

// Python only.
export const LeftParenthesis = token('LeftParenthesis', '(')
export const RightParenthesis = token('RightParenthesis', ')')

// Folded only.
/** `>5` or `<12`, in a hole. */
export const Padding = token('Padding', 'a padding')

export const VOCABULARY: TokenType[] = [
  ...[Key, Length, Colon, Comma, LeftBrace, RightBrace, Scalar, SetAside, EmptyList, Cells],
  ...[LeftBracket, RightBracket, Question, MapMark, Equals, PatternText, Name, EmptyCell, Text, Dot, Padding],
  ...[Let, Reference, GroupName, LeftParenthesis, RightParenthesis],
]

export function makeToken(type: TokenType, startOffset: number, payload?: unknown): IToken {
  return { image: '', startOffset, tokenTypeIdx: type.tokenTypeIdx as number, tokenType: type, payload }
}

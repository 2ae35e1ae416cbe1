/** Character codes. The bundler inlines an enum's members, so naming them costs nothing. */
export enum Char {
  Tab = 0x09,
  LineFeed = 0x0a,
  CarriageReturn = 0x0d,
  Escape = 0x1b,
  Space = 0x20,
  Quote = 0x22,
  Hash = 0x23,
  Apostrophe = 0x27,
  LeftParenthesis = 0x28,
  RightParenthesis = 0x29,
  Plus = 0x2b,
  Comma = 0x2c,
  Hyphen = 0x2d,
  Dot = 0x2e,
  Slash = 0x2f,
  Zero = 0x30,
  Nine = 0x39,
  Colon = 0x3a,
  Semicolon = 0x3b,
  Equals = 0x3d,
  Question = 0x3f,
  At = 0x40,
  UpperA = 0x41,
  UpperE = 0x45,
  UpperZ = 0x5a,
  LeftBracket = 0x5b,
  Backslash = 0x5c,
  RightBracket = 0x5d,
  Backtick = 0x60,
  LowerA = 0x61,
  LowerE = 0x65,
  LowerF = 0x66,
  LowerN = 0x6e,
  LowerT = 0x74,
  LowerZ = 0x7a,
  LeftBrace = 0x7b,
  Pipe = 0x7c,
  RightBrace = 0x7d,
  Tilde = 0x7e,
  FirstNonAscii = 0x80,
  ByteOrderMark = 0xfeff,
}

export function isDigit(code: number): boolean {
  return code >= Char.Zero && code <= Char.Nine
}

/** A look-up table that holds 1 for each of `characters`, which are ASCII. */
export function asciiTable(characters: string): Uint8Array {
  const table = new Uint8Array(Char.FirstNonAscii)
  for (let at = 0; at < characters.length; at++) table[characters.charCodeAt(at)] = 1
  return table
}

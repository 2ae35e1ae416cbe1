import type { IToken } from 'chevrotain'
import { listNames } from '../../errors/quote-input.js'
import { Equals, GroupName, LeftBrace, Let, makeToken, Reference, RightBrace } from '../../grammar/tokens.js'
import { Char } from '../../syntax/char.js'
import type { Line } from '../../syntax/line.js'
import { LET, nameAt } from './name-syntax.js'

export const DECLARATION_EXAMPLE = 'For example: ~let §repo = https://example.com/acme/shop'

/** What the names of one document stand for. */
export class Declarations<Meaning> {
  private readonly declared = new Map<string, { meaning: Meaning; lineNumber: number }>()
  private isDeclaring = false

  constructor(private readonly line: Line) {}

  /**
   * Reads the current line, which starts with `~let`.
   *
   * @param read Gets the tokens up to the `=`, the offset after it, and whether the name is a group's.
   */
  declare(read: (tokens: IToken[], from: number, isGroup: boolean) => Meaning): void {
    const { line } = this
    const open = line.skipSpaces(line.start + LET.length)
    const isGroup = line.codeAt(open) === Char.LeftBrace
    const at = isGroup ? open + 1 : open
    const name = nameAt(line.text, at) ?? ''
    const end = at + name.length
    const equals = line.skipSpaces(isGroup ? end + 1 : end)
    const isClosed = !isGroup || line.codeAt(end) === Char.RightBrace
    if (name === '' || !isClosed || line.codeAt(equals) !== Char.Equals || equals + 1 === line.end) {
      throw line.error('BAD_NAME', name === '' ? at : end, {
        problem: `Malformed declaration ${line.quoteFrom(line.start)}`,
        expected: '§, a letter and more letters, digits or _, and then = and what the name stands for',
        hint: DECLARATION_EXAMPLE,
      })
    }
    this.refuseRepeat(name, at)
    const named = isGroup
      ? [makeToken(LeftBrace, open), makeToken(GroupName, at), makeToken(RightBrace, end)]
      : [makeToken(Reference, at)]
    this.isDeclaring = true
    const tokens = [makeToken(Let, line.start), ...named, makeToken(Equals, equals)]
    this.declared.set(name, { meaning: read(tokens, line.skipSpaces(equals + 1), isGroup), lineNumber: line.number })
    this.isDeclaring = false
  }

  /** @param locate Gives the name's offset, for an error. */
  lookUp(name: string, locate: () => number): Meaning {
    const known = this.declared.get(name)
    if (known && !this.isDeclaring) return known.meaning
    throw this.line.error(
      'BAD_NAME',
      locate(),
      this.isDeclaring
        ? {
            problem: `The declaration uses the name ${name}`,
            expected: 'a declaration that is written out in full',
            hint: DECLARATION_EXAMPLE,
          }
        : {
            problem: `The name ${name} is not declared`,
            expected: `one of: ${listNames([...this.declared.keys()])}`,
            hint: `Declare it after the marker: ~let ${name} = …. If it is plain text, quote it.`,
          },
    )
  }

  private refuseRepeat(name: string, offset: number): void {
    const earlier = this.declared.get(name)
    if (earlier === undefined) return
    throw this.line.error('BAD_NAME', offset, {
      problem: `The name ${name} is declared on line ${earlier.lineNumber} already`,
      expected: 'one meaning for each name',
      hint: `Give this one another name: ~let ${name}2 = …`,
    })
  }
}

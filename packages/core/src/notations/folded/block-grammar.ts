import type { IToken } from 'chevrotain'
import { badHeader } from '../../decode/layout-errors.js'
import type { Mismatch } from '../../grammar/grammar.js'
import { TemplateLineGrammar } from '../../grammar/template-line-grammar.js'
import {
  Colon,
  Equals,
  LeftBrace,
  Length,
  Let,
  makeToken,
  Padding,
  Reference,
  RightBrace,
  Text,
} from '../../grammar/tokens.js'
import type { Line } from '../../syntax/line.js'
import { DECLARATION_EXAMPLE } from '../names/declarations.js'
import type { Hole, LineTemplate } from './folded-syntax.js'

export interface BlockHeader extends LineTemplate {
  count: number
}

export class BlockGrammar extends TemplateLineGrammar {
  constructor(validate = false) {
    super(validate)
    this.performSelfAnalysis()
  }

  parse(line: Line, tokens: IToken[]): BlockHeader {
    return this.runOn(line, tokens, this.block)
  }

  parseDeclaration(line: Line, tokens: IToken[]): string {
    return this.runOn(line, tokens, this.declaration)
  }

  // ~let §wiki = https://example.org/wiki
  readonly declaration = this.RULE('declaration', (): string => {
    this.CONSUME(Let)
    this.CONSUME(Reference)
    this.CONSUME(Equals)
    return this.CONSUME(Text).payload
  })

  // ~[3] tests/test_orders.py::{} PASSED [{:>3}%]
  //  ^
  readonly block = this.RULE('block', (): BlockHeader => {
    const header: BlockHeader = { count: this.CONSUME(Length).payload, texts: [], holes: [] }
    header.texts.push(this.OPTION(() => this.CONSUME(Text).payload) ?? '')
    this.MANY(() => {
      header.holes.push(this.SUBRULE(this.hole))
      header.texts.push(this.OPTION2(() => this.CONSUME2(Text).payload) ?? '')
    })
    return header
  })

  readonly hole = this.RULE('hole', (): Hole => {
    this.CONSUME(LeftBrace)
    const padded = this.OPTION((): Hole => {
      this.CONSUME(Colon)
      return this.CONSUME(Padding).payload
    })
    this.CONSUME(RightBrace)
    return padded ?? { width: 0 }
  })

  protected mismatchError({ offset, expected, rule }: Mismatch): Error {
    const line = this.line as Line
    if (rule === 'declaration') {
      const problem = 'Folded text has no headers to name'
      return line.error('BAD_NAME', offset, { problem, expected: 'a name with no braces', hint: DECLARATION_EXAMPLE })
    }
    return line.error('BAD_TEMPLATE', offset, {
      problem: `Unexpected ${line.quoteFrom(offset)} in the template`,
      expected,
      hint: 'A hole is {}, {:>5} or {:<12}. Write {{ and }} for literal braces.',
    })
  }
}

let grammar: BlockGrammar | undefined

const COUNT = /^~\[([1-9]\d{0,14})\](?: |$)/
const PADDING = /[<>][1-9]\d{0,8}/y

/** Parses a line that starts with `~[`. `content` is all of it, trailing spaces included. */
export function parseBlockHeader(line: Line, content: string): BlockHeader {
  const [opening, count] = COUNT.exec(content) ?? []
  if (opening === undefined) {
    const problem = `Malformed count in ${line.quoteFrom(line.start)}`
    throw badHeader(line, line.start + 1, problem, 'a whole number of 1 or more, then "] "', '~[3] src/{}')
  }
  grammar ??= new BlockGrammar()
  return grammar.parse(line, [
    makeToken(Length, line.start + 1, Number(count)),
    ...scanTemplate(content, opening.length, line.start),
  ])
}

/** Parses a `~let` line, given its tokens up to the `=`. */
export function parseDeclaration(line: Line, tokens: IToken[], from: number): string {
  grammar ??= new BlockGrammar()
  return grammar.parseDeclaration(line, [...tokens, makeToken(Text, from, line.text.slice(from, line.end))])
}

function scanTemplate(content: string, from: number, base: number): IToken[] {
  const tokens: IToken[] = []
  for (let at = from; at < content.length; ) {
    const start = at
    while (at < content.length && !isLoneBrace(content, at)) at += '{}'.includes(content[at]) ? 2 : 1
    if (at > start) tokens.push(makeToken(Text, base + start, content.slice(start, at).replace(/([{}])\1/g, '$1')))
    if (at < content.length) at = scanHole(content, at, base, tokens)
  }
  return tokens
}

function isLoneBrace(content: string, at: number): boolean {
  return (content[at] === '{' || content[at] === '}') && content[at + 1] !== content[at]
}

// {:>5}
// ^    ^ returned
function scanHole(content: string, open: number, base: number, tokens: IToken[]): number {
  let at = open
  if (content[at] === '{') tokens.push(makeToken(LeftBrace, base + at++))
  if (content[at] === ':') tokens.push(makeToken(Colon, base + at++))
  PADDING.lastIndex = at
  const [padding] = PADDING.exec(content) ?? []
  if (padding !== undefined) {
    tokens.push(makeToken(Padding, base + at, { align: padding[0], width: Number(padding.slice(1)) }))
    at += padding.length
  }
  if (content[at] === '}') tokens.push(makeToken(RightBrace, base + at++))
  return at
}

import type { IToken } from 'chevrotain'
import { quoteInput } from '../../errors/quote-input.js'
import type { Mismatch } from '../../grammar/grammar.js'
import { TemplateLineGrammar } from '../../grammar/template-line-grammar.js'
import { Dot, EmptyList, Key, LeftBrace, makeToken, RightBrace, Text } from '../../grammar/tokens.js'
import { Char } from '../../syntax/char.js'
import { hasUnprintable } from '../../syntax/json-quote.js'
import type { Line } from '../../syntax/line.js'
import { readQuoted } from '../../syntax/read-quoted.js'
import { MAX_DEPTH, TOO_DEEP } from '../../value/depth-limit.js'
import { formatPath } from '../../value/format-path.js'

export interface Hole {
  path: string[]
  /** Marked `[]`: it takes a list of scalars. */
  list: boolean
  /** The text after it, up to the next hole or the end. */
  literal: string
  offset: number
}

export interface Template {
  /** The text before the first hole. */
  lead: string
  holes: Hole[]
}

const BARE_NAME = /[^.{}[\]"\n]+/y

export class TemplateGrammar extends TemplateLineGrammar {
  constructor(validate = false) {
    super(validate)
    this.performSelfAnalysis()
  }

  parse(line: Line, tokens: IToken[]): Template {
    return this.runOn(line, tokens, this.template)
  }

  // {id} [{state}] {labels[]} by {author.login}
  readonly template = this.RULE('template', (): Template => {
    const template: Template = { lead: this.OPTION(() => this.CONSUME(Text).payload) ?? '', holes: [] }
    this.AT_LEAST_ONE(() => {
      const hole = this.SUBRULE(this.hole)
      const literal: string = this.OPTION2(() => this.CONSUME2(Text).payload) ?? ''
      template.holes.push({ ...hole, literal })
    })
    return template
  })

  readonly hole = this.RULE('hole', (): Omit<Hole, 'literal'> => {
    const offset = this.CONSUME(LeftBrace).startOffset
    const path: string[] = []
    this.AT_LEAST_ONE_SEP({ SEP: Dot, DEF: () => path.push(this.CONSUME(Key).payload) })
    const list = this.OPTION(() => this.CONSUME(EmptyList)) !== undefined
    this.CONSUME(RightBrace)
    return { path, list, offset }
  })

  protected mismatchError({ offset, expected }: Mismatch): Error {
    const line = this.line as Line
    return badTemplate(line, offset, `Unexpected ${line.quoteFrom(offset)} in the template`, expected)
  }
}

let grammar: TemplateGrammar | undefined

/** Parses the template that runs from `from` to the end of the line. */
export function parseTemplate(line: Line, from: number): Template {
  if (hasUnprintable(line.text.slice(from, line.end).replaceAll('\t', ' '))) {
    throw badTemplate(line, from, 'The template holds a line break or another control character', 'one line of text')
  }
  grammar ??= new TemplateGrammar()
  const template = grammar.parse(line, scanTemplate(line, from))
  checkHoles(line, template.holes)
  return template
}

function scanTemplate(line: Line, from: number): IToken[] {
  const tokens: IToken[] = []
  for (let at = from; at < line.end; ) {
    const start = at
    let text = ''
    for (; at < line.end; at++) {
      const code = line.codeAt(at)
      if ((code === Char.LeftBrace || code === Char.RightBrace) && line.codeAt(++at) !== code) {
        at--
        break
      }
      text += line.text[at]
    }
    if (text) tokens.push(makeToken(Text, start, text))
    if (at < line.end) at = scanHole(line, at, tokens)
  }
  return tokens
}

// {author.login}
// ^             ^ returned
function scanHole(line: Line, open: number, tokens: IToken[]): number {
  for (let at = open; at < line.end; at = line.skipSpaces(at)) {
    const code = line.codeAt(at)
    BARE_NAME.lastIndex = at
    const name = BARE_NAME.exec(line.text)?.[0].slice(0, line.end - at)
    if (name !== undefined) {
      tokens.push(makeToken(Key, at, line.text.slice(at, line.trimEnd(at, at + name.length))))
      at += name.length
    } else if (code === Char.Quote) {
      tokens.push(makeToken(Key, at, readQuoted(line, at, 'json')))
      at = line.next
    } else if (line.text.startsWith('[]', at)) {
      tokens.push(makeToken(EmptyList, at))
      at += 2
    } else {
      const type =
        code === Char.Dot ? Dot : code === Char.LeftBrace ? LeftBrace : code === Char.RightBrace ? RightBrace : Text
      tokens.push(makeToken(type, at++))
      if (type === RightBrace) return at
    }
  }
  return line.end
}

/** For each key, the paths that go on from it; `null` where one ends. */
type PathTree = Map<string, PathTree | null>

function checkHoles(line: Line, holes: Hole[]): void {
  const root: PathTree = new Map()
  for (const [index, { path, offset, literal }] of holes.entries()) {
    const name = quoteInput(formatPath(path))
    if (path.length + 2 > MAX_DEPTH) throw line.error('TOO_DEEP', offset, TOO_DEEP)
    if (literal === '' && index < holes.length - 1) {
      throw badTemplate(line, offset, `The hole ${name} touches the next one`, 'some text between two holes')
    }
    let tree = root
    for (const [depth, key] of path.entries()) {
      const isLast = depth === path.length - 1
      const known = tree.get(key)
      if (known === null || (known && isLast)) {
        throw badTemplate(line, offset, `The hole ${name} overlaps an earlier one`, 'each field in one hole')
      }
      const next: PathTree = known ?? new Map()
      tree.set(key, isLast ? null : next)
      tree = next
    }
  }
}

function badTemplate(line: Line, offset: number, problem: string, expected: string): Error {
  const hint = 'For example: {id} [{state}] {labels[]} by {author.login}. Write {{ and }} for literal braces.'
  return line.error('BAD_TEMPLATE', offset, { problem, expected, hint })
}

import type { IOrAlt, IToken } from 'chevrotain'
import { type Group, plainField } from '../syntax/group.js'
import { Line } from '../syntax/line.js'
import { MAX_DEPTH, TOO_DEEP } from '../value/depth-limit.js'
import type { Value } from '../value/value.js'
import { Grammar, type Mismatch } from './grammar.js'
import { setAsideNesting } from './set-aside-nesting.js'
import { Cells, Colon, Comma, EmptyList, Key, LeftBrace, Length, RightBrace, Scalar, SetAside } from './tokens.js'

/** The payload of a `Length` token. */
export interface Bracket {
  count: number
  keyed: boolean
  /** A character code. */
  delimiter: number
}

export interface Header {
  bracket: Bracket
  group: Group | undefined
  /** The values after the colon, if any. */
  cells: Value[] | undefined
}

/** A line after its indentation and list marker: `key: value`, `key:`, a header with or without a key, or a value. */
export interface Statement {
  key: string | undefined
  header: Header | undefined
  value: Value | undefined
}

const HEADER_RULES = ['header', 'group', 'groupOrSetAside', 'field', 'fieldWithKey']
const NO_LINE = new Line('safe')

/**
 * The syntax within one line of TOON. Dense inherits it and overrides `field`, `value` and `cells`. Chevrotain cannot
 * pause for input, so indentation is not here but in decode/scope-stack.ts.
 *
 * Chevrotain runs each rule once with dummy tokens to record its shape; `RECORDING_PHASE` keeps actions out of that.
 */
export class LineGrammar extends Grammar {
  protected line = NO_LINE
  /** How many lists and objects enclose the token being read. */
  protected depth = 0
  private fieldDepth = 0
  private readonly postponed: (() => void)[] = []

  constructor(validate = false) {
    super(validate)
    if (new.target === LineGrammar) this.performSelfAnalysis()
  }

  parseStatement(line: Line, tokens: IToken[], depth: number, fieldDepth: number): Statement {
    this.fieldDepth = fieldDepth
    return this.parse(line, tokens, depth, this.statement)
  }

  readonly statement = this.RULE('statement', (): Statement => this.OR(this.statementForms))

  private readonly statementForms: IOrAlt<Statement>[] = [
    {
      ALT: () => {
        const key: string = this.CONSUME(Key).payload
        this.depth = this.fieldDepth
        const statement = this.OR2(this.formsAfterKey)
        if (!this.RECORDING_PHASE) statement.key = key
        return statement
      },
    },
    { ALT: () => ({ key: undefined, header: this.SUBRULE(this.header), value: undefined }) },
    { ALT: () => ({ key: undefined, header: undefined, value: this.SUBRULE(this.value) }) },
  ]

  private readonly formsAfterKey: IOrAlt<Statement>[] = [
    { ALT: () => ({ key: undefined, header: this.SUBRULE2(this.header), value: undefined }) },
    {
      ALT: () => {
        this.CONSUME(Colon)
        return { key: undefined, header: undefined, value: this.OPTION(() => this.SUBRULE2(this.value)) }
      },
    },
  ]

  // users[2]{id,name}:      tags[2]: a,b
  //      ^                      ^
  readonly header = this.RULE('header', (): Header => {
    const length = this.CONSUME(Length)
    this.descend(length)
    const group = this.OPTION(() => this.SUBRULE(this.group))
    this.CONSUME(Colon)
    const cells = this.OPTION2(() => this.SUBRULE(this.cells))
    this.depth--
    return { bracket: length.payload, group, cells }
  })

  readonly group = this.RULE('group', (): Group => {
    const group: Group = { fields: [], presets: [] }
    this.descend(this.CONSUME(LeftBrace))
    this.AT_LEAST_ONE_SEP({ SEP: Comma, DEF: () => this.SUBRULE(this.field, { ARGS: [group] }) })
    this.CONSUME(RightBrace)
    this.depth--
    return group
  })

  readonly groupOrSetAside = this.RULE('groupOrSetAside', (): Group => {
    return this.OR([
      { ALT: () => this.SUBRULE(this.group) },
      { ALT: () => this.postpone<Group>(this.CONSUME(SetAside), { fields: [], presets: [] }, this.group) },
    ])
  })

  field = this.RULE('field', (group: Group): void => {
    const key: string = this.CONSUME(Key).payload
    const inner = this.OPTION(() => this.SUBRULE(this.groupOrSetAside))
    if (!this.RECORDING_PHASE) group.fields.push(plainField(key, inner))
  })

  value = this.RULE('value', (): Value => {
    return this.OR([
      { ALT: () => this.CONSUME(Scalar).payload },
      {
        ALT: () => {
          this.descend(this.CONSUME(EmptyList))
          this.depth--
          return []
        },
      },
    ])
  })

  cells = this.RULE('cells', (): Value[] => this.CONSUME(Cells).payload)

  protected parse<T>(line: Line, tokens: IToken[], depth: number, rule: () => T): T {
    this.line = line
    this.depth = depth
    try {
      const result = this.run(setAsideNesting(tokens), rule)
      for (let job = this.postponed.pop(); job; job = this.postponed.pop()) job()
      return result
    } finally {
      this.line = NO_LINE
      if (this.postponed.length > 0) this.postponed.length = 0
    }
  }

  /** Enters a list or an object. The rule that calls this steps back out with `this.depth--`. */
  protected descend(opening: IToken): void {
    if (++this.depth > MAX_DEPTH) throw this.line.error('TOO_DEEP', opening.startOffset, TOO_DEEP)
  }

  /** Returns `placeholder` now, and fills it by running `rule` on the tokens that were set aside, once the stack has unwound. */
  protected postpone<T extends object>(setAside: IToken, placeholder: T, rule: () => unknown): T {
    if (this.RECORDING_PHASE) return placeholder
    const { depth } = this
    this.postponed.push(() => {
      this.depth = depth
      Object.defineProperties(placeholder, Object.getOwnPropertyDescriptors(this.run(setAside.payload, rule)))
    })
    return placeholder
  }

  protected mismatchError({ offset, expected, rule }: Mismatch): Error {
    const inHeader = HEADER_RULES.includes(rule)
    return this.line.error(inHeader ? 'BAD_HEADER' : 'SYNTAX', offset, {
      problem: `Unexpected ${this.line.quoteFrom(offset)}${inHeader ? ' in a header' : ''}`,
      expected,
      hint: inHeader
        ? 'A header looks like tags[2]: a,b or users[2]{id,name}:'
        : 'Close every bracket, and quote text that holds commas or brackets: [a,"b, c"]',
    })
  }
}

import type { IOrAlt, IToken } from 'chevrotain'
import { badHeader } from '../../../decode/layout-errors.js'
import { quoteInput } from '../../../errors/quote-input.js'
import { LineGrammar } from '../../../grammar/line-grammar.js'
import * as token from '../../../grammar/tokens.js'
import { type Group, plainField } from '../../../syntax/group.js'
import { Line } from '../../../syntax/line.js'
import type { Value, ValueObject } from '../../../value/value.js'
import { Shape } from '../shape.js'
import { RecordBuilder, RecordContext } from './record-builder.js'

const NO_DOCUMENT = new RecordContext(new Line('safe'), true, undefined)

/** TOON's line grammar with richer fields in headers, and with lists and objects as cells. */
export class DenseGrammar extends LineGrammar {
  private context = NO_DOCUMENT
  /** How an object is read if one comes next. Alternatives are built once, so they get their arguments this way. */
  private shape = Shape.PLAIN
  private building = new RecordBuilder(Shape.PLAIN, NO_DOCUMENT)

  constructor(validate = false) {
    super(validate)
    this.performSelfAnalysis()
  }

  /** Runs `parse` for a line of the document that `context` belongs to. */
  within<T>(context: RecordContext, parse: () => T): T {
    this.context = context
    this.shape = Shape.PLAIN
    try {
      return parse()
    } finally {
      this.context = NO_DOCUMENT
      this.building = new RecordBuilder(Shape.PLAIN, NO_DOCUMENT)
    }
  }

  /** `depth` counts the row's own object too. */
  parseRow(line: Line, tokens: IToken[], depth: number, shape: Shape): ValueObject {
    this.shape = shape
    return this.parse(line, tokens, depth, this.record)
  }

  parseDeclaration(line: Line, tokens: IToken[]): Value | Group {
    return this.parse(line, tokens, 0, this.declaration)
  }

  // ~let §mira = {login=mira,id=7}      ~let {§user} = {login,id}
  readonly declaration = this.RULE('declaration', (): Value | Group => {
    this.CONSUME(token.Let)
    return this.OR<Value | Group>([
      {
        ALT: () => {
          this.CONSUME(token.Reference)
          this.CONSUME(token.Equals)
          return this.SUBRULE(this.value)
        },
      },
      {
        ALT: () => {
          this.CONSUME(token.LeftBrace)
          this.CONSUME(token.GroupName)
          this.CONSUME(token.RightBrace)
          this.CONSUME2(token.Equals)
          return this.SUBRULE(this.group)
        },
      },
    ])
  })

  override field = this.OVERRIDE_RULE('field', (group: Group): void => {
    this.OR([
      { ALT: () => this.SUBRULE(this.fieldWithKey, { ARGS: [group] }) },
      {
        ALT: () => {
          const { payload, startOffset } = this.CONSUME(token.GroupName)
          this.ACTION(() => {
            this.context.expand(payload.expansion, startOffset)
            Object.assign(group, payload.meaning)
          })
        },
      },
    ])
  })

  // due?      sizes[:]{w,h}      state=open      url=`/issues/${id}`
  readonly fieldWithKey = this.RULE('fieldWithKey', (group: Group): void => {
    const name = this.CONSUME(token.Key)
    const key: string = name.payload
    const field = plainField(key)
    this.OR([
      {
        ALT: () => {
          this.CONSUME(token.Equals)
          this.shape = Shape.PLAIN
          const preset = this.OR2([
            { ALT: () => ({ key, value: null, pattern: this.CONSUME(token.PatternText).payload }) },
            { ALT: () => ({ key, value: this.SUBRULE(this.value), pattern: undefined }) },
          ])
          this.ACTION(() => group.presets.push(preset))
        },
      },
      {
        ALT: () => {
          field.optional = this.OPTION(() => this.CONSUME(token.Question)) !== undefined
          this.OPTION2(() => {
            field.map = this.OPTION3(() => this.CONSUME(token.MapMark)) !== undefined
            field.group = this.SUBRULE(this.groupOrSetAside)
          })
          this.ACTION(() => {
            if (group.presets.length > 0) throw this.cellAfterPreset(name)
            group.fields.push(field)
          })
        },
      },
    ])
  })

  override value = this.OVERRIDE_RULE('value', (): Value => this.OR(this.valueForms))

  private readonly valueForms: IOrAlt<Value>[] = [
    { ALT: () => this.CONSUME(token.Scalar).payload },
    { ALT: () => this.SUBRULE(this.list) },
    { ALT: () => this.SUBRULE(this.object) },
    {
      ALT: () => {
        const { payload, startOffset } = this.CONSUME(token.Reference)
        return this.ACTION(() => this.context.valueOf(payload, startOffset, this.depth))
      },
    },
    { ALT: () => this.postponeValue(this.CONSUME(token.SetAside)) },
  ]

  override cells = this.OVERRIDE_RULE('cells', (): Value[] => {
    const { shape } = this
    const items: Value[] = []
    this.AT_LEAST_ONE_SEP({
      SEP: token.Comma,
      DEF: () => {
        this.shape = shape
        items.push(this.SUBRULE(this.value))
      },
    })
    return items
  })

  readonly list = this.RULE('list', (): Value[] => {
    this.descend(this.CONSUME(token.LeftBracket))
    const items = this.OPTION(() => this.SUBRULE(this.cells)) ?? []
    this.CONSUME(token.RightBracket)
    this.depth--
    return items
  })

  readonly object = this.RULE('object', (): ValueObject => {
    this.descend(this.CONSUME(token.LeftBrace))
    const record = this.SUBRULE(this.record)
    this.CONSUME(token.RightBrace)
    this.depth--
    return record
  })

  // 590,Upgrade the driver,[],{ines,3},,state=closed
  readonly record = this.RULE('record', (): ValueObject => {
    const builder = new RecordBuilder(this.shape, this.context)
    const offset = this.nextOffset()
    this.MANY_SEP({
      SEP: token.Comma,
      DEF: () => {
        this.building = builder
        this.OR(this.entryForms)
      },
    })
    return this.ACTION(() => (this.atRecordEnd() ? builder.finish(offset, this.depth) : {}))
  })

  private readonly entryForms: IOrAlt<void>[] = [
    {
      ALT: () => {
        const builder = this.building
        if (!this.RECORDING_PHASE) this.shape = builder.nextShape(this.nextOffset())
        const value = this.SUBRULE(this.value)
        if (!this.RECORDING_PHASE) builder.addCell(value)
      },
    },
    {
      ALT: () => {
        const { startOffset } = this.CONSUME(token.EmptyCell)
        if (!this.RECORDING_PHASE) this.building.skipCell(startOffset)
      },
    },
    {
      ALT: () => {
        const builder = this.building
        const name = this.CONSUME(token.Name)
        this.shape = builder.shape.named
        const value = this.SUBRULE2(this.value)
        if (!this.RECORDING_PHASE) builder.addNamed(name.payload, value, name.startOffset)
      },
    },
  ]

  private nextOffset(): number {
    const { startOffset } = this.LA(1)
    return Number.isNaN(startOffset) ? this.line.end : startOffset
  }

  /** If not, a stray token is the real fault, and a complaint about the record's width would hide it. */
  private atRecordEnd(): boolean {
    const next = this.LA(1)
    return next.tokenType === token.RightBrace || Number.isNaN(next.startOffset)
  }

  private postponeValue(setAside: IToken): Value {
    const { shape } = this
    const isList = !this.RECORDING_PHASE && setAside.payload[0].tokenType === token.LeftBracket
    return this.postpone<Value[] | ValueObject>(setAside, isList ? [] : {}, () => {
      this.shape = shape
      return this.value()
    })
  }

  private cellAfterPreset(name: IToken): Error {
    const problem = `The field ${quoteInput(name.payload)} follows a default`
    return badHeader(this.line, name.startOffset, problem, 'defaults and patterns last', '[2]{id,title,state=open}:')
  }
}

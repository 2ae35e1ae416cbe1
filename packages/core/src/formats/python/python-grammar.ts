import type { IOrAlt, IToken } from 'chevrotain'
import { quoteInput } from '../../errors/quote-input.js'
import { Grammar, type Mismatch } from '../../grammar/grammar.js'
import * as token from '../../grammar/tokens.js'
import { ExactNumber } from '../../value/exact-number.js'
import { keepsOrder, withKey } from '../../value/key-order.js'
import type { NumberPolicy } from '../../value/number-policy.js'
import type { Value, ValueObject } from '../../value/value.js'
import { textError } from '../text-error.js'
import { type Argument, Call, KNOWN_CALLS, valueOfCall } from './python-calls.js'
import { PYTHON_EXAMPLE, scanPython, unexpectedInPython } from './scan-python.js'

/** What Python prints for lists, tuples and dicts, and for the values that a database puts in them. */
export class PythonGrammar extends Grammar {
  private text = ''
  private numbers: NumberPolicy = 'safe'

  constructor(validate = false) {
    super(validate)
    this.performSelfAnalysis()
  }

  /** Several values, each on its own lines, are a list. */
  parse(text: string, numbers: NumberPolicy): Value {
    this.text = text
    this.numbers = numbers
    try {
      const values = this.run(scanPython(text, numbers), this.document)
      return values.length === 1 ? values[0] : values
    } finally {
      this.text = ''
    }
  }

  readonly document = this.RULE('document', (): Value[] => {
    const values: Value[] = []
    this.AT_LEAST_ONE(() => {
      const { startOffset } = this.LA(1)
      this.ACTION(() => {
        if (values.length > 0 && this.text[startOffset - 1] !== '\n')
          throw unexpectedInPython(this.text, startOffset, 'the next value at the start of a line')
      })
      values.push(this.SUBRULE(this.value))
    })
    return values
  })

  readonly value = this.RULE('value', (): Value => this.OR(this.valueForms))

  private readonly valueForms: IOrAlt<Value>[] = [
    { ALT: () => this.CONSUME(token.Scalar).payload },
    { ALT: () => this.SUBRULE(this.dict) },
    {
      ALT: () => {
        this.CONSUME(token.LeftBracket)
        const items = this.SUBRULE(this.items)
        this.CONSUME(token.RightBracket)
        return items
      },
    },
    {
      ALT: () => {
        this.CONSUME(token.LeftParenthesis)
        const items = this.SUBRULE2(this.items)
        const hasComma = this.CONSUME(token.RightParenthesis).payload
        // Only its comma makes a tuple of one.
        return this.ACTION(() => (items.length === 1 && !hasComma ? items[0] : items))
      },
    },
    {
      ALT: () => {
        const name = this.LA(1)
        const call = this.SUBRULE(this.call)
        return this.ACTION(() => valueOfCall(call, this.numbers) ?? this.refuseCall(name))
      },
    },
  ]

  readonly items = this.RULE('items', (): Value[] => {
    const items: Value[] = []
    this.MANY_SEP({ SEP: token.Comma, DEF: () => items.push(this.SUBRULE(this.value)) })
    return items
  })

  // {'id': 1, 2: 'two'}
  readonly dict = this.RULE('dict', (): ValueObject => {
    let object: ValueObject = {}
    this.CONSUME(token.LeftBrace)
    this.MANY_SEP({
      SEP: token.Comma,
      DEF: () => {
        const key = this.CONSUME(token.Scalar)
        this.CONSUME(token.Colon)
        const value = this.SUBRULE(this.value)
        this.ACTION(() => {
          object = withKey(object, this.keyOf(key, object), value, keepsOrder(this.numbers))
        })
      },
    })
    this.CONSUME(token.RightBrace)
    return object
  })

  // datetime.time(9, 30, tzinfo=datetime.timezone.utc)
  readonly call = this.RULE('call', (): Call => {
    const call = new Call(this.CONSUME(token.Key).payload)
    this.OPTION(() => {
      this.CONSUME(token.LeftParenthesis)
      this.MANY_SEP({
        SEP: token.Comma,
        DEF: () => {
          const name: string | undefined = this.OPTION2(() => this.CONSUME(token.Name).payload)
          const argument = this.OR<Argument>([
            { ALT: () => this.CONSUME(token.Scalar).payload },
            { ALT: () => this.SUBRULE(this.call) },
          ])
          this.ACTION(() => (name === undefined ? call.positional.push(argument) : call.named.set(name, argument)))
        },
      })
      this.CONSUME(token.RightParenthesis)
    })
    return call
  })

  protected mismatchError({ offset, expected }: Mismatch): Error {
    return unexpectedInPython(this.text, offset, expected)
  }

  /** A number becomes its text, as in `json.dumps`. */
  private keyOf({ payload, startOffset }: IToken, object: ValueObject): string {
    if (typeof payload !== 'string' && typeof payload !== 'number' && !(payload instanceof ExactNumber))
      throw unexpectedInPython(this.text, startOffset, 'a string or a number as a key')
    if (!Object.hasOwn(object, `${payload}`)) return `${payload}`
    throw textError('DUPLICATE_KEY', this.text, startOffset, {
      problem: `The key ${quoteInput(`${payload}`)} occurs twice`,
      expected: 'each key once in a dict',
      hint: PYTHON_EXAMPLE,
    })
  }

  private refuseCall({ payload, startOffset }: IToken): never {
    throw textError('UNSUPPORTED_VALUE', this.text, startOffset, {
      problem: `This ${quoteInput(payload)} has no equal in JSON`,
      expected: `a string, a number, True, False, None, ${KNOWN_CALLS}`,
      hint: 'Print it with json.dumps(value, default=str) instead.',
    })
  }
}

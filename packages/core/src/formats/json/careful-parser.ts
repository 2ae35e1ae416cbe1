import type { ErrorCode } from '../../errors/error-code.js'
import { quoteInput } from '../../errors/quote-input.js'
import type { Explanation } from '../../errors/toonsmith-error.js'
import { findClosingQuote } from '../../syntax/read-quoted.js'
import { NUMBER } from '../../value/decimal.js'
import { MAX_DEPTH, TOO_DEEP } from '../../value/depth-limit.js'
import { keepsOrder, withKey } from '../../value/key-order.js'
import { type NumberPolicy, numberPolicy, readNumber } from '../../value/number-policy.js'
import type { Value, ValueObject } from '../../value/value.js'
import type { ReadOptions } from '../options.js'
import { type Position, placeOf, textError } from '../text-error.js'
import { endOfWord, skipWhitespace } from './skim-json.js'

export interface JsonOptions extends ReadOptions {
  /** Lets comments and trailing commas pass, which otherwise only `strict: false` does. */
  loose?: boolean
}

export const isLoose = ({ loose, strict }: JsonOptions): boolean => loose ?? strict === false

const LITERALS = new Map<string, Value>([
  ['true', true],
  ['false', false],
  ['null', null],
])
const MOST_WARNINGS = 10

/** The slow route, for what `JSON.parse` cannot do: keep long numbers, notice repeated keys and say where a fault is. */
export class CarefulParser {
  private readonly numbers: NumberPolicy
  readonly keepsOrder: boolean
  private warnings = 0
  private warnedOfComma = false
  private text = ''
  private origin!: Position
  /** After `parse`: just past the value. */
  at = 0

  constructor(private readonly options: JsonOptions) {
    this.numbers = numberPolicy(options.numbers)
    this.keepsOrder = keepsOrder(this.numbers)
  }

  /** `depth` counts what encloses the value. */
  parse(text: string, from: number, origin: Position, depth: number): Value {
    this.text = text
    this.origin = origin
    this.at = from
    return this.value(depth)
  }

  /** Whether a list or object may end right after a comma, given whether it does. */
  closesEarly(isAtEnd: boolean): boolean {
    if (!isAtEnd || !isLoose(this.options)) return false
    if (!this.warnedOfComma) this.options.onWarning?.({ code: 'SYNTAX', message: 'Trailing commas were ignored.' })
    this.warnedOfComma = true
    return true
  }

  private peek(): string | undefined {
    this.at = skipWhitespace(this.text, this.at)
    return this.text[this.at]
  }

  private take(character: string): boolean {
    if (this.peek() !== character) return false
    this.at++
    return true
  }

  private value(depth: number): Value {
    const first = this.peek()
    if (first === '"') return this.string()
    if (first === '{' || first === '[') {
      if (depth >= MAX_DEPTH) throw this.error('TOO_DEEP', this.at, TOO_DEEP)
      this.at++
      return first === '{' ? this.object(depth + 1) : this.list(depth + 1)
    }
    const word = this.text.slice(this.at, endOfWord(this.text, this.at))
    const value = NUMBER.test(word) ? readNumber(word, this.numbers) : LITERALS.get(word)
    if (value === undefined) throw this.unexpected('a value')
    this.at += word.length
    return value
  }

  private list(depth: number): Value[] {
    const items: Value[] = []
    if (this.take(']')) return items
    do items.push(this.value(depth))
    while (this.take(',') && !this.closesEarly(this.peek() === ']'))
    if (!this.take(']')) throw this.unexpected('"," or "]"')
    return items
  }

  private object(depth: number): ValueObject {
    let object: ValueObject = {}
    if (this.take('}')) return object
    do {
      if (this.peek() !== '"') throw this.unexpected('a key in double quotes')
      const start = this.at
      const key = this.string()
      if (Object.hasOwn(object, key)) this.repeated(key, start)
      if (!this.take(':')) throw this.unexpected('":"')
      object = withKey(object, key, this.value(depth), this.keepsOrder)
    } while (this.take(',') && !this.closesEarly(this.peek() === '}'))
    if (!this.take('}')) throw this.unexpected('"," or "}"')
    return object
  }

  private string(): string {
    const { text, at: open } = this
    const close = findClosingQuote(text, open, text.length)
    try {
      const value: string = JSON.parse(text.slice(open, close + 1))
      this.at = close + 1
      return value
    } catch {
      throw this.badString(open, close < 0 ? text.length : close)
    }
  }

  private badString(open: number, end: number): Error {
    const special = /\\(["\\/bfnrt]|u[\da-fA-F]{4})?|[\0-\x1f]/g
    special.lastIndex = open
    let fault = special.exec(this.text)
    while (fault?.[1]) fault = special.exec(this.text)
    const at = fault && fault.index < end ? fault.index : undefined
    const unclosed = at === undefined || /[\r\n]/.test(this.text[at])
    return this.error('BAD_STRING', unclosed ? open : at, {
      problem: unclosed
        ? `Invalid JSON: the string ${quoteInput(this.text.slice(open + 1, at ?? end))} is not closed on its line`
        : `Invalid JSON: ${quoteInput(this.text.slice(at, at + 2))} cannot stand in a string`,
      expected: 'a closing quote, with line breaks, tabs and backslashes escaped',
      hint: 'For example: "first\\nsecond in C:\\\\temp"',
    })
  }

  private repeated(key: string, offset: number): void {
    const problem = `Duplicate key ${quoteInput(key)}`
    if (this.options.strict ?? true) {
      const hint = 'Rename or remove one. With strict off (--no-strict) the last one wins.'
      throw this.error('DUPLICATE_KEY', offset, { problem, expected: 'each key once in an object', hint })
    }
    if (++this.warnings > MOST_WARNINGS) return
    const more = this.warnings === MOST_WARNINGS ? ' Further ones are not reported.' : ''
    const message = `Line ${placeOf(this.text, offset, this.origin).line}: ${problem}; the last one wins.${more}`
    this.options.onWarning?.({ code: 'DUPLICATE_KEY', message })
  }

  private unexpected(expected: string): Error {
    return unexpectedInJson(this.text, this.at, this.origin, expected)
  }

  private error(code: ErrorCode, offset: number, explanation: Explanation): Error {
    return textError(code, this.text, offset, explanation, this.origin)
  }
}

export function unexpectedInJson(text: string, at: number, origin: Position, expected: string): Error {
  const cut = at >= text.length
  const found = cut ? 'end of input' : quoteInput(text.slice(at, Math.max(endOfWord(text, at), at + 1)))
  const hint = cut
    ? 'The text may have been cut: get the whole output, and use head or tail after the converter.'
    : /^[-+]?(?:nan|inf(?:inity)?|undefined)\b/i.test(text.slice(at, at + 10))
      ? 'JSON has no NaN, Infinity or undefined. Write null or a string; in Python, json.dumps(…, allow_nan=False) finds them.'
      : 'JSON has double quotes only, and no comments or trailing commas: {"a": [1, 2]}. To let those two pass, turn strict off (--no-strict).'
  const offset = cut ? text.trimEnd().length : at
  return textError('SYNTAX', text, offset, { problem: `Invalid JSON: unexpected ${found}`, expected, hint }, origin)
}

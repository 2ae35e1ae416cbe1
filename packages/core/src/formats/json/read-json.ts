import { attempt } from '../../errors/attempt.js'
import { Char } from '../../syntax/char.js'
import { findClosingQuote } from '../../syntax/read-quoted.js'
import type { Value, ValueObject } from '../../value/value.js'
import { LONGEST_RECORD } from '../text-error.js'
import { TextWindow } from '../text-window.js'
import type { JsonOptions } from './careful-parser.js'
import { CarefulParser, isLoose, unexpectedInJson } from './careful-parser.js'
import { withoutComments } from './comments.js'
import { skimJson, skipWhitespace } from './skim-json.js'

/** Reads JSON values one after another, from whole text or from a stream. */
class JsonCursor {
  private readonly window: TextWindow
  readonly careful: CarefulParser
  private readonly keepsZeros: boolean
  private at = 0

  constructor(input: string | Iterable<string>, options: JsonOptions) {
    this.keepsZeros = options.numbers === 'spelled'
    this.window = new TextWindow(isLoose(options) ? withoutComments(input, options) : input)
    this.careful = new CarefulParser(options)
  }

  /** The next character that is not white space; `undefined` at the end. */
  peek(): string | undefined {
    const { window } = this
    for (;;) {
      this.at = skipWhitespace(window.text, this.at)
      // Files that were joined with cat each bring their byte-order mark.
      while (window.text[this.at] === '\ufeff') this.at = skipWhitespace(window.text, this.at + 1)
      if (this.at < window.text.length || window.complete) return window.text[this.at]
      this.readOn()
    }
  }

  take(character: string): boolean {
    if (this.peek() !== character) return false
    this.at++
    return true
  }

  /** `depth` counts what encloses the value. */
  value(depth: number): Value {
    const { window, careful } = this
    this.peek()
    let skimmed = skimJson(window.text, this.at)
    while (skimmed.end < 0 && !window.complete) {
      if (window.text.length - this.at > LONGEST_RECORD) this.reportEarlierFault(depth)
      this.readOn()
      skimmed = skimJson(window.text, this.at)
    }
    const isOrdinary =
      skimmed.ordinary && !(this.keepsZeros && skimmed.hasTellingZero) && !(careful.keepsOrder && skimmed.hasDigitKey)
    const native = skimmed.end >= 0 && isOrdinary ? parseNatively(window.text.slice(this.at, skimmed.end)) : undefined
    if (native !== undefined && countKeys(native) === skimmed.keys) {
      this.at = skimmed.end
      return native
    }
    const value = careful.parse(window.text, this.at, window.origin, depth)
    this.at = careful.at
    return value
  }

  unexpected(expected: string): Error {
    return unexpectedInJson(this.window.text, this.at, this.window.origin, expected)
  }

  private readOn(): void {
    this.window.advance(this.at)
    this.at = 0
  }

  /** A value that never seems to end is more likely broken near its start than huge. */
  private reportEarlierFault(depth: number): void {
    const { text, origin } = this.window
    const head = text.slice(0, text.indexOf('\n', this.at + 2 ** 20) + 1)
    try {
      this.careful.parse(head, this.at, origin, depth)
    } catch (error) {
      if (this.careful.at < head.length) throw error
    }
  }
}

function parseNatively(text: string): Value | undefined {
  try {
    return JSON.parse(text)
  } catch {
    return undefined
  }
}

function countKeys(value: Value): number {
  if (typeof value !== 'object' || value === null) return 0
  let count = 0
  if (Array.isArray(value)) {
    for (const item of value) if (typeof item === 'object') count += countKeys(item)
  } else for (const key in value) count += 1 + countKeys((value as ValueObject)[key])
  return count
}

/** One document is its value. Several, as jq prints them, are a list. */
export function readJson(text: string, options: JsonOptions): Value {
  const cursor = new JsonCursor(text, options)
  const values = [cursor.value(0)]
  while (cursor.peek() !== undefined) values.push(cursor.value(1))
  return values.length === 1 ? values[0] : values
}

/** The one list or object that `text` holds as JSON, with its numbers exact; `undefined` if it holds anything else. */
export function parseContainer(text: string, numbers: JsonOptions['numbers'] = 'exact'): Value | undefined {
  if (!/^\s*[[{]/.test(text) || !/[\]}]$/.test(text.trimEnd())) return undefined
  const cursor = new JsonCursor(text, { numbers })
  const value = attempt(() => cursor.value(0))
  return cursor.peek() === undefined ? value : undefined
}

/** Yields each document of JSON Lines. A document may also span lines. */
export function* readJsonLines(input: string | Iterable<string>, options: JsonOptions): Iterable<Value> {
  const cursor = new JsonCursor(input, options)
  while (cursor.peek() !== undefined) yield cursor.value(1)
}

/** Yields the items of a root list. */
export function* readJsonItems(input: string | Iterable<string>, options: JsonOptions): Iterable<Value> {
  const cursor = new JsonCursor(input, options)
  if (!cursor.take('[')) throw cursor.unexpected('"["')
  if (!cursor.take(']')) {
    do yield cursor.value(1)
    while (cursor.take(',') && !cursor.careful.closesEarly(cursor.peek() === ']'))
    if (!cursor.take(']')) throw cursor.unexpected('"," or "]"')
  }
  if (cursor.peek() !== undefined) throw cursor.unexpected('nothing after the list')
}

/** Whether anything follows the list that the text starts with. It goes by brackets alone, and holds nothing. */
export function hasSeveralDocuments(input: string | Iterable<string>, options: JsonOptions): boolean {
  const window = new TextWindow(isLoose(options) ? withoutComments(input, {}) : input)
  let depth = 0
  let hasClosed = false
  for (;;) {
    const { text, complete } = window
    let at = 0
    for (; at < text.length; at++) {
      const code = text.charCodeAt(at)
      if (hasClosed && code > Char.Space) return true
      if (code === Char.Quote) {
        const close = findClosingQuote(text, at, text.length)
        if (close < 0) break
        at = close
      } else if (code === Char.LeftBracket) depth++
      else if (code === Char.RightBracket) hasClosed = --depth === 0
    }
    // A string that never ends is a fault, which the reader will place.
    if (complete || text.length - at > LONGEST_RECORD) return false
    window.advance(at)
  }
}

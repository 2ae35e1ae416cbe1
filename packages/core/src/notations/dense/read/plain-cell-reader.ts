import { Char } from '../../../syntax/char.js'
import type { Line } from '../../../syntax/line.js'
import { MAX_DEPTH } from '../../../value/depth-limit.js'
import type { Value, ValueObject } from '../../../value/value.js'
import type { Shape } from '../shape.js'
import type { DenseNames } from './dense-names.js'
import { RecordBuilder, type RecordContext } from './record-builder.js'
import { findCellEnd, readWord } from './scan-cells.js'

/** Deeper than this, a line is left to the grammar, which does not depend on the call stack. */
const DEEPEST = 64

/**
 * The fast path for cells as our encoder writes them: no spaces around punctuation, and nothing wrong. It makes no
 * tokens, and shares `readWord` and `RecordBuilder` with the grammar. On anything else a method returns `undefined`,
 * and the grammar reads the line again and has the last word.
 */
export class PlainCellReader {
  private readonly line: Line
  private at = 0
  private depthLimit = 0

  constructor(private readonly context: RecordContext) {
    this.line = context.line
  }

  /** `depth` counts the row's own object too. */
  readRow(from: number, shape: Shape, depth: number): ValueObject | undefined {
    return this.attempt(from, depth, () => this.record(shape, depth, -1))
  }

  /** `depth` counts what encloses the value. */
  readValue(from: number, shape: Shape, depth: number): Value | undefined {
    return this.attempt(from, depth, () => this.value(shape, depth))
  }

  private attempt<T>(from: number, depth: number, read: () => T | undefined): T | undefined {
    const { expanded } = this.context
    this.at = from
    this.depthLimit = Math.min(MAX_DEPTH, depth + DEEPEST)
    try {
      const result = read()
      if (result !== undefined && this.at >= this.line.end) return result
    } catch {
      // The grammar will meet the same fault, and may know a better way to put it.
    }
    this.context.expanded = expanded
    return undefined
  }

  private value(shape: Shape, depth: number): Value | undefined {
    const code = this.line.codeAt(this.at)
    if (this.isAtReference()) return this.reference(depth)
    if (code !== Char.LeftBrace && code !== Char.LeftBracket) return startsWord(code) ? this.word(false) : undefined
    if (depth >= this.depthLimit) return undefined
    this.at++
    return code === Char.LeftBrace ? this.record(shape, depth + 1, Char.RightBrace) : this.list(shape, depth + 1)
  }

  private isAtReference(): boolean {
    return this.context.names?.standsAt(this.line, this.at) === true
  }

  private reference(depth: number): Value {
    const { line, context, at } = this
    const named = (context.names as DenseNames).readReference(line, at, (slash) => findCellEnd(line, slash))
    this.at = line.next
    return context.valueOf(named, at, depth)
  }

  private word(mayBeName: boolean): Value {
    const word = readWord(this.line, this.at, mayBeName)
    this.at = this.line.next
    return word
  }

  private list(shape: Shape, depth: number): Value[] | undefined {
    const { line } = this
    const items: Value[] = []
    if (line.codeAt(this.at) === Char.RightBracket) this.at++
    else {
      do {
        const item =
          startsWord(line.codeAt(this.at)) && !this.isAtReference() ? this.word(true) : this.value(shape, depth)
        if (item === undefined) return undefined
        items.push(item)
      } while (line.codeAt(this.at++) === Char.Comma)
      if (line.codeAt(this.at - 1) !== Char.RightBracket) return undefined
    }
    return items
  }

  /** Reads up to and including `closer`, which is -1 for the end of the line. */
  private record(shape: Shape, depth: number, closer: number): ValueObject | undefined {
    const { line } = this
    const start = this.at
    const builder = new RecordBuilder(shape, this.context)
    if (line.codeAt(start) === closer) this.at++
    else {
      do {
        if (!this.entry(builder, depth, closer)) return undefined
      } while (line.codeAt(this.at++) === Char.Comma)
      if (line.codeAt(this.at - 1) !== closer) return undefined
    }
    return builder.finish(start, depth)
  }

  private entry(builder: RecordBuilder, depth: number, closer: number): boolean {
    const start = this.at
    const code = this.line.codeAt(start)
    if (code === Char.Comma || code === closer) {
      builder.skipCell(start)
      return true
    }
    if (!startsWord(code) || this.isAtReference()) {
      const container = this.value(builder.nextShape(start), depth)
      if (container !== undefined) builder.addCell(container)
      return container !== undefined
    }
    const word = this.word(true)
    if (this.line.codeAt(this.at) !== Char.Equals) {
      builder.nextShape(start)
      builder.addCell(word)
      return true
    }
    this.at++
    const named = this.value(builder.shape.named, depth)
    if (named !== undefined) builder.addNamed(word as string, named, start)
    return named !== undefined
  }
}

function startsWord(code: number): boolean {
  if (code <= Char.Space || code === Char.Comma) return false
  return code !== Char.LeftBrace && code !== Char.RightBrace && code !== Char.LeftBracket && code !== Char.RightBracket
}

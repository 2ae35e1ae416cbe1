import { duplicateKey, widthMismatch } from '../../../decode/layout-errors.js'
import { plural, quoteInput, withCommas } from '../../../errors/quote-input.js'
import type { Line } from '../../../syntax/line.js'
import { MAX_DEPTH, TOO_DEEP } from '../../../value/depth-limit.js'
import { defaultExpansionLimit } from '../../../value/expansion.js'
import { copyValue, keepsOrder, withKey } from '../../../value/key-order.js'
import type { Value, ValueObject } from '../../../value/value.js'
import { filledLength, fillPattern } from '../pattern.js'
import { CELL, type Shape, type ShapePreset } from '../shape.js'
import type { DenseNames, Named } from './dense-names.js'

/** What the records of one document share. */
export class RecordContext {
  expanded = 0
  /** The key of the keyed table's row that is being read. */
  rowKey: string | undefined = undefined

  constructor(
    readonly line: Line,
    readonly strict: boolean,
    private readonly maxExpansion: number | undefined,
    readonly names?: DenseNames,
  ) {}

  /** A copy of what a name stands for. `depth` counts what encloses it. */
  valueOf({ meaning, expansion, depth: height }: Named<Value>, offset: number, depth: number): Value {
    if (depth + height > MAX_DEPTH) throw this.line.error('TOO_DEEP', offset, TOO_DEEP)
    this.expand(expansion, offset)
    return height === 0 ? meaning : copyValue(meaning)
  }

  /** Counts what a default, a pattern or a name is about to add. */
  expand(size: number, offset: number): void {
    this.expanded += size
    const limit = this.maxExpansion ?? defaultExpansionLimit(this.line.charactersRead)
    if (this.expanded <= limit) return
    throw this.line.error('EXPANSION_LIMIT', offset, {
      problem: `${this.names ? 'Names, defaults' : 'Defaults'} and patterns expand this document beyond the limit of ${withCommas(limit)} characters`,
      expected: 'a document in proportion to the data it stands for',
      hint: 'If you trust it, raise maxExpansion (--max-expansion).',
    })
  }
}

/** Puts one object together from its cells, its named values and its header's presets. Offsets are for errors. */
export class RecordBuilder {
  private record: ValueObject = {}
  private filled = 0
  /** Named values wait here if the shape has presets, so that those come first in the object. */
  private named: Map<string, Value> | undefined = undefined
  private hasNamed = false

  constructor(
    readonly shape: Shape,
    private readonly context: RecordContext,
  ) {}

  /** The shape of the objects in the next cell. */
  nextShape(offset: number): Shape {
    const { cells } = this.shape
    if (this.hasNamed || this.filled === cells.length) throw this.extraCell(offset)
    return cells[this.filled].shape
  }

  addCell(value: Value): void {
    this.set(this.shape.cells[this.filled++].key, value)
  }

  skipCell(offset: number): void {
    this.nextShape(offset)
    const { key, optional } = this.shape.cells[this.filled++]
    if (optional) return
    throw this.context.line.error('WIDTH_MISMATCH', offset, {
      problem: `The cell for ${quoteInput(key)} is empty`,
      expected: 'a value, since the header does not mark the field with "?"',
      hint: 'Write "" for empty text, or null.',
    })
  }

  addNamed(key: string, value: Value, offset: number): void {
    const { shape, context } = this
    if (this.filled < shape.cells.length) throw this.wrongWidth(offset, ` before ${quoteInput(`${key}=`)}`)
    const repeated = Object.hasOwn(this.record, key) || this.named?.has(key)
    if (shape.slots.get(key) === CELL || (repeated && context.strict)) throw duplicateKey(context.line, offset, key)
    this.hasNamed = true
    if (shape.presets.length === 0) this.set(key, value)
    else {
      this.named ??= new Map()
      this.named.set(key, value)
    }
  }

  /** `depth` counts this object and all that enclose it. */
  finish(offset: number, depth: number): ValueObject {
    const { named } = this
    const { cells, presets } = this.shape
    // `{}` is both no cells and one empty cell.
    if (this.filled === 0 && cells.length === 1 && cells[0].optional) this.filled = 1
    if (this.filled < cells.length) throw this.wrongWidth(offset, '')
    for (let at = 0; at < presets.length; at++) {
      const preset = presets[at]
      this.set(preset.key, named?.has(preset.key) ? null : this.presetValue(preset, offset, depth))
    }
    if (named) for (const [key, value] of named) this.set(key, value)
    return this.record
  }

  private set(key: string, value: Value): void {
    this.record = withKey(this.record, key, value, keepsOrder(this.context.line.numbers))
  }

  private presetValue(preset: ShapePreset, offset: number, depth: number): Value {
    const { record, context } = this
    const { pattern } = preset
    if (pattern === undefined) {
      if (depth + preset.depth > MAX_DEPTH) throw context.line.error('TOO_DEEP', offset, TOO_DEEP)
      context.expand(preset.expansion, offset)
      return preset.depth === 0 ? preset.value : copyValue(preset.value)
    }
    const length = filledLength(pattern, record, context.rowKey)
    if (length < 0) {
      throw context.line.error('BAD_PATTERN', offset, {
        problem: `This record cannot fill the pattern for ${quoteInput(preset.key)}`,
        expected: `a string or a safe integer in ${quoteInput(pattern.holes.join(','))}`,
        hint: `Name the value in the record instead: ${preset.key}=…`,
      })
    }
    context.expand(preset.expansion + length, offset)
    return fillPattern(pattern, record, context.rowKey)
  }

  private extraCell(offset: number): Error {
    if (this.shape.cells.length > 0 && !this.hasNamed) return this.wrongWidth(offset, ' and then more')
    return this.context.line.error('WIDTH_MISMATCH', offset, {
      problem: `The value ${this.context.line.quoteFrom(offset)} has no name, and the header has no cell left for it`,
      expected: 'key=value',
      hint: 'Name it, or quote text that holds a comma: {a=1,b="x, y"}',
    })
  }

  private wrongWidth(offset: number, detail: string): Error {
    const names = this.shape.cells.map((cell) => cell.key)
    return widthMismatch(this.context.line, offset, plural(this.filled, 'cell') + detail, names)
  }
}

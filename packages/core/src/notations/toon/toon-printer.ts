import { printNonString } from '../../syntax/bare-scalar.js'
import { Char } from '../../syntax/char.js'
import type { Group } from '../../syntax/group.js'
import { canonicalNumber } from '../../value/decimal.js'
import { ExactNumber, NumberOrCode } from '../../value/exact-number.js'
import { RawString } from '../../value/raw-string.js'
import type { Scalar, Value, ValueObject } from '../../value/value.js'
import type { Delimiter, ResolvedEncodeOptions } from './encode-options.js'
import { isLeaf, planTable } from './plan-table.js'
import { printKey, printLabel, printString, quote, specialCharacters } from './quote.js'

/** An object, list or table whose lines are still to be printed. */
class Frame {
  next = 0

  constructor(
    readonly values: readonly Value[],
    /** Present for an object or a keyed table. */
    readonly keys: readonly string[] | undefined,
    /** Present for a table. */
    readonly group: Group | undefined,
    readonly depth: number,
  ) {}
}

/**
 * Prints a normalised value a line at a time. It keeps its own stack, so that it can stop between lines for
 * `encodeLines` without the cost of generators.
 */
export class ToonPrinter {
  private readonly frames: Frame[] = []
  private readonly indents: string[] = []
  private readonly delimiter: Delimiter
  private readonly special: RegExp
  /** What stands before the bracket closes: the delimiter, unless it is the default. */
  private readonly mark: string
  private readonly indentSize: number

  constructor({ delimiter, indentSize }: ResolvedEncodeOptions) {
    this.delimiter = delimiter
    this.special = specialCharacters(delimiter)
    this.mark = delimiter === ',' ? '' : delimiter
    this.indentSize = indentSize
  }

  /** Returns the document's first line; `undefined` for an empty object, which has none. */
  begin(root: Value): string | undefined {
    if (typeof root === 'string' && root.charCodeAt(0) === Char.ByteOrderMark) return quote(root)
    if (isLeaf(root)) return this.printScalar(root)
    if (Array.isArray(root)) return root.length === 0 ? '[]' : this.openList(root, 1, planTable(root))
    const keyed = this.openObject(root, 0, 1)
    return keyed ?? this.nextLine()
  }

  /** Prepares to print more elements of a root list, as rows if there is a `group`. */
  resume(elements: readonly Value[], group: Group | undefined): void {
    this.frames.push(new Frame(elements, undefined, group, 1))
  }

  nextLine(): string | undefined {
    const { frames } = this
    while (frames.length > 0) {
      const frame = frames[frames.length - 1]
      if (frame.next < frame.values.length) return this.indent(frame.depth) + this.printNext(frame)
      frames.pop()
    }
    return undefined
  }

  printHeader(count: number, group: Group | undefined, keyed = false): string {
    return `[${count}${keyed ? ':' : ''}${this.mark}]${group ? this.printGroup(group) : ''}:`
  }

  printScalar(value: Scalar): string {
    if (typeof value === 'string') return printString(value, this.delimiter, this.special)
    if (value instanceof RawString) return value.value
    if (value instanceof NumberOrCode) return `"${value}"`
    return value instanceof ExactNumber ? canonicalNumber(value.text) : printNonString(value)
  }

  private printNext(frame: Frame): string {
    const { keys, group, depth } = frame
    const index = frame.next++
    const value = frame.values[index]
    if (group !== undefined) {
      const row = this.printRow(value as ValueObject, group)
      return keys === undefined ? row : `${printKey(keys[index])}: ${row}`
    }
    return keys === undefined ? this.printItem(value, depth) : this.printField(keys[index], value, depth)
  }

  private printField(key: string, value: Value, depth: number): string {
    if (isLeaf(value)) return printLabel(key) + this.printScalar(value)
    const name = printKey(key)
    if (!Array.isArray(value)) return name + (this.openObject(value, depth + 1, depth + 1) ?? ':')
    return value.length === 0 ? `${name}: []` : name + this.openList(value, depth + 1, planTable(value))
  }

  private printItem(value: Value, depth: number): string {
    if (isLeaf(value)) return `- ${this.printScalar(value)}`
    if (Array.isArray(value)) return `- ${this.openList(value, depth + 1, undefined)}`
    const frame = new Frame(Object.values(value), Object.keys(value), undefined, depth + 1)
    if (frame.values.length === 0) return '-'
    this.frames.push(frame)
    return `- ${this.printNext(frame)}`
  }

  /** Returns the header if the object is a keyed table. */
  private openObject(object: ValueObject, fieldDepth: number, rowDepth: number): string | undefined {
    const values = Object.values(object)
    const group = values.length > 1 ? planTable(values) : undefined
    this.frames.push(new Frame(values, Object.keys(object), group, group ? rowDepth : fieldDepth))
    return group && this.printHeader(values.length, group, true)
  }

  private openList(items: Value[], depth: number, group: Group | undefined): string {
    const header = this.printHeader(items.length, group)
    if (group !== undefined || !items.every(isLeaf)) {
      this.frames.push(new Frame(items, undefined, group, depth))
      return header
    }
    let line = header
    for (let at = 0; at < items.length; at++) line += (at === 0 ? ' ' : this.delimiter) + this.printScalar(items[at])
    return line
  }

  private printGroup({ fields }: Group): string {
    let text = ''
    for (const { key, group } of fields) {
      text += (text ? this.delimiter : '{') + printKey(key) + (group ? this.printGroup(group) : '')
    }
    return `${text}}`
  }

  private printRow(record: ValueObject, { fields }: Group): string {
    let row = ''
    for (let at = 0; at < fields.length; at++) {
      const { key, group } = fields[at]
      const value = record[key]
      const cell = group === undefined ? this.printScalar(value as Scalar) : this.printRow(value as ValueObject, group)
      row = at === 0 ? cell : row + this.delimiter + cell
    }
    return row
  }

  private indent(depth: number): string {
    this.indents[depth] ??= ' '.repeat(depth * this.indentSize)
    return this.indents[depth]
  }
}

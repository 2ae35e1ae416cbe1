import type { Group } from '../../../syntax/group.js'
import { jsonQuote } from '../../../syntax/json-quote.js'
import { defaultExpansionLimit } from '../../../value/expansion.js'
import { getOwn, isScalar, type Scalar, type Value, type ValueObject } from '../../../value/value.js'
import { holdsName } from '../../names/name-syntax.js'
import { printCell, printFieldValue, printKey } from '../bare-text.js'
import { givesValue, printPattern } from '../pattern.js'
import { Shape, type ShapePreset } from '../shape.js'
import { type NamePlan, NameWriter } from './name-writer.js'

/** For the inside of a declaration, where no name is used, but what looks like one is quoted. */
export const NO_NAMES: NamePlan = { stems: [], values: [], groups: new Map(), spared: new Set() }

/**
 * Prints what stands within a line: headers, rows and inline values. One instance serves one document. A `key` is the
 * nearest one above a value.
 */
export class CellPrinter {
  private expanded = 0
  /** No more than the characters printed so far. */
  private printed = 0
  private readonly names: NameWriter | undefined

  constructor(plan?: NamePlan) {
    this.names = plan && new NameWriter(plan, (expansion) => this.afford(expansion))
  }

  /** The `~let` lines for the names that have been printed. */
  declarations(): string[] {
    const plain = new CellPrinter(NO_NAMES)
    const print = (value: Value): string =>
      isScalar(value) ? plain.printScalar(value, printFieldValue) : plain.printValue(value, Shape.PLAIN)
    return this.names?.declarations(print) ?? []
  }

  /** The name for a value that ends its line, if it has one. */
  printName(value: Value, key: string): string | undefined {
    return this.names?.forValue(value, key, true)
  }

  /** @param print How it is written in this place, unless it could be taken for a name. */
  printScalar(value: Scalar, print: (value: Scalar) => string): string {
    return this.names && typeof value === 'string' && holdsName(value) ? jsonQuote(value) : print(value)
  }

  printKey(key: string): string {
    return this.names && holdsName(key) ? jsonQuote(key) : printKey(key)
  }

  printGroup(group: Group): string {
    const name = this.names?.forGroup(() => new CellPrinter(NO_NAMES).printGroup(group))
    if (name !== undefined) return name
    // A loop, since a callback for each level would triple the depth of the call stack.
    const cells: string[] = []
    for (const { key, optional, map, group: inner } of group.fields)
      cells.push(
        this.printKey(key) + (optional ? '?' : '') + (map ? '[:]' : '') + (inner ? this.printGroup(inner) : ''),
      )
    const rest = group.presets.map(({ key, value, pattern }) => {
      const preset = pattern
        ? printPattern(this.names?.forPattern(pattern, key) ?? pattern)
        : this.printValue(value, Shape.PLAIN, key)
      return `${this.printKey(key)}=${preset}`
    })
    return `{${[...cells, ...rest].join(',')}}`
  }

  // Deep values recurse through these three, so each step that can stand apart does, and their frames stay small.
  printValue(value: Value, shape: Shape, key = ''): string {
    const cell = this.printUnnested(value, key)
    if (cell !== undefined) return cell
    return Array.isArray(value)
      ? `[${this.printItems(value, shape, key)}]`
      : `{${this.printRecord(value as ValueObject, shape)}}`
  }

  printItems(items: readonly Value[], shape: Shape, key: string): string {
    let text = ''
    for (let at = 0; at < items.length; at++) text += (at === 0 ? '' : ',') + this.printValue(items[at], shape, key)
    return text
  }

  printRecord(record: ValueObject, shape: Shape, rowKey?: string): string {
    const { cells } = shape
    let text = ''
    let covered = 0
    for (let at = 0; at < cells.length; at++) {
      const cell = cells[at]
      const value = cell.optional ? getOwn(record, cell.key) : record[cell.key]
      if (at > 0) text += ','
      if (value === undefined) continue
      text += this.printValue(value, cell.shape, cell.key)
      covered++
    }
    const named = this.namedKeys(record, shape, covered, rowKey)
    for (let at = 0; at < named.length; at++) {
      const key = named[at]
      text += at > 0 || cells.length > 0 ? `,${this.printKey(key)}=` : `${this.printKey(key)}=`
      text += this.printValue(record[key], shape.named, key)
    }
    return text
  }

  /** A scalar, or the name for any value. */
  private printUnnested(value: Value, key: string): string | undefined {
    const cell =
      this.names?.forValue(value, key, false) ?? (isScalar(value) ? this.printScalar(value, printCell) : undefined)
    if (cell !== undefined) this.printed += cell.length
    return cell
  }

  /** The keys that a record must name: overrides, and then those that the header lacks. */
  private namedKeys(
    record: ValueObject,
    { presets, slots }: Shape,
    inCells: number,
    rowKey: string | undefined,
  ): string[] {
    const keys = Object.keys(record)
    if (slots.size === 0) return keys
    const named: string[] = []
    for (const preset of presets) if (!this.supplies(preset, record, rowKey)) named.push(preset.key)
    if (keys.length > inCells + presets.length) for (const key of keys) if (!slots.has(key)) named.push(key)
    return named
  }

  /** Whether the header gives this record's value. */
  private supplies(preset: ShapePreset, record: ValueObject, rowKey: string | undefined): boolean {
    return (
      givesValue(preset, record, rowKey) &&
      this.afford(preset.expansion + (preset.pattern ? (record[preset.key] as string).length : 0))
    )
  }

  /** Stays within what a decoder will agree to expand by default. */
  private afford(expansion: number): boolean {
    if (this.expanded + expansion > defaultExpansionLimit(this.printed)) return false
    this.expanded += expansion
    return true
  }
}

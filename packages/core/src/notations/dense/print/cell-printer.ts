import type { Group } from '../../../syntax/group.js'
import { defaultExpansionLimit } from '../../../value/expansion.js'
import { getOwn, isScalar, type Value, type ValueObject } from '../../../value/value.js'
import { printCell, printKey } from '../bare-text.js'
import { givesValue, printPattern } from '../pattern.js'
import { Shape, type ShapePreset } from '../shape.js'

/** Prints what stands within a line: headers, rows and inline values. One instance serves one document. */
export class CellPrinter {
  private expanded = 0
  /** No more than the characters printed so far. */
  private printed = 0

  printGroup({ fields, presets }: Group): string {
    // A loop, since a callback for each level would triple the depth of the call stack.
    const cells: string[] = []
    for (const { key, optional, map, group } of fields)
      cells.push(printKey(key) + (optional ? '?' : '') + (map ? '[:]' : '') + (group ? this.printGroup(group) : ''))
    const rest = presets.map(({ key, value, pattern }) => {
      return `${printKey(key)}=${pattern ? printPattern(pattern) : this.printValue(value, Shape.PLAIN)}`
    })
    return `{${[...cells, ...rest].join(',')}}`
  }

  printValue(value: Value, shape: Shape): string {
    if (isScalar(value)) {
      const cell = printCell(value)
      this.printed += cell.length
      return cell
    }
    return Array.isArray(value) ? `[${this.printItems(value, shape)}]` : `{${this.printRecord(value, shape)}}`
  }

  printItems(items: readonly Value[], shape: Shape): string {
    let text = ''
    for (let at = 0; at < items.length; at++) text += (at === 0 ? '' : ',') + this.printValue(items[at], shape)
    return text
  }

  printRecord(record: ValueObject, shape: Shape): string {
    const { cells, presets } = shape
    let text = ''
    let covered = presets.length
    for (let at = 0; at < cells.length; at++) {
      const cell = cells[at]
      const value = cell.optional ? getOwn(record, cell.key) : record[cell.key]
      if (at > 0) text += ','
      if (value === undefined) continue
      text += this.printValue(value, cell.shape)
      covered++
    }
    let separator = cells.length > 0 ? ',' : ''
    for (const preset of presets) {
      if (this.supplies(preset, record)) continue
      text += `${separator}${printKey(preset.key)}=${this.printValue(record[preset.key], Shape.PLAIN)}`
      separator = ','
    }
    const keys = Object.keys(record)
    if (keys.length === covered) return text
    for (const key of keys) {
      if (covered > 0 && shape.slots.has(key)) continue
      text += `${separator}${printKey(key)}=${this.printValue(record[key], shape.named)}`
      separator = ','
    }
    return text
  }

  /** Whether the header gives this record's value, within what a decoder will agree to expand by default. */
  private supplies(preset: ShapePreset, record: ValueObject): boolean {
    if (!givesValue(preset, record)) return false
    const expanded = this.expanded + preset.expansion + (preset.pattern ? (record[preset.key] as string).length : 0)
    if (expanded > defaultExpansionLimit(this.printed)) return false
    this.expanded = expanded
    return true
  }
}

import type { Group } from '../../../syntax/group.js'
import { LineJoiner } from '../../../syntax/line-joiner.js'
import { END_MARKER } from '../../../syntax/markers.js'
import { isScalar, type Value, type ValueObject } from '../../../value/value.js'
import { printFieldValue, printItem, printKey } from '../bare-text.js'
import { DENSE_MARKER } from '../dense-notation.js'
import type { Layout } from '../plan/plan-layout.js'
import { Shape } from '../shape.js'
import { CellPrinter } from './cell-printer.js'

const STEP = '  '

export function printDocument(root: Value, layout: Layout): string {
  const printer = new BlockPrinter()
  const body =
    layout.form === 'table'
      ? printer.printTable(root, layout.group, '\n')
      : printer.printItem(root, layout, '\n', `\n${STEP}`)
  return `${DENSE_MARKER}\n${body}\n${END_MARKER}`
}

/** In these methods a `margin` is a line break and the indentation after it. */
class BlockPrinter {
  private readonly cells = new CellPrinter()

  /** A value with no key: the root, or what follows `- `. An object's fields and a list's items stand differently. */
  printItem(value: Value, layout: Layout, fieldMargin: string, itemMargin: string): string {
    if (isScalar(value)) return printItem(value)
    if (layout.form === 'inline') return this.cells.printValue(value, Shape.PLAIN)
    if (layout.form === 'block' && !Array.isArray(value)) return this.printFields(value, layout.children, fieldMargin)
    return this.printHeaded(value, layout, itemMargin)
  }

  printTable(value: Value, group: Group, margin: string): string {
    const shape = Shape.of(group)
    const keys = Array.isArray(value) ? undefined : Object.keys(value as ValueObject)
    const rows = (keys ? Object.values(value as ValueObject) : value) as ValueObject[]
    const lines = new LineJoiner(margin)
    lines.add(`[${rows.length}${keys ? ':' : ''}]${this.cells.printGroup(group)}:`)
    for (let at = 0; at < rows.length; at++) {
      const row = this.cells.printRecord(rows[at], shape)
      lines.add(keys ? `${printKey(keys[at])}: ${row}` : row)
    }
    return lines.join()
  }

  /** The first field goes where the caller stands; the others each get `margin`. */
  private printFields(object: ValueObject, layouts: Layout[], margin: string): string {
    const keys = Object.keys(object)
    let text = ''
    for (let at = 0; at < keys.length; at++) {
      text +=
        (at === 0 ? '' : margin) + printKey(keys[at]) + this.printAfterKey(object[keys[at]], layouts[at], margin + STEP)
    }
    return text
  }

  private printAfterKey(value: Value, layout: Layout, margin: string): string {
    if (isScalar(value)) return `: ${printFieldValue(value)}`
    if (layout.form === 'inline') return `: ${this.cells.printValue(value, Shape.PLAIN)}`
    if (layout.form === 'block' && !Array.isArray(value))
      return `:${margin}${this.printFields(value, layout.children, margin)}`
    return this.printHeaded(value, layout, margin)
  }

  /** The forms that start with `[N]`. */
  private printHeaded(value: Value, layout: Layout, margin: string): string {
    if (layout.form === 'table') return this.printTable(value, layout.group, margin)
    const items = value as Value[]
    let text = `[${items.length}]:`
    if (layout.form !== 'block') return `${text} ${this.cells.printItems(items, Shape.PLAIN)}`
    const inner = margin + STEP
    for (let at = 0; at < items.length; at++)
      text += `${margin}- ${this.printItem(items[at], layout.children[at], inner, inner)}`
    return text
  }
}

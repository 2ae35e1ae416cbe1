import type { Group } from '../../../syntax/group.js'
import { LineJoiner } from '../../../syntax/line-joiner.js'
import { END_MARKER } from '../../../syntax/markers.js'
import { isScalar, type Value, type ValueObject } from '../../../value/value.js'
import { printFieldValue, printItem } from '../bare-text.js'
import { DENSE_MARKER } from '../dense-notation.js'
import type { Layout } from '../plan/plan-layout.js'
import { Shape } from '../shape.js'
import { CellPrinter } from './cell-printer.js'
import type { NamePlan } from './name-writer.js'

const STEP = '  '

export function printDocument(root: Value, layout: Layout, names?: NamePlan): string {
  const cells = new CellPrinter(names)
  const printer = new BlockPrinter(cells)
  const body =
    layout.form === 'table'
      ? printer.printTable(root, layout.group, '\n')
      : printer.printItem(root, layout, '\n', `\n${STEP}`, '')
  const head = names ? [DENSE_MARKER, ...cells.declarations()].join('\n') : DENSE_MARKER
  return `${head}\n${body}\n${END_MARKER}`
}

/** In these methods a `margin` is a line break and the indentation after it. */
class BlockPrinter {
  constructor(private readonly cells: CellPrinter) {}

  /** A value with no key: the root, or what follows `- `. An object's fields and a list's items stand differently. */
  printItem(value: Value, layout: Layout, fieldMargin: string, itemMargin: string, key: string): string {
    const name = this.cells.printName(value, key)
    if (name !== undefined) return name
    if (isScalar(value)) return this.cells.printScalar(value, printItem)
    if (layout.form === 'inline') return this.cells.printValue(value, Shape.PLAIN, key)
    if (layout.form === 'block' && !Array.isArray(value)) return this.printFields(value, layout.children, fieldMargin)
    return this.printHeaded(value, layout, itemMargin, key)
  }

  printTable(value: Value, group: Group, margin: string): string {
    const shape = Shape.of(group)
    const keys = Array.isArray(value) ? undefined : Object.keys(value as ValueObject)
    const rows = (keys ? Object.values(value as ValueObject) : value) as ValueObject[]
    const lines = new LineJoiner(margin)
    lines.add(`[${rows.length}${keys ? ':' : ''}]${this.cells.printGroup(group)}:`)
    for (let at = 0; at < rows.length; at++) {
      const row = this.cells.printRecord(rows[at], shape, keys?.[at])
      lines.add(keys ? `${this.cells.printKey(keys[at])}: ${row}` : row)
    }
    return lines.join()
  }

  /** The first field goes where the caller stands; the others each get `margin`. */
  private printFields(object: ValueObject, layouts: Layout[], margin: string): string {
    const keys = Object.keys(object)
    let text = ''
    for (let at = 0; at < keys.length; at++) {
      text +=
        (at === 0 ? '' : margin) +
        this.cells.printKey(keys[at]) +
        this.printAfterKey(object[keys[at]], layouts[at], margin + STEP, keys[at])
    }
    return text
  }

  private printAfterKey(value: Value, layout: Layout, margin: string, key: string): string {
    const name = this.cells.printName(value, key)
    if (name !== undefined) return `: ${name}`
    if (isScalar(value)) return `: ${this.cells.printScalar(value, printFieldValue)}`
    if (layout.form === 'inline') return `: ${this.cells.printValue(value, Shape.PLAIN, key)}`
    if (layout.form === 'block' && !Array.isArray(value))
      return `:${margin}${this.printFields(value, layout.children, margin)}`
    return this.printHeaded(value, layout, margin, key)
  }

  /** The forms that start with `[N]`. */
  private printHeaded(value: Value, layout: Layout, margin: string, key: string): string {
    if (layout.form === 'table') return this.printTable(value, layout.group, margin)
    const items = value as Value[]
    let text = `[${items.length}]:`
    if (layout.form !== 'block') return `${text} ${this.cells.printItems(items, Shape.PLAIN, key)}`
    const inner = margin + STEP
    for (let at = 0; at < items.length; at++)
      text += `${margin}- ${this.printItem(items[at], layout.children[at], inner, inner, key)}`
    return text
  }
}

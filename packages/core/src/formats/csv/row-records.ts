import { setOwn, type Value, type ValueObject } from '../../value/value.js'
import type { ColumnKind } from './column-type.js'
import type { Row } from './read-rows.js'

export interface Column {
  name: string
  kind: ColumnKind
  /** Which of a row's cells is its. */
  at: number
}

export function recordOf(cells: string[], columns: Column[]): ValueObject {
  const record: ValueObject = {}
  for (const { name, kind, at } of columns) if (at < cells.length) setOwn(record, name, cellValue(cells[at], kind))
  return record
}

/** In a column of numbers or booleans, an empty cell is `null`. */
function cellValue(cell: string, kind: ColumnKind): Value {
  if (kind === 'text') return cell
  if (cell === '') return null
  return kind === 'boolean' ? cell === 'true' : kind === 'number' ? +cell : +cell.replace(',', '.')
}

const NEEDS_ESCAPE = /[\0-\x1f"\\\ud800-\udfff]/

/**
 * Returns what prints rows as their records' lines of JSON, without making the records. A column has a type only if
 * its cells print back as they stand, so numbers and booleans are JSON already.
 */
export function jsonLinesPrinter(columns: Column[]): (rows: Row[]) => string {
  // An object puts a key such as "2024" first, and so must we.
  const ordered = Object.values(Object.fromEntries(columns.map((column) => [column.name, column])))
  const quotes = ordered.map(({ kind }) => (kind === 'text' ? '"' : ''))
  // All that stands between two cells is one string, since joining the pieces is the largest cost.
  const leads = ordered.map(({ name }, index) => {
    return `${index === 0 ? '{' : `${quotes[index - 1]},`}${JSON.stringify(name)}:${quotes[index]}`
  })
  const end = `${quotes.at(-1)}}\n`
  return (rows) => {
    let text = ''
    for (const { cells } of rows) {
      if (cells.length < columns.length || columns.length === 0) {
        text += `${JSON.stringify(recordOf(cells, columns))}\n`
        continue
      }
      for (let index = 0; index < ordered.length; index++) {
        const { kind, at } = ordered[index]
        text += leads[index] + withinJson(cells[at], kind)
      }
      text += end
    }
    return text
  }
}

/** A cell as JSON spells it, without a string's quotes. */
function withinJson(cell: string, kind: ColumnKind): string {
  if (kind === 'text') return NEEDS_ESCAPE.test(cell) ? JSON.stringify(cell).slice(1, -1) : cell
  if (cell === '') return 'null'
  return kind === 'comma number' ? cell.replace(',', '.') : cell
}

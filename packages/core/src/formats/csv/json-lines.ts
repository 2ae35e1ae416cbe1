import { type Column, cellValue, recordOf } from '../columns/typed-columns.js'
import { writeJson } from '../json/write-json.js'
import type { Row } from './read-rows.js'

const NEEDS_ESCAPE = /[\0-\x1f"\\\ud800-\udfff]/

/**
 * Returns what prints rows as their records' lines of JSON, without making the records. Plain numbers are JSON already.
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
        text += `${writeJson(recordOf(cells, columns))}\n`
        continue
      }
      for (let index = 0; index < ordered.length; index++) {
        text += leads[index] + withinJson(cells[ordered[index].at], ordered[index])
      }
      text += end
    }
    return text
  }
}

/** A cell as JSON spells it, without a string's quotes. */
function withinJson(cell: string, column: Column): string {
  if (column.kind === 'text') return NEEDS_ESCAPE.test(cell) ? JSON.stringify(cell).slice(1, -1) : cell
  if (cell === '') return 'null'
  return column.kind === 'number' ? cell : `${cellValue(cell, column)}`
}

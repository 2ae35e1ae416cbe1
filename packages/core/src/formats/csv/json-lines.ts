import { isDigit } from '../../syntax/char.js'
import { NUMBER } from '../../value/decimal.js'
import { type Column, cellValue, recordOf } from '../columns/typed-columns.js'
import { writeJson } from '../json/write-json.js'
import type { Row } from './read-rows.js'

const NEEDS_ESCAPE = /[\0-\x1f"\\\ud800-\udfff]/

/**
 * Returns what prints rows as their records' lines of JSON, without making the records. Plain numbers are JSON already.
 */
export function jsonLinesPrinter(columns: Column[]): (rows: Row[]) => string {
  // In the order of a record's keys.
  const keys = Object.keys(
    recordOf(
      columns.map(() => ''),
      columns,
    ),
  )
  const byName = new Map(columns.map((column) => [column.name, column]))
  const ordered = keys.map((key) => byName.get(key) as Column)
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
  if (column.kind === 'text')
    return NEEDS_ESCAPE.test(cell) ? JSON.stringify(cellValue(cell, column)).slice(1, -1) : cell
  return isJsonAlready(cell, column) ? cell : writeJson(cellValue(cell, column))
}

function isJsonAlready(cell: string, { kind, numbers }: Column): boolean {
  if (kind === 'number') return isDigit(cell.charCodeAt(cell.length - 1))
  return kind === 'boolean'
    ? cell === 'true' || cell === 'false'
    : kind === '.' && numbers !== 'safe' && NUMBER.test(cell)
}

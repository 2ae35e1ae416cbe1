import { printable } from '../failure/caret-excerpt.js'

/** Aligned columns for a terminal. A column whose cells start with digits is set to the right. */
export function textTable(rows: string[][]): string {
  const cells = rows.map((row) => row.map(printable))
  const columns = cells[0].map((_, at) => ({
    width: cells.reduce((widest, row) => Math.max(widest, row[at].length), 0),
    numeric: at > 0 && cells.slice(1).every((row) => /^(?:[-+\d]|$)/.test(row[at])),
  }))
  const pad = (cell: string, at: number): string =>
    columns[at].numeric ? cell.padStart(columns[at].width) : cell.padEnd(columns[at].width)
  return cells.map((row) => row.map(pad).join('  ').trimEnd()).join('\n')
}

import { Char } from '../../syntax/char.js'
import { readAmount } from '../columns/amounts.js'
import type { Row } from './read-rows.js'

const MOST_TITLE_ROWS = 10
const NUMERIC = /^[-+]?[\d.,]+$/
const YEAR = /^(?:19|20)\d\d$/

const isNamed = (cell: string): boolean => cell !== '' && !NUMERIC.test(cell)
const widthOf = ({ cells }: Row): number => cells.findLastIndex((cell) => cell !== '') + 1

/** The index of the header, below any titles or a summary. */
export const findHeader = (rows: Row[]): number => belowSummary(rows) || belowTitles(rows)

/** Titles fill only their first cell. The row after them is the header if it looks like one; otherwise the first is. */
function belowTitles(rows: Row[]): number {
  const start = rows.findIndex((row) => widthOf(row) > 1)
  if (start <= 0 || start > MOST_TITLE_ROWS) return 0
  if (/^sep=.?$/.test(rows[0].cells[0]) && start === 1) return 1
  const { cells, line } = rows[start]
  const [above, below] = [rows[start - 1], rows.slice(start + 1)]
  const hasNumbersBelow = cells.some(
    (_, at) => below.length > 0 && below.every((row) => NUMERIC.test(row.cells[at] ?? '')),
  )
  // One word directly above rows of words may well be the header itself.
  const looksLikeTitle = above.line < line - 1 || start > 1 || /\s/.test(above.cells[0].trim()) || hasNumbersBelow
  const setApart = looksLikeTitle && (above.cells.length === 1 || above.line < line - 1 || cells.length > 2)
  const wideBelow = below.filter((row) => row.cells.length > 1).length
  return setApart && cells.filter(isNamed).length * 2 > cells.length && wideBelow * 2 > below.length ? start : 0
}

/** A summary is narrower than its table, whose header has only names, and stands above numbers or dates. */
function belowSummary(rows: Row[]): number {
  const widest = Math.max(...rows.map(widthOf))
  const start = rows.findIndex((row) => widthOf(row) === widest)
  const [header, next] = [rows[start], rows[start + 1]]
  if (start <= 0 || start > MOST_TITLE_ROWS || next === undefined) return 0
  // A row that only has empty cells at its end may be a header with gaps, unless a blank line sets it apart.
  const isApart = rows[start - 1].line < header.line - 1 || rows[start - 1].cells.length < widest
  const hasNames = header.cells.slice(0, widest).every((cell) => isNamed(cell) && sortOf(cell) === undefined)
  return isApart && hasNames && next.cells.some((cell) => sortOf(cell) !== undefined) ? start : 0
}

/** What a cell plainly is, other than a name. */
function sortOf(cell: string): 'date' | 'address' | 'amount' | 'integer' | undefined {
  if (/^\d{1,4}([-/.])\d\d?\1\d{1,4}(?:$|[ T]\d)/.test(cell)) return 'date'
  if (/^[^\s@]+@\S+\.\w+$|^https?:\/\//.test(cell)) return 'address'
  if (/^\d+$/.test(cell)) return 'integer'
  return readAmount(cell, '.') || readAmount(cell, ',') ? 'amount' : undefined
}

/** A cell of the first row that shows it to be a record like those below it. Years and codes may well be names. */
export function cellOfRecord([first, ...below]: Row[]): string | undefined {
  const cells = first?.cells ?? []
  const isNumber = (cell = ''): boolean => ['amount', 'integer'].includes(`${sortOf(cell)}`)
  const isCapitalised = (cell = ''): boolean => /^\p{Lu}\p{Ll}/u.test(cell)
  const others = below.filter((row) => row.raw !== first.raw)
  const hasWordOfRecord = cells.some(
    (cell, at) =>
      sortOf(cell) === undefined &&
      (others.some((row) => cell !== '' && row.cells[at] === cell) ||
        (isCapitalised(cell) && cells.filter(isNumber).length === 1 && isCapitalised(others[0]?.cells[at]))),
  )
  return cells.find((cell, at) => {
    const [sort, under] = [sortOf(cell), others[0]?.cells[at]]
    if (sort === 'date' || sort === 'address') return under === undefined ? at === 0 : sortOf(under) === sort
    if (sort === 'amount') return isNumber(under) && !cell.endsWith('%')
    const countsOn = at === 0 && Number(under) === Number(cell) + 1 && cells.some(isNamed)
    return sort === 'integer' && isNumber(under) && (countsOn || (hasWordOfRecord && !YEAR.test(cell)))
  })
}

const TOTAL = /\b(?:totals?|balance|sum|saldo|summe)\b/i

/** Whether a row at the end is a total or a note, and neither a record nor one that was cut short. */
export function isFooter({ cells, line }: Row, last: Row | undefined, width: number): boolean {
  const [cell] = cells
  const isShort = cells.length < width
  if (last === undefined || width < 2 || !(isShort || cell.charCodeAt(0) > Char.Nine)) return false
  if (!isShort) return TOTAL.test(cell) && sortOf(last.cells[0]) !== undefined
  const isApart = line > last.line + last.raw.split('\n').length
  return /\p{L}{3}/u.test(cell) && (isApart || sortOf(last.cells[0]) !== undefined || TOTAL.test(cell))
}

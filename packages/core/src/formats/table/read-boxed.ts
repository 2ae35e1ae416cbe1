import type { TextRow } from '../columns/typed-columns.js'
import { doubtAbout } from './doubt.js'
import { MEASURES, type Measure, onScreen, type TableLine } from './words.js'

export const BAR = /[|│┃║]/
const BARS = new RegExp(BAR, 'g')

/** A line of dashes, perhaps with corners and crossings. */
export const isRule = (text: string): boolean =>
  /^[-=+|:\s─-╿]*$/.test(text) && /[-=─━═]{3}|^[-=+─-╿]+$/.test(text.trim())

/** The header and the rows of a table with bars between its cells. `lines` has its rules too. */
export function readBoxed(lines: TableLine[]): TextRow[] {
  const header = lines.find(({ text }) => !isRule(text)) as TableLine
  const isFramed = BAR.test(header.text.trim()[0])
  const count = header.text.split(BAR).length
  // Where a rule stands between any two rows, all the lines between two rules are one row.
  const sections: TextRow[][] = [[]]
  for (const each of lines) {
    if (isRule(each.text)) sections.push([])
    else
      sections[sections.length - 1].push({
        cells: splitLike(header, each, count).slice(isFramed ? 1 : 0, isFramed ? -1 : undefined),
        line: each.line,
      })
  }
  const filled = sections.filter((rows) => rows.length > 0)
  const isWrapped = ({ cells }: TextRow): boolean => cells.some((cell) => cell.trim() === '')
  const hasRuledRows = filled.length > 2 && filled.every((rows) => rows.slice(1).every(isWrapped))
  const rows = hasRuledRows
    ? filled
    : joinContinued(filled.flat(), isFramed ? undefined : lines.find(({ text }) => isRule(text))?.text)
  return rows.map((parts) => ({
    line: parts[0].line,
    cells: parts[0].cells.map((_, at) =>
      parts
        .map(({ cells }) => cells[at].trim())
        .join('\n')
        .trim(),
    ),
  }))
}

/** A cell may hold a bar of its own, which is told from the others by where it stands. */
function splitLike(header: TableLine, row: TableLine, count: number): string[] {
  const cells = row.text.split(BAR)
  if (cells.length === count) return cells
  for (const measure of cells.length > count ? MEASURES : []) {
    const columns = new Set(barsOf(header.text, measure).map(({ column }) => column))
    const cuts = barsOf(row.text, measure).filter(({ column }) => columns.has(column))
    if (cuts.length === count - 1)
      return [{ at: -1 }, ...cuts].map(({ at }, index) => row.text.slice(at + 1, cuts[index]?.at))
  }
  throw doubtAbout(row, `The bars of this row make ${cells.length} cells, and those of the header ${count}`)
}

function barsOf(text: string, measure: Measure): { at: number; column: number }[] {
  let [column, last] = [0, 0]
  return Array.from(text.matchAll(BARS), ({ index: at }) => {
    column += measure(text.slice(last, at))
    last = at
    return { at, column }
  })
}

/**
 * In a table without a frame, a `+` in the last place of a column says that the cell goes on below. Otherwise that
 * place is padding.
 */
function joinContinued(lines: TextRow[], rule = ''): TextRow[][] {
  const widths = rule.split(/[+┼]/).map(({ length }) => length)
  const rows: TextRow[][] = []
  let isOpen = false
  for (const { cells, line } of lines) {
    const goesOn = cells.map((cell, at) => cell.endsWith('+') && onScreen(cell) === widths[at])
    if (!isOpen) rows.push([])
    rows[rows.length - 1].push({ line, cells: cells.map((cell, at) => (goesOn[at] ? cell.slice(0, -1) : cell)) })
    isOpen = goesOn.includes(true)
  }
  return rows
}

import { SNIFFED_CHARACTERS } from '../detect/sample.js'
import { findHeader } from './find-header.js'
import { quoted, type Row, readRows } from './read-rows.js'

export interface Dialect {
  delimiter: string
  /** The rows above the header: a title, a date, Excel's `sep=;`. */
  preamble: Row[]
  header: Row | undefined
  /** The share of sampled rows, from the header on, that are as wide as the header; 0 for a single column. */
  regularity: number
  /** The sampled rows, from the header on. */
  rows: Row[]
}

const SNIFFED_ROWS = 60

/** Picks the delimiter that gives `head`, the start of a file, the most regular table. Earlier candidates win ties. */
export function sniffTable(head: string, candidates: readonly string[]): Dialect {
  const declared = /^\ufeff?"?sep=(.)"?\r?\n/.exec(head)?.[1]
  const dialects = (declared ? [declared] : candidates).map((delimiter) => tryDelimiter(head, delimiter))
  const width = (dialect: Dialect): number => dialect.header?.cells.length ?? 0
  // "1,5;2,5" under "a;b" is regular by commas too, but only if its header is taken for a title.
  const ranked = dialects.toSorted(
    (a, b) =>
      Number(splitsQuotes(a)) - Number(splitsQuotes(b)) ||
      Math.sign(Math.round((b.regularity - a.regularity) * 2)) ||
      a.preamble.length - b.preamble.length ||
      width(b) - width(a),
  )
  return ranked[0]
}

/** Whether the delimiter cuts through the header's quoted names, as `|` does in `id,"a|b|c"`. */
function splitsQuotes({ header }: Dialect): boolean {
  return header?.cells.some((cell) => cell.includes('"') && !header.raw.includes(quoted(cell))) ?? false
}

function tryDelimiter(head: string, delimiter: string): Dialect {
  const rows: Row[] = []
  for (const row of readRows(head.slice(0, SNIFFED_CHARACTERS), { delimiter, quotes: 'lenient' }))
    if (rows.push(row) > SNIFFED_ROWS) break
  if (rows.length > 2 && head.length >= SNIFFED_CHARACTERS) rows.pop()
  const start = findHeader(rows)
  const header: Row | undefined = rows[start]
  const table = rows.slice(start)
  const width = header?.cells.length ?? 0
  const regularity = width > 1 ? table.filter((row) => row.cells.length === width).length / table.length : 0
  return { delimiter, preamble: rows.slice(0, start), header, regularity, rows: table }
}

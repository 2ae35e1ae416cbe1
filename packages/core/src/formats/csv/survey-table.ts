import { attempt, outcomeOf } from '../../errors/attempt.js'
import { plural, quoteInput, withCommas } from '../../errors/quote-input.js'
import { ToonsmithError } from '../../errors/toonsmith-error.js'
import { type ColumnType, EMPTY_TEXT } from '../columns/column-type.js'
import { columnType, uniqueNames } from '../columns/typed-columns.js'
import type { ReadOptions, TextSource } from '../options.js'
import { isFooter } from './find-header.js'
import { unguarded } from './formula-guard.js'
import type { Row, RowSyntax } from './read-rows.js'
import { readRowBatches } from './read-rows.js'

/** A text's table: how its rows are written, and what stands above them. */
interface Table {
  text: TextSource
  syntax: RowSyntax
  titleRows: number
  /** The names of the columns, if it has no header. */
  given?: string[]
  /** Whether a space follows each delimiter. */
  spaced: boolean
  options: ReadOptions
}

/** What one pass over a table finds. */
interface Survey {
  table: Table
  header: string[]
  types: ColumnType[]
  doubts: string[]
}

const MOST_FOOTER_ROWS = 5

/** The rows below the header and above any footer, in batches. */
export function* dataRows(
  table: Table,
  onHeader?: (header: Row) => void,
  onFooter?: (row: Row) => void,
): Iterable<Row[]> {
  const { text, syntax, titleRows, given, options } = table
  const { strict = true } = options
  let above = titleRows + (given ? 0 : 1)
  let header: Row = { cells: given ?? [], line: 0, raw: '' }
  let last: Row | undefined
  // Totals and notes wait here, until the end shows that no record follows them.
  const footer: Row[] = []
  const recordsIn = (rows: Row[]): Row[] => {
    const records: Row[] = []
    const width = header.cells.length
    const take = (row: Row): void => {
      row.cells = checkWidth(row, width, syntax.delimiter, strict)
      if (row.raw.includes('""') && header.raw[0] !== '"' && syntax.quotes !== 'none')
        markEmptyTexts(row, syntax.delimiter)
      records.push(row)
      last = row
    }
    for (const row of rows) {
      const followsFooter = footer.length > 0 && row.cells.length < width
      if (strict && footer.length < MOST_FOOTER_ROWS && (followsFooter || isFooter(row, last, width))) footer.push(row)
      else {
        if (footer.length > 0) footer.splice(0).forEach(take)
        take(row)
      }
    }
    return records
  }
  if (given) onHeader?.(header)
  for (const rows of readRowBatches(text(), syntax)) {
    for (const row of rows) tidy(row, table)
    for (const row of rows.splice(0, above)) {
      if (--above > 0 || given) continue
      header = row
      onHeader?.(row)
    }
    yield recordsIn(rows)
  }
  for (const row of footer) onFooter?.(row)
}

function tidy(row: Row, { spaced, options }: Table): void {
  if (spaced) row.cells = row.cells.map((cell, at) => (at > 0 ? cell.replace(/^ /, '') : cell))
  if (options.formulaGuard !== false && row.raw.includes("'")) row.cells = row.cells.map(unguarded)
}

/** A row of nothing but `""` is how a row of empty cells is told from a blank line. */
function markEmptyTexts({ cells, raw }: Row, delimiter: string): void {
  const written = raw.replace(/"[^"]*(?:""[^"]*)*"/g, (cell) => (cell === '""' ? cell : '_')).split(delimiter)
  if (written.length === cells.length && cells.some((cell) => cell !== ''))
    for (const [at, cell] of written.entries()) if (cell === '""') cells[at] = EMPTY_TEXT
}

/** Spreadsheets quote the cells of TSV, but TSV itself has no quoting, and most programs write a quote as it is. */
export function surveyWithBestQuotes(table: Table): Survey {
  const asQuoted = outcomeOf(() => survey(table))
  if (!(asQuoted instanceof ToonsmithError)) return asQuoted
  const unquoted: Table = { ...table, syntax: { ...table.syntax, quotes: 'none' } }
  const asPlain = table.syntax.delimiter === '\t' ? attempt(() => survey(unquoted)) : undefined
  if (asPlain === undefined) throw asQuoted
  return asPlain
}

function survey(table: Table): Survey {
  const { delimiter } = table.syntax
  let types: ColumnType[] = []
  let isFirst = true
  const doubts: string[] = []
  let header: Row | undefined
  let merged: number | undefined
  const empty: number[] = []
  const onEmpty = (line: number): void => void empty.push(line)
  const onHeader = (row: Row): void => {
    header = row
    types = uniqueNames(row.cells).map((name) =>
      columnType(name, table.options, delimiter === ';' || delimiter === '\t'),
    )
  }
  const onFooter = ({ line, cells }: Row): void =>
    void doubts.push(
      `Line ${line}: the row ${quoteInput(cells.join(delimiter))} is a total or a note below the records. It was left out.`,
    )
  const see = ({ cells, line, raw }: Row): void => {
    if (isFirst && mayBeRealHeader(cells, header as Row)) {
      doubts.push(
        'The header has gaps and the row below it has only words. If that row is the real header, remove the one above.',
      )
    }
    if (delimiter === '\t' && mayBeSeveralRows(raw, cells.length)) merged ??= line
    isFirst = false
    for (let at = 0; at < cells.length; at++) types[at].see(cells[at], line)
  }
  for (const rows of dataRows({ ...table, syntax: { ...table.syntax, onEmpty } }, onHeader, onFooter)) rows.forEach(see)
  const skipped = empty.filter((line) => line > (header?.line ?? 0))
  if (skipped.length > 0) {
    doubts.push(
      `Line ${skipped[0]}: a row has only empty cells. Such rows were left out, ${withCommas(skipped.length)} in all.`,
    )
  }
  if (merged !== undefined) {
    doubts.push(`Line ${merged}: a quoted cell spans lines that could also be rows. They were read as one row.`)
  }
  return { table, header: header?.cells ?? [], types, doubts }
}

function mayBeRealHeader(cells: string[], header: Row): boolean {
  return cells.some((_, at) => at > 0 && header.cells[at] === '') && cells.every((cell) => /^\p{L}/u.test(cell))
}

function mayBeSeveralRows(raw: string, width: number): boolean {
  return raw.includes('\n') && raw.split('\n').every((line) => line.split('\t').length === width)
}

function checkWidth({ cells, line }: Row, width: number, delimiter: string, strict: boolean): string[] {
  if (cells.length === width || (cells.length < width && !strict)) return cells
  if (cells.length > width && cells.slice(width).every((cell) => cell === '')) return cells.slice(0, width)
  throw new ToonsmithError({
    code: 'WIDTH_MISMATCH',
    line,
    problem: `The row ${quoteInput(cells.join(delimiter))} has ${plural(cells.length, 'cell')}`,
    expected: `${plural(width, 'cell')}, as in the header, separated by ${quoteInput(delimiter)}`,
    hint:
      cells.length > width
        ? 'Quote a cell that holds the delimiter ("1,5"), or remove any title lines above the header.'
        : 'Remove a note or total that is not a record. With strict off (--no-strict), missing cells are absent.',
  })
}

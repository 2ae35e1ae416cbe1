import { badOption } from '../../errors/bad-option.js'
import { quoteInput } from '../../errors/quote-input.js'
import { ToonsmithError } from '../../errors/toonsmith-error.js'
import type { ValueObject } from '../../value/value.js'
import { recordOf, settleColumns } from '../columns/typed-columns.js'
import { SNIFFED_CHARACTERS } from '../detect/sample.js'
import type { Shortcuts } from '../format.js'
import type { ListSource, ReadOptions, TextSource, Warning } from '../options.js'
import { headOf } from '../text-window.js'
import { cellOfRecord } from './find-header.js'
import { jsonLinesPrinter } from './json-lines.js'
import { withLineFeeds } from './read-rows.js'
import { type Dialect, sniffTable } from './sniff-table.js'
import { dataRows, surveyWithBestQuotes } from './survey-table.js'

const CSV_DELIMITERS = [',', ';', '\t', '|']

/** Reads the text once to learn its columns' types, and returns a source of its records. */
export function readCsv(source: TextSource, tabs: boolean, options: ReadOptions): ListSource<ValueObject> {
  const text = withLineFeeds(source)
  const head = headOf(text(), SNIFFED_CHARACTERS)
  // Only a "TSV" with no tab at all is taken to be misnamed.
  const forTabs = head.includes('\t') ? ['\t'] : ['\t', ';', ',']
  const dialect = chooseDialect(head, options.delimiter ? [options.delimiter] : tabs ? forTabs : CSV_DELIMITERS)
  const { delimiter, preamble } = dialect
  const given = namesGiven(dialect, options)
  const { table, header, types, doubts } = surveyWithBestQuotes({
    text,
    syntax: { delimiter, quotes: 'strict' },
    titleRows: preamble.length,
    given,
    spaced: isSpaced(dialect),
    options,
  })
  const titles = preamble
    .filter(({ cells }) => !cells[0].startsWith('sep='))
    .map(
      ({ line, cells }) =>
        `Line ${line}: the title row ${quoteInput(cells[0])} stands above the header. It was left out.`,
    )
  for (const message of [...titles, ...doubts]) options.onWarning?.({ code: 'AMBIGUOUS_FORMAT', message })

  // A doubt about the rows may well be why a column is text.
  const onWarning = (warning: Warning): void =>
    warning.code === 'KEPT_AS_TEXT' && doubts.length > 0 ? undefined : options.onWarning?.(warning)
  // A spreadsheet often saves a few unnamed, empty columns after the last real one.
  const width = types.findLastIndex((type, at) => type.filled || header[at] !== '') + 1
  const columns = settleColumns(types.slice(0, width), { ...options, onWarning }, delimiter === ';')

  function* records(): Iterable<ValueObject> {
    for (const rows of dataRows(table)) for (const { cells } of rows) yield recordOf(cells, columns)
  }
  function* jsonLines(): Iterable<string> {
    const print = jsonLinesPrinter(columns)
    for (const rows of dataRows(table)) if (rows.length > 0) yield print(rows)
  }
  return Object.assign(records, { jsonLines } satisfies Shortcuts)
}

/** The names of the columns, if the text has no header. */
function namesGiven({ rows }: Dialect, { columns, strict = true }: ReadOptions): string[] | undefined {
  const [first] = rows
  if (columns !== undefined && !Array.isArray(columns))
    throw badOption('columns', columns, 'a list of names', "columns: ['date', 'amount']")
  if (columns !== undefined) return `${columns}` === `${first?.cells}` ? undefined : [...columns]
  const cell = strict ? cellOfRecord(rows) : undefined
  if (cell === undefined) return undefined
  throw new ToonsmithError({
    code: 'AMBIGUOUS_FORMAT',
    line: first.line,
    problem: `The first row has ${quoteInput(cell)}, like the records below it, so it seems to be no header`,
    expected: 'a first row that names the columns',
    hint: `Name them: --columns ${first.cells.map((_, at) => `c${at + 1}`).join()}. If it is the header, add --no-strict.`,
  })
}

function chooseDialect(head: string, candidates: string[]): Dialect {
  const dialect = sniffTable(head, candidates)
  if (dialect.regularity === 0) return sniffTable(head, candidates.slice(0, 1))
  // In `a, "b, c"` the quote follows a space, so the space must be part of the delimiter for the quote to count.
  const spaced = `${dialect.delimiter} `
  return isSpaced(dialect) && head.includes(`${spaced}"`) ? sniffTable(head, [spaced]) : dialect
}

/** Whether the header was typed with a space after each delimiter. A space inside quotes is part of the name. */
function isSpaced({ header, delimiter }: Dialect): boolean {
  if (header === undefined || header.cells.length < 2 || header.raw.includes(`${delimiter}" `)) return false
  return header.cells.every((name, at) => /^ \S/.test(name) === at > 0)
}

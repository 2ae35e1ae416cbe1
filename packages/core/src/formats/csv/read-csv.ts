import { quoteInput } from '../../errors/quote-input.js'
import type { ValueObject } from '../../value/value.js'
import { SNIFFED_CHARACTERS } from '../detect/sample.js'
import type { Shortcuts } from '../format.js'
import type { ListSource, ReadOptions, TextSource, Warning } from '../options.js'
import { headOf } from '../text-window.js'
import type { ColumnType } from './column-type.js'
import { withLineFeeds } from './read-rows.js'
import { jsonLinesPrinter, recordOf } from './row-records.js'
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
  const { table, header, types, doubts } = surveyWithBestQuotes({
    text,
    syntax: { delimiter, quotes: 'strict' },
    titleRows: preamble.length,
    spaced: isSpaced(dialect),
    strict: options.strict ?? true,
  })
  const titles = preamble
    .filter(({ cells }) => !cells[0].startsWith('sep='))
    .map(
      ({ line, cells }) =>
        `Line ${line}: the title row ${quoteInput(cells[0])} stands above the header. It was left out.`,
    )
  for (const message of [...titles, ...doubts]) options.onWarning?.({ code: 'AMBIGUOUS_FORMAT', message })

  const decimalCommas = delimiter === ';' && types.some((type) => type.hasDecimalCommas)
  const names = uniqueNames(header)
  for (const [at, type] of types.entries()) {
    const warning = whyText(names[at], type, decimalCommas)
    // A doubt about the rows may well be why a column is text.
    if (warning && (warning.code !== 'KEPT_AS_TEXT' || doubts.length === 0)) options.onWarning?.(warning)
  }
  // A spreadsheet often saves a few unnamed, empty columns after the last real one.
  const width = types.findLastIndex((type, at) => type.filled || header[at] !== '') + 1
  const columns = types.slice(0, width).map((type, at) => ({ name: names[at], kind: type.kind(decimalCommas), at }))

  function* records(): Iterable<ValueObject> {
    for (const rows of dataRows(table)) for (const { cells } of rows) yield recordOf(cells, columns)
  }
  function* jsonLines(): Iterable<string> {
    const print = jsonLinesPrinter(columns)
    for (const rows of dataRows(table)) if (rows.length > 0) yield print(rows)
  }
  return Object.assign(records, { jsonLines } satisfies Shortcuts)
}

/** Tells of a column that looks like numbers and is not read as numbers. */
function whyText(name: string, type: ColumnType, decimalCommas: boolean): Warning | undefined {
  const stays = `The column ${quoteInput(name)} stays text`
  if (type.isDoubtful(decimalCommas)) {
    const message = `${stays}: its commas or points could mark decimals or thousands, so as numbers its values could change.`
    return { code: 'AMBIGUOUS_FORMAT', message }
  }
  if (type.spoiler === undefined) return undefined
  const { cell, line } = type.spoiler
  return {
    code: 'KEPT_AS_TEXT',
    line,
    message: `${stays}: ${quoteInput(cell)} on line ${line} would not read back the same as a number.`,
  }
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

/** An empty name becomes `column_3`, and a repeated one `tag_2`. */
function uniqueNames(header: string[]): string[] {
  const taken = new Set(header)
  const uses = new Map<string, number>()
  return header.map((given, at) => {
    const base = given || `column_${at + 1}`
    let use = (uses.get(base) ?? 0) + 1
    let name = use === 1 ? base : `${base}_${use}`
    while (name !== given && taken.has(name)) name = `${base}_${++use}`
    uses.set(base, use)
    taken.add(name)
    return name
  })
}

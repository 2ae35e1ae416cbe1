import { plural, quoteInput } from '../../errors/quote-input.js'
import { ToonsmithError } from '../../errors/toonsmith-error.js'
import { setOwn, type ValueObject } from '../../value/value.js'
import { SNIFFED_CHARACTERS } from '../detect/sample.js'
import type { ListSource, ReadOptions, TextSource } from '../options.js'
import { headOf } from '../text-window.js'
import { ColumnType } from './column-type.js'
import { type Row, readRows, withLineFeeds } from './read-rows.js'
import { type Dialect, sniffTable } from './sniff-table.js'

const CSV_DELIMITERS = [',', ';', '\t', '|']

/** Reads the text once to learn its columns' types, and returns a source of its records. */
export function readCsv(source: TextSource, tabs: boolean, options: ReadOptions): ListSource<ValueObject> {
  const candidates = options.delimiter ? [options.delimiter] : tabs ? ['\t', ';', ','] : CSV_DELIMITERS
  const {
    delimiter,
    preamble,
    header: sniffed,
  } = chooseDialect(headOf(withLineFeeds(source()), SNIFFED_CHARACTERS), candidates)
  const warn = (message: string): void => options.onWarning?.({ code: 'AMBIGUOUS_FORMAT', message })
  for (const { line, cells } of preamble) {
    if (!cells[0].startsWith('sep='))
      warn(`Line ${line}: the title row ${quoteInput(cells[0])} stands above the header. It was left out.`)
  }

  const spaced = isSpaced(sniffed?.cells ?? [])
  let header: string[] = []
  function* dataRows(): Iterable<string[]> {
    let index = -preamble.length
    for (const row of readRows(withLineFeeds(source()), delimiter)) {
      if (spaced) row.cells = row.cells.map((cell, at) => (at > 0 ? cell.replace(/^ /, '') : cell))
      if (index === 0) header = row.cells
      else if (index > 0) yield checkWidth(row, header.length, delimiter, options.strict ?? true)
      index++
    }
  }

  const types: ColumnType[] = []
  for (const cells of dataRows()) {
    if (
      types.length === 0 &&
      cells.some((_, at) => at > 0 && header[at] === '') &&
      cells.every((cell) => /^\p{L}/u.test(cell))
    ) {
      warn(
        'The header has gaps and the row below it has only words. If that row is the real header, remove the one above.',
      )
    }
    for (let at = 0; at < cells.length; at++) {
      types[at] ??= new ColumnType(delimiter === ';' || delimiter === '\t')
      types[at].see(cells[at])
    }
  }
  const decimalCommas = delimiter === ';' && types.some((type) => type.hasDecimalCommas)
  const names = uniqueNames(header)
  for (const [at, type] of types.entries()) {
    if (!type.isDoubtful(decimalCommas)) continue
    warn(
      `The column ${quoteInput(names[at])} stays text: its commas or points could mark decimals or thousands, so as numbers its values could change.`,
    )
  }
  const readers = types.map((type) => type.reader(decimalCommas))
  // A spreadsheet often saves a few unnamed, empty columns after the last real one.
  const width = types.findLastIndex((type, at) => type.filled || header[at] !== '') + 1

  return function* records() {
    for (const cells of dataRows()) {
      const record: ValueObject = {}
      for (let at = 0; at < width && at < cells.length; at++) setOwn(record, names[at], readers[at](cells[at]))
      yield record
    }
  }
}

function chooseDialect(head: string, candidates: string[]): Dialect {
  const dialect = sniffTable(head, candidates)
  if (dialect.regularity === 0) return sniffTable(head, candidates.slice(0, 1))
  // In `a, "b, c"` the quote follows a space, so the space must be part of the delimiter for the quote to count.
  const spaced = `${dialect.delimiter} `
  return isSpaced(dialect.header?.cells ?? []) && head.includes(`${spaced}"`) ? sniffTable(head, [spaced]) : dialect
}

/** Whether the header was typed with a space after each delimiter. */
function isSpaced(header: string[]): boolean {
  return header.length > 1 && header.every((name, at) => /^ \S/.test(name) === at > 0)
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

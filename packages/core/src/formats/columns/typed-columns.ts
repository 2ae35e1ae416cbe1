import { badOption, oneOf } from '../../errors/bad-option.js'
import { listNames, quoteInput } from '../../errors/quote-input.js'
import { ToonsmithError } from '../../errors/toonsmith-error.js'
import { type NumberPolicy, numberPolicy, readSpelledNumber } from '../../value/number-policy.js'
import { getOwn, setOwn, type Value, type ValueObject } from '../../value/value.js'
import type { ReadOptions } from '../options.js'
import { readAmount } from './amounts.js'
import { type ColumnKind, ColumnType } from './column-type.js'

/** What all formats with columns of text share: names, types, and the records that follow from them. */

export interface Column {
  name: string
  kind: ColumnKind
  /** Which of a row's cells is its. */
  at: number
  numbers: NumberPolicy
}

export interface TextRow {
  cells: string[]
  line: number
}

export function columnType(name: string, { types = {} }: ReadOptions, mayHaveDecimalCommas = false): ColumnType {
  if (typeof types !== 'object' || types === null)
    throw badOption('types', types, 'an object', "types: { zip: 'string' }")
  const given = getOwn<string>(types, name)
  return new ColumnType(
    name,
    mayHaveDecimalCommas,
    given === undefined ? given : oneOf('types', given, ['string', 'number', 'boolean']),
  )
}

/** Call once the types have seen every cell. It warns of columns that look like numbers and stay text. */
export function settleColumns(types: ColumnType[], options: ReadOptions, decimalCommas = false): Column[] {
  const names = types.map(({ name }) => name)
  const unknown = Object.keys(options.types ?? {}).find((name) => !names.includes(name))
  if (unknown !== undefined && names.length > 0) {
    throw new ToonsmithError({
      code: 'UNKNOWN_FIELD',
      problem: `A type is given for ${quoteInput(unknown)}, but there is no such column`,
      expected: `one of: ${listNames(names)}`,
      hint: `For example: --types ${quoteInput(`${names[0]}=string`)}`,
    })
  }
  const numbers = numberPolicy(options.numbers)
  return types.map((type, at) => {
    const warning = type.whyText(decimalCommas)
    if (warning) options.onWarning?.(warning)
    return { name: type.name, kind: type.kind(decimalCommas), at, numbers }
  })
}

/** The records of a table that is held whole. */
export function recordsOf(header: string[], rows: TextRow[], options: ReadOptions): ValueObject[] {
  const types = uniqueNames(header).map((name) => columnType(name, options))
  for (const { cells, line } of rows) for (const [at, cell] of cells.entries()) types[at].see(cell, line)
  const columns = settleColumns(types, options)
  return rows.map(({ cells }) => recordOf(cells, columns))
}

export function recordOf(cells: string[], columns: Column[]): ValueObject {
  const record: ValueObject = {}
  for (const column of columns)
    if (column.at < cells.length) setOwn(record, column.name, cellValue(cells[column.at], column))
  return record
}

/** In a column of numbers or booleans, an empty cell is `null`. */
export function cellValue(cell: string, { kind, numbers }: Column): Value {
  if (kind === 'text') return cell
  if (cell === '') return null
  if (kind === 'number') return +cell
  if (kind === 'boolean') return cell[0] === 't' || cell[0] === 'T'
  return readSpelledNumber(readAmount(cell, kind)?.token ?? cell, numbers)
}

/** An empty name becomes `column_3`, and a repeated one `tag_2`. */
export function uniqueNames(header: string[]): string[] {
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

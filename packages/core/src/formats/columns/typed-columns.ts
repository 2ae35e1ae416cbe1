import { badOption, oneOf } from '../../errors/bad-option.js'
import { listNames, quoteInput } from '../../errors/quote-input.js'
import { ToonsmithError } from '../../errors/toonsmith-error.js'
import { Char } from '../../syntax/char.js'
import { NUMBER } from '../../value/decimal.js'
import { keepsOrder, withKey } from '../../value/key-order.js'
import { type NumberPolicy, numberPolicy, readSpelledNumber } from '../../value/number-policy.js'
import { getOwn, type Value, type ValueObject } from '../../value/value.js'
import type { Field, ReadOptions } from '../options.js'
import { readAmount } from './amounts.js'
import { type ColumnKind, ColumnType, EMPTY_TEXT, type Habit, MISSING, type Verdict } from './column-type.js'

/** What all formats with columns of text share: names, types, and the records that follow from them. */

export interface Column {
  name: string
  kind: ColumnKind
  /** Which of a row's cells is its. */
  at: number
  numbers: NumberPolicy
  /** Whether the user gave its type. */
  isGiven: boolean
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
export function settleColumns(types: ColumnType[], options: ReadOptions, hasSemicolons = false): Column[] {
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
  const shown = hasSemicolons ? types.flatMap((type) => (type.given ? [] : (type.shownMark ?? []))) : []
  const habit: Habit = {
    mark: hasSemicolons && (shown.includes(',') || shown.length === 0) ? ',' : '.',
    isShown: shown.length > 0,
  }
  const verdicts = types.map((type) => type.verdict(habit))
  const fields = types.map((type, at) => fieldOf(type, verdicts[at], options))
  options.onFields?.(fields)
  return types.map((type, at) => {
    const { kind } = verdicts[at]
    const mayStay = options.keepsCells && !type.given && (kind !== ',' || options.keepsCells === 'commas')
    const stays = mayStay && (type.isRespelled || [...type.words].some((word) => !/^(?:true|false|)$/.test(word)))
    return { name: type.name, kind: stays ? 'text' : kind, at, numbers, isGiven: type.given !== undefined }
  })
}

function fieldOf(
  { name, given, words }: ColumnType,
  { kind, doubt }: Verdict,
  { onWarning, keepsCells }: ReadOptions,
): Field {
  const meanings = [...words].map((word) => [wordValue(word) ?? null, word] as const)
  const spellings = new Map(meanings.filter(([value]) => meanings.filter(([other]) => other === value).length === 1))
  if (doubt === undefined) return kind === 'text' ? { name, isText: !given } : { name, spellings }
  const { cell, line, reason } = doubt
  const why =
    reason === 'marks'
      ? 'has a comma or a point that could mark decimals or thousands'
      : 'would not read back the same as a number'
  const field = { name, doubt: `${quoteInput(cell)} on line ${line} ${why}` }
  const message = `The column ${quoteInput(name)} stays text: ${field.doubt}. To settle it: --types ${quoteInput(`${name}=number`)}.`
  if (kind === 'text' && !keepsCells)
    onWarning?.({ code: reason === 'marks' ? 'AMBIGUOUS_FORMAT' : 'KEPT_AS_TEXT', line, message })
  return field
}

/** What a cell that is no number stands for, in a column of numbers or booleans. */
function wordValue(cell: string): boolean | null | undefined {
  if (cell === '' || MISSING.has(cell)) return null
  return /^[tf]/i.test(cell) ? /^t/i.test(cell) : undefined
}

/** The records of a table that is held whole. */
export function recordsOf(header: string[], rows: TextRow[], options: ReadOptions): ValueObject[] {
  const types = uniqueNames(header).map((name) => columnType(name, options))
  for (const { cells, line } of rows) for (const [at, cell] of cells.entries()) types[at].see(cell, line)
  const columns = settleColumns(types, options)
  return rows.map(({ cells }) => recordOf(cells, columns))
}

export function recordOf(cells: string[], columns: Column[]): ValueObject {
  let record: ValueObject = {}
  for (const column of columns)
    if (column.at < cells.length)
      record = withKey(record, column.name, cellValue(cells[column.at], column), keepsOrder(column.numbers))
  return record
}

export function cellValue(cell: string, { kind, numbers, isGiven }: Column): Value {
  if (cell === EMPTY_TEXT) return isGiven && kind !== 'text' ? null : ''
  if (kind === 'text') return cell
  const word = cell.charCodeAt(0) <= Char.Nine && cell[0] !== '#' ? undefined : wordValue(cell)
  if (word !== undefined) return word
  if (kind === 'number' || kind === 'boolean') return +cell
  return readSpelledNumber(kind === '.' && NUMBER.test(cell) ? cell : (readAmount(cell, kind)?.token ?? cell), numbers)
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

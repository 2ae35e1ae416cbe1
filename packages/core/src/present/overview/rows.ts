import { withCommas } from '../../errors/quote-input.js'
import type { Counter } from '../../tokens/counter.js'
import { weigh } from '../../value/main-collection.js'
import { isObject, isScalar, type Value } from '../../value/value.js'
import type { Column } from './column.js'
import { showKey, showValue } from './show-value.js'
import { isEmpty } from './tally.js'
import { type Telling, tellingFields } from './telling-fields.js'

export interface Rows {
  lines: string[]
  /** How many of the records they are. */
  shown: number
  /** The fields that they show for every record. */
  columns: Column[]
}

/** The records of one list, and the fields that a row gives of each. */
interface Table {
  records: Column
  columns: Column[]
}

export const NO_ROWS: Rows = { lines: [], shown: 0, columns: [] }

const LONGEST_CELL = 100
const SHORTEST_CELL = 30
/** A list inside the records gets rows too, if it is this much of them. */
const LEAST_INNER_SHARE = 0.4
/** Rows of ids with no names, or of records with no id, are worth only a few tokens. */
const MOST_FOR_POOR_ROWS = 350
const SAMPLED = 3

/** What a row may have. */
interface Choice {
  roles: Exclude<keyof Telling, 'marks'>[]
  marks: number
  longest: number
  /** Whether it is only for the main records, without an inner list. */
  isAlone?: boolean
}

const ROLES: Choice['roles'][] = [
  ['id', 'name', 'state', 'link'],
  ['id', 'name', 'state'],
  ['id', 'name'],
]

/** The link goes first, then the state, then what marks a record that has no id, and last the ends of long names. */
const CHOICES: Choice[] = [
  ...[6, 5, 4, 3, 2, 0].flatMap((marks) => ROLES.map((roles) => ({ roles, marks, longest: LONGEST_CELL }))),
  { roles: ['id', 'name'], marks: 0, longest: SHORTEST_CELL, isAlone: true },
  { roles: ['id'], marks: 0, longest: SHORTEST_CELL, isAlone: true },
]

const PLAIN_CELL = /^(?![\d.-]+$|(?:true|false|null)$)[^\s",;][^",;\n\r]*$/

/** A row for every record, with as many of its telling fields as fit. */
export function rowsOfAll(records: Column, noun: string, most: number, count: Counter): Rows | undefined {
  const inner = innerRecordsOf(records)
  const tried = new Set<string>()
  for (const lists of inner ? [[records, inner], [records]] : [[records]]) {
    // A row takes two tokens at the very least.
    if (lists.some(({ values }) => values.length > most / 2)) continue
    for (const { roles, marks, longest, isAlone } of CHOICES) {
      const tables = lists.map((list) => tableOf(list, roles, marks))
      const { columns, records: last } = tables[tables.length - 1]
      const signature = `${tables.map((table) => table.columns.map(({ step }) => step))} ${longest}`
      if (tried.has(signature) || (columns.length === 0 && !last.isKeyed) || (isAlone && tables.length > 1)) continue
      tried.add(signature)
      const isPoor = roles.length === 1 || (marks > 0 && lists.some((list) => tellingFields(list).marks.length > 0))
      const lines = printTables(tables, noun, longest, isPoor ? Math.min(MOST_FOR_POOR_ROWS, most) : most, count)
      if (lines) return { lines, shown: records.values.length, columns: tables.flatMap((table) => table.columns) }
    }
  }
  return undefined
}

function tableOf(records: Column, roles: Choice['roles'], marks: number): Table {
  const telling = tellingFields(records)
  const known = roles.flatMap((role) => telling[role] ?? [])
  // A state alone tells no record from another.
  const isTelling =
    (telling.id ?? telling.name) !== undefined || records.isKeyed || Math.min(marks, telling.marks.length) > 1
  return { records, columns: isTelling ? [...telling.marks.slice(0, marks), ...known] : [] }
}

/** The list inside the records that is much of them. */
export function innerRecordsOf(records: Column): Column | undefined {
  const lists = records.recordLists(2)
  const least = lists.length > 0 ? LEAST_INNER_SHARE * weigh(records.values) : 0
  return lists.find(({ values }) => weigh(values) >= least)
}

/** A long table is first judged by so many of its records, and given up if they promise this much too much. */
const JUDGED_BY = 16
const FAR_OVER = 1.5

function printTables(
  [outer, inner]: Table[],
  noun: string,
  longest: number,
  most: number,
  count: Counter,
): string[] | undefined {
  const total = outer.records.values.length
  const [outerRow, innerRow] = [outer, inner].map((table) => table && rowPrinter(table, longest))
  const ofInner = inner && `${inner.records.path(outer.records)} as ${headerOf(inner)}`
  const isBare = headerOf(outer) === ''
  const header = isBare ? `each with its ${ofInner}` : `as ${headerOf(outer)}${inner ? `; under each, ${ofInner}` : ''}`
  const rows: string[] = []
  for (let [at, next] = [0, 0]; at < total; at++) {
    if (at === JUDGED_BY && (count(rows.join('\n')) / at) * total > FAR_OVER * most) return undefined
    const under: string[] = []
    while (inner && next < inner.records.values.length && inner.records.indexIn(outer.records, next) === at)
      under.push(innerRow(next++))
    rows.push(isBare ? under.join('; ') : [outerRow(at), ...under].join('\n  '))
  }
  const text = `all ${withCommas(total)} ${noun}, ${header}:\n${rows.join('\n')}`
  return count(text, most) <= most ? text.split('\n') : undefined
}

function headerOf({ records, columns }: Table): string {
  const key = records.isKeyed ? ['its key'] : []
  return [...key, ...columns.map((column) => column.path(records))].join(',')
}

function rowPrinter({ records, columns }: Table, longest: number): (at: number) => string {
  const cells = columns.map((column) => {
    const byRecord: Value[] = []
    for (const [at, value] of column.values.entries()) byRecord[column.indexIn(records, at)] = value
    return byRecord
  })
  return (at) => {
    const key = records.placesOf(at).at(-1)
    const values = [...(typeof key === 'string' ? [key] : []), ...cells.map((each) => each[at])]
    return values.map((value) => showCell(value, longest)).join(',')
  }
}

/** An absent field has an empty cell. What has no spaces may be an id or a link, which is of no use in part. */
function showCell(value: Value | undefined, longest: number): string {
  if (value === undefined) return ''
  const shown = showValue(value, typeof value === 'string' && /^[!-~]{0,500}$/.test(value) ? value.length : longest)
  return typeof value === 'string' && shown.length === value.length + 2 && shown.endsWith('"') && PLAIN_CELL.test(value)
    ? value
    : shown
}

/** The first records, with long values shortened, and then with fewer fields. */
export function firstRows(records: Column, most: number, count: Counter): Rows {
  const total = records.values.length
  const { id, name, state, link } = tellingFields(records)
  const first = [id, name, state, link].flatMap((column) => (column?.parent === records ? [`${column.key}`] : []))
  const tries = [...[600, 400, 250, 150, 80].map((room) => [Math.min(SAMPLED, total), room]), [1, 250], [1, 80]]
  for (const [shown, room] of tries) {
    const lines = [
      `the first ${shown === 1 ? '' : `${shown} `}of ${withCommas(total)}:`,
      ...records.values.slice(0, shown).map((record, at) => {
        const key = records.placesOf(at).at(-1)
        return `${typeof key === 'string' ? `${JSON.stringify(key)}: ` : ''}${showRecord(record, first, room)}`
      }),
    ]
    if (count(lines.join('\n'), most) <= most) return { lines, shown, columns: [] }
  }
  return NO_ROWS
}

const LONGEST_VALUE = 60

/** As many fields as fit so many characters: those that are named, then scalars, then lists and objects, then what is empty. */
export function showRecord(record: Value, first: string[], room: number): string {
  if (!isObject(record)) return showValue(record, room / 2)
  const keys = Object.keys(record)
  const turnOf = (key: string): number =>
    first.includes(key) ? 0 : isEmpty(record[key]) ? 3 : isScalar(record[key]) ? 1 : 2
  const cells = new Map<string, string>()
  let left = room
  for (const key of keys.toSorted((a, b) => turnOf(a) - turnOf(b))) {
    if (left <= 0 && turnOf(key) > 0) break
    const cell = `${showKey(key)}=${showValue(record[key], turnOf(key) === 0 ? Math.max(LONGEST_VALUE, room / 3) : LONGEST_VALUE)}`
    if (cell.length > left && turnOf(key) > 0) continue
    cells.set(key, cell)
    left -= cell.length + 1
  }
  const rest = cells.size < keys.length ? [`…${keys.length - cells.size} more`] : []
  return `{${[...keys.flatMap((key) => cells.get(key) ?? []), ...rest].join(',')}}`
}

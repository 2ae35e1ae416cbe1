import type { JsonPrimitive, JsonValue } from 'toonsmith'
import { type Candidate, show } from './question.js'

type Row = Record<string, JsonValue | undefined>

/** A list of records in which one field tells them apart. */
interface Table {
  where: string
  rows: Row[]
  id: string
  /** The other fields that hold only short scalars. */
  fields: string[]
}

export const isRow = (value: unknown): value is Row =>
  typeof value === 'object' && value !== null && !Array.isArray(value)
export const isShort = (value: unknown): boolean =>
  value === null || (typeof value !== 'object' && `${value}`.length <= 120)

/** The shortest field that tells the records apart. */
export function idOf(rows: Row[]): string | undefined {
  const tellsApart = (key: string): boolean =>
    rows.every((row) => row[key] !== undefined && isShort(row[key])) &&
    new Set(rows.map((row) => row[key])).size === rows.length
  return Object.keys(rows[0])
    .filter(tellsApart)
    .sort((a, b) => `${rows[0][a]}`.length - `${rows[0][b]}`.length)[0]
}

/** In a map of records, each one's key stands in as this field. */
const KEY = 'own key'

function tableOf(where: string, rows: Row[], id: string | undefined): Table[] {
  if (id === undefined || rows.length < 4) return []
  const keys = [...new Set(rows.flatMap(Object.keys))]
  return [{ where, rows, id, fields: keys.filter((key) => key !== id && rows.every((row) => isShort(row[key]))) }]
}

function findTables(value: unknown, path: string): Table[] {
  const where = (what: string): string => (path ? `the ${what} at ${path}` : `the top-level ${what}`)
  if (isRow(value)) {
    const entries = Object.entries(value)
    const rows = entries.flatMap(([key, child]) => (isRow(child) ? { ...child, [KEY]: key } : []))
    const inside = entries.flatMap(([key, child]) => findTables(child, path ? `${path}.${key}` : key))
    return [...tableOf(where('map'), rows, rows.length === entries.length ? KEY : undefined), ...inside]
  }
  if (!Array.isArray(value) || value.length === 0) return []
  const inside = value.slice(0, 3).flatMap((item, at) => findTables(item, `${path}[${at}]`))
  return [...tableOf(where('list'), value, value.every(isRow) ? idOf(value) : undefined), ...inside]
}

/** Every question of one kind that a field allows. They depend on the data alone, never on a format. */
const KINDS: Record<string, (table: Table, field: string, row: Row, sharers: Row[]) => Candidate | false> = {
  'look-up': (table, field, row, sharers) =>
    sharers.length === 1 && table.fields.indexOf(field) >= table.fields.length / 2 && askValue(table, field, row),
  'usual value': (table, field, row, sharers) => sharers.length * 2 > table.rows.length && askValue(table, field, row),
  'overridden default': (table, field, row, sharers) =>
    sharers.length * 3 <= table.rows.length &&
    table.rows.some((other) => sharersOf(table, field, other).length * 5 >= table.rows.length * 3) &&
    askValue(table, field, row),
  pattern: (table, field, row) =>
    [table.id, ...table.fields].some((source) => isBuiltFrom(table, field, source)) && askValue(table, field, row),
  'absent or null': (table, field, row) =>
    table.rows.some((each) => (each[field] ?? null) === null) && {
      text: `In ${table.where}, take ${nameOf(table, row)}. Is its key ${show(field)} "absent", "null" or "set" to some other value?`,
      answer: row[field] === undefined ? 'absent' : row[field] === null ? 'null' : 'set',
    },
  count: (table, field, row, sharers) =>
    row[field] !== undefined &&
    sharers.length > 1 &&
    sharers.length <= 15 && {
      text: `In ${table.where}, how many records have ${show(field)} equal to ${show(row[field])}?`,
      answer: sharers.length,
    },
  join: (table, field, row, sharers) =>
    row[field] !== undefined &&
    sharers.length === 2 && {
      text: `In ${table.where}, exactly one other record has the same ${show(field)} as ${nameOf(table, row)}. What is its ${idName(table)}?`,
      answer: sharers.find((other) => other !== row)?.[table.id] as JsonPrimitive,
    },
}

const sharersOf = ({ rows }: Table, field: string, row: Row): Row[] =>
  rows.filter((other) => other[field] === row[field])
const idName = ({ id }: Table): string => (id === KEY ? 'key in the map' : show(id))
const nameOf = (table: Table, row: Row): string => `the record whose ${idName(table)} is ${show(row[table.id])}`

function isBuiltFrom({ rows }: Table, field: string, source: string): boolean {
  const holds = (row: Row): boolean => `${row[field]}`.length > 12 && `${row[field]}`.includes(`${row[source]}`)
  return source !== field && rows[0][source] !== rows[1][source] && rows.every(holds)
}

function askValue(table: Table, field: string, row: Row): Candidate | false {
  return (
    row[field] !== undefined && {
      text: `In ${table.where}, what is ${show(field)} of ${nameOf(table, row)}?`,
      answer: row[field] as JsonPrimitive,
    }
  )
}

/** So many numbers, each below so much, can be added in the head. */
const MOST_TERMS = 8
const LARGEST_TERM = 100_000

function sumsOf(table: Table): Candidate[] {
  const { where, rows, id, fields } = table
  const isTerm = (value: unknown): boolean => Number.isInteger(value) && Math.abs(value as number) < LARGEST_TERM
  const groups = [
    { which: 'all records', members: rows },
    ...fields.flatMap((by) =>
      [...new Set(rows.map((row) => row[by]))].flatMap((value) =>
        value === undefined
          ? []
          : {
              by,
              which: `the records whose ${show(by)} is ${show(value)}`,
              members: rows.filter((row) => row[by] === value),
            },
      ),
    ),
  ].filter(({ members }) => members.length >= 3 && members.length <= MOST_TERMS)
  return [id, ...fields].flatMap((field) =>
    groups
      .filter((group) => !('by' in group && group.by === field) && group.members.every((row) => isTerm(row[field])))
      .map(({ which, members }) => ({
        text: `In ${where}, what is the sum of ${show(field)} over ${which}?`,
        answer: members.reduce((sum, row) => sum + (row[field] as number), 0),
      })),
  )
}

/** Every question about the top-level scalars of the document's records, by kind. */
export function tableQuestions(value: JsonValue): Record<string, Candidate[]> {
  const tables = findTables(value, '')
  const kinds = Object.entries(KINDS).map(([kind, ask]) => [
    kind,
    tables.flatMap((table) =>
      table.fields.flatMap((field) =>
        table.rows.slice(0, 60).flatMap((row) => ask(table, field, row, sharersOf(table, field, row)) || []),
      ),
    ),
  ])
  return { ...Object.fromEntries(kinds), sum: tables.flatMap(sumsOf) }
}

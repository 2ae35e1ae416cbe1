import type { JsonPrimitive, JsonValue } from 'toonsmith'
import type { Random } from '../seeded-random.js'

export interface Question {
  kind: string
  text: string
  answer: JsonPrimitive
}

type Row = Record<string, JsonValue | undefined>

/** A list of records in which one field tells them apart. */
interface Table {
  where: string
  rows: Row[]
  id: string
  /** The other fields that hold only short scalars. */
  fields: string[]
}

const isRow = (value: unknown): value is Row => typeof value === 'object' && value !== null && !Array.isArray(value)
const isShort = (value: unknown): boolean => value === null || (typeof value !== 'object' && `${value}`.length <= 120)
const show = (value: unknown): string => JSON.stringify(value)

function findTables(value: unknown, path: string): Table[] {
  if (isRow(value))
    return Object.entries(value).flatMap(([key, child]) => findTables(child, path ? `${path}.${key}` : key))
  if (!Array.isArray(value)) return []
  const inside = value.slice(0, 3).flatMap((item, at) => findTables(item, `${path}[${at}]`))
  if (value.length < 4 || !value.every(isRow)) return inside
  const fields = [...new Set(value.flatMap(Object.keys))].filter((key) => value.every((row) => isShort(row[key])))
  const unique = fields.filter(
    (key) =>
      value.every((row) => row[key] !== undefined) && new Set(value.map((row) => row[key])).size === value.length,
  )
  const [id] = unique.toSorted((a, b) => `${value[0][a]}`.length - `${value[0][b]}`.length)
  const where = path ? `the list at ${path}` : 'the top-level list'
  return id === undefined ? inside : [{ where, rows: value, id, fields: fields.filter((key) => key !== id) }, ...inside]
}

/** Every question of one kind that a field allows. They depend on the data alone, never on a format. */
const KINDS: Record<string, (table: Table, field: string, row: Row, sharers: Row[]) => Omit<Question, 'kind'> | false> =
  {
    'look-up': (table, field, row, sharers) =>
      sharers.length === 1 && table.fields.indexOf(field) >= table.fields.length / 2 && askValue(table, field, row),
    'usual value': (table, field, row, sharers) =>
      sharers.length * 2 > table.rows.length && askValue(table, field, row),
    'overridden default': (table, field, row, sharers) =>
      sharers.length * 3 <= table.rows.length &&
      table.rows.some((other) => sharersOf(table, field, other).length * 5 >= table.rows.length * 3) &&
      askValue(table, field, row),
    pattern: (table, field, row) =>
      table.rows.every((each) => `${each[field]}`.length > 12 && `${each[field]}`.includes(`${each[table.id]}`)) &&
      askValue(table, field, row),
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
        text: `In ${table.where}, exactly one other record has the same ${show(field)} as ${nameOf(table, row)}. What is its ${show(table.id)}?`,
        answer: sharers.find((other) => other !== row)?.[table.id] as JsonPrimitive,
      },
  }

const sharersOf = ({ rows }: Table, field: string, row: Row): Row[] =>
  rows.filter((other) => other[field] === row[field])
const nameOf = ({ id }: Table, row: Row): string => `the record whose ${show(id)} is ${show(row[id])}`

function askValue(table: Table, field: string, row: Row): Omit<Question, 'kind'> | false {
  return (
    row[field] !== undefined && {
      text: `In ${table.where}, what is ${show(field)} of ${nameOf(table, row)}?`,
      answer: row[field] as JsonPrimitive,
    }
  )
}

/** Up to two questions of each kind that the document allows, with computed answers. */
export function questionsFor(value: JsonValue, random: Random): Question[] {
  const tables = findTables(value, '')
  return Object.entries(KINDS).flatMap(([kind, ask]) => {
    const possible = tables.flatMap((table) =>
      table.fields.flatMap((field) =>
        table.rows.slice(0, 60).flatMap((row) => ask(table, field, row, sharersOf(table, field, row)) || []),
      ),
    )
    // Drawn by answer first, so that a rare answer such as "absent" is asked for as often as a common one.
    const answers = [...new Set(possible.map(({ answer }) => answer))]
    const drawn = [0, 1].flatMap(() => answers.splice(random.below(answers.length), 1))
    return drawn.map((answer) => ({ kind, ...random.pick(possible.filter((each) => each.answer === answer)) }))
  })
}

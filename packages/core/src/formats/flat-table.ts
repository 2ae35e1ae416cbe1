import { quoteInput } from '../errors/quote-input.js'
import { typeError } from '../errors/toonsmith-error.js'
import { errorPath, type PathStep } from '../value/format-path.js'
import { getOwn, isObject, type Value, type ValueObject } from '../value/value.js'
import { writeJson } from './json/write-json.js'
import type { Field, ListSource } from './options.js'

export interface FlatCell {
  text: string
  /** Whether it was a string, as opposed to a number or the JSON of something nested. */
  isText: boolean
  /** Whether it is text in a column that has numbers or booleans too, where an empty cell would be `null`. */
  isAmongValues?: boolean
}

/**
 * Yields a header row and then a row for each record, for CSV, TSV and Markdown. The columns are all keys in the order
 * met. `null` and an absent key are empty, and a list or object is its compact JSON.
 */
export function* flatTable(
  items: ListSource<Value>,
  format: string,
  fields: readonly Field[] = [],
): Iterable<FlatCell[]> {
  const keys = new Set<string>()
  const withValues = new Set<string>()
  let count = 0
  for (const item of items()) {
    if (!isObject(item)) throw unsupported([count], item, format, 'a record')
    for (const key of Object.keys(item)) {
      keys.add(key)
      if (typeof item[key] !== 'string' && item[key] !== null) withValues.add(key)
    }
    count++
  }
  if (count === 0) for (const { name } of fields) keys.add(name)
  if (count === 0 && keys.size === 0) return
  if (keys.size === 0) throw unsupported([0], {}, format, 'a record with at least one key')
  const columns = [...keys]
  const spellings = new Map(fields.map(({ name, spellings }) => [name, spellings]))
  const cell = (value: Value | undefined, row: number, key: string): FlatCell => {
    const spelling = value === null || typeof value === 'boolean' ? spellings.get(key)?.get(value) : undefined
    if (spelling !== undefined) return { text: spelling, isText: false }
    if (typeof value !== 'string')
      return { text: value === undefined || value === null ? '' : writeJson(value), isText: false }
    if (!value.isWellFormed()) throw unsupported([row, key], value, format, 'text without an unpaired surrogate')
    return { text: value, isText: true, isAmongValues: value === '' && withValues.has(key) }
  }
  yield columns.map((key) => cell(key, 0, key))
  let row = 0
  for (const item of items()) {
    yield columns.map((key) => cell(getOwn(item as ValueObject, key), row, key))
    row++
  }
}

export function unsupported(path: PathStep[], value: Value, format: string, expected: string): Error {
  return typeError({
    code: 'UNSUPPORTED_VALUE',
    path: errorPath(path),
    problem: `${format} cannot hold ${quoteInput(value)} here`,
    expected,
    hint: 'Use dense or JSON (--to dense), which hold any value.',
  })
}

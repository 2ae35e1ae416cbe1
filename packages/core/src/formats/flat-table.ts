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
  isAmongValues: boolean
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
  /** For each key, whether it has a value that is no text. */
  const keys = new Map<string, boolean>()
  let count = 0
  for (const item of items()) {
    if (!isObject(item)) throw unsupported([count], item, format, 'a record')
    for (const key in item)
      if (keys.get(key) !== true) keys.set(key, typeof item[key] !== 'string' && item[key] !== null)
    count++
  }
  if (count === 0) for (const { name } of fields) keys.set(name, false)
  if (count > 0 && keys.size === 0) throw unsupported([0], {}, format, 'a record with at least one key')
  if (keys.size === 0) return
  const columns = [...keys.keys()]
  const spellings = new Map(fields.map(({ name, spellings }) => [name, spellings]))
  const cell = (value: Value | undefined, row: number, key: string): FlatCell => {
    if (typeof value === 'string') {
      if (!value.isWellFormed()) throw unsupported([row, key], value, format, 'text without an unpaired surrogate')
      return { text: value, isText: true, isAmongValues: value === '' && keys.get(key) === true }
    }
    const isWord = value === null || typeof value === 'boolean'
    const spelling = isWord ? spellings.get(key)?.get(value) : undefined
    const text = typeof value === 'object' && value !== null ? writeJson(value) : `${value ?? ''}`
    return { text: spelling ?? text, isText: false, isAmongValues: false }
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

import { quoteInput } from '../../errors/quote-input.js'
import { typeError } from '../../errors/toonsmith-error.js'
import { MAX_DEPTH, TOO_DEEP } from '../../value/depth-limit.js'
import { errorPath } from '../../value/format-path.js'
import { isObject, isScalar, setOwn, type Value, type ValueObject } from '../../value/value.js'

/** Applies `change` to each record of a list, or to a value that is no list. */
export function eachRecord(value: Value, change: (record: Value, row?: number) => Value): Value {
  return Array.isArray(value) ? value.map(change) : change(value)
}

/** `{user: {id: 1}, tags: ['a']}` becomes `{'user.id': 1, 'tags.0': 'a'}`. An empty list or object stays itself. */
export function flattenRecord(record: Value, row?: number): Value {
  if (!isObject(record)) return record
  const flat: ValueObject = {}
  const add = (key: string, value: Value): void => {
    const entries = isScalar(value) ? [] : Object.entries(value)
    for (const [step, inner] of entries) add(`${key}.${step}`, inner)
    if (entries.length > 0) return
    if (Object.hasOwn(flat, key)) throw clash(row, `Two values would both be in the column ${quoteInput(key)}`)
    setOwn(flat, key, value)
  }
  for (const [key, value] of Object.entries(record)) add(key, value)
  return flat
}

/** The keys that start alike, and the value of the one that ends here. */
interface Branch {
  value?: Value
  steps: Map<string, Branch>
}

/** The way back. Where a table's rows differ in shape, the cells that a row leaves empty make no list item or object. */
export function unflattenRecord(record: Value, row?: number): Value {
  if (!isObject(record)) return record
  const root: Branch = { steps: new Map() }
  for (const [key, value] of Object.entries(record)) {
    const steps = key.split('.')
    if (steps.length >= MAX_DEPTH) throw typeError({ code: 'TOO_DEEP', path: pathOf(row), ...TOO_DEEP })
    let branch = root
    for (const step of steps) {
      if (!branch.steps.has(step)) branch.steps.set(step, { steps: new Map() })
      branch = branch.steps.get(step) as Branch
    }
    branch.value = value === '[]' ? [] : value === '{}' ? {} : value
  }
  return objectOf(root, '', row)
}

const isEmpty = (value: Value | undefined): boolean => (value ?? '') === ''

function objectOf({ steps }: Branch, path: string, row: number | undefined): ValueObject {
  const object: ValueObject = {}
  for (const [step, branch] of steps) {
    const value = nested(branch, path + step, row)
    if (value !== undefined) setOwn(object, step, value)
  }
  return object
}

function nested(branch: Branch, path: string, row: number | undefined): Value | undefined {
  const { value, steps } = branch
  if (steps.size === 0) return value
  const object = objectOf(branch, `${path}.`, row)
  if (Object.values(object).every(isEmpty)) return value === '' ? null : value
  if (!isEmpty(value)) throw clash(row, `${quoteInput(path)} has a value, and so has a column below it`)
  if (!Array.from(steps.keys(), (_, at) => `${at}`).every((at) => steps.has(at))) return object
  const items = Array.from(steps.keys(), (_, at) => object[at] ?? null)
  return items.slice(0, items.findLastIndex((item) => !isEmpty(item)) + 1)
}

const pathOf = (row: number | undefined): string => errorPath(row === undefined ? [] : [row])

function clash(row: number | undefined, problem: string): Error {
  return typeError({
    code: 'DUPLICATE_KEY',
    path: pathOf(row),
    problem,
    expected: 'one value for each dotted key',
    hint: `Rename one of them first, for example: --jq 'map(with_entries(.key |= gsub("[.]"; "_")))'`,
  })
}

import { quoteInput } from '../../errors/quote-input.js'
import { typeError } from '../../errors/toonsmith-error.js'
import { MAX_DEPTH, TOO_DEEP } from '../../value/depth-limit.js'
import { errorPath } from '../../value/format-path.js'
import { emptyLike, withKey } from '../../value/key-order.js'
import { isObject, isScalar, setOwn, type Value, type ValueObject } from '../../value/value.js'

/** Applies `change` to each record of a list, or to a value that is no list. */
export function eachRecord(value: Value, change: (record: Value, row?: number) => Value): Value {
  return Array.isArray(value) ? value.map(change) : change(value)
}

/** A point in a key gets a backslash, and so do the backslashes before one, or before the point that follows the key. */
const escaped = (key: string, isLast: boolean): string =>
  key.replace(isLast ? /(\\*)(\.)/g : /(\\*)(\.|$)/g, (_, slashes, point) => slashes + slashes + (point && '\\.'))

function stepsOf(column: string): string[] {
  const steps = ['']
  for (const [piece, slashes] of column.matchAll(/(\\*)\.|\\+|[^\\.]+/g)) {
    const isEscaped = slashes !== undefined && slashes.length % 2 === 1
    steps[steps.length - 1] +=
      slashes === undefined ? piece : slashes.slice(0, slashes.length >> 1) + (isEscaped ? '.' : '')
    if (slashes !== undefined && !isEscaped) steps.push('')
  }
  return steps
}

/** `{user: {id: 1}, tags: ['a']}` becomes `{'user.id': 1, 'tags.0': 'a'}`. An empty list or object stays itself. */
export function flattenRecord(record: Value): Value {
  if (!isObject(record)) return record
  const flat = emptyLike(record)
  const add = (above: string, key: string, value: Value): void => {
    const entries = isScalar(value) ? [] : Object.entries(value)
    for (const [step, inner] of entries) add(`${above}${escaped(key, false)}.`, step, inner)
    if (entries.length === 0) setOwn(flat, above + escaped(key, true), value)
  }
  for (const [key, value] of Object.entries(record)) add('', key, value)
  return flat
}

/** The keys that start alike, and the value of the one that ends here. */
interface Branch {
  value?: Value
  steps: Map<string, Branch>
}

/** The way back. Where a table's rows differ in shape, the cells that a row leaves empty make no list item or object. */
export function unflattenRecord(record: Value, row: number | undefined, inOrder: boolean): Value {
  if (!isObject(record)) return record
  const root: Branch = { steps: new Map() }
  for (const [key, value] of Object.entries(record)) {
    const steps = stepsOf(key)
    if (steps.length >= MAX_DEPTH) throw typeError({ code: 'TOO_DEEP', path: pathOf(row), ...TOO_DEEP })
    let branch = root
    for (const step of steps) {
      if (!branch.steps.has(step)) branch.steps.set(step, { steps: new Map() })
      branch = branch.steps.get(step) as Branch
    }
    branch.value = value === '[]' ? [] : value === '{}' ? {} : value
  }
  return objectOf(root, '', { row, inOrder })
}

interface Setting {
  row: number | undefined
  inOrder: boolean
}

const isEmpty = (value: Value | undefined): boolean => (value ?? '') === ''

function objectOf({ steps }: Branch, path: string, setting: Setting): ValueObject {
  let object: ValueObject = {}
  for (const [step, branch] of steps) {
    const value = nested(branch, path + step, setting)
    if (value !== undefined) object = withKey(object, step, value, setting.inOrder)
  }
  return object
}

function nested(branch: Branch, path: string, setting: Setting): Value | undefined {
  const { value, steps } = branch
  if (steps.size === 0) return value
  const object = objectOf(branch, `${path}.`, setting)
  if (Object.values(object).every(isEmpty)) return value === '' ? null : value
  if (!isEmpty(value)) throw clash(setting.row, path)
  if (!Array.from(steps.keys(), (_, at) => `${at}`).every((at) => steps.has(at))) return object
  const items = Array.from(steps.keys(), (_, at) => object[at] ?? null)
  return items.slice(0, items.findLastIndex((item) => !isEmpty(item)) + 1)
}

const pathOf = (row: number | undefined): string => errorPath(row === undefined ? [] : [row])

function clash(row: number | undefined, path: string): Error {
  const steps = `if $e.key == ${JSON.stringify(path)} then $e.key + ".value" else $e.key end / "."`
  return typeError({
    code: 'DUPLICATE_KEY',
    path: pathOf(row),
    problem: `${quoteInput(path)} has a value, and so has a column below it`,
    expected: 'a value either in a column or below it',
    hint: `In place of --unflatten, nest them with a name for that value: --jq '${row === undefined ? '' : 'map'}(reduce to_entries[] as $e ({}; setpath(${steps}; $e.value)))'`,
  })
}

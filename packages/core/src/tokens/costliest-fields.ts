import { select } from '../paths/select.js'
import { formatKey } from '../value/format-path.js'
import { isMap } from '../value/is-map.js'
import { weigh } from '../value/main-collection.js'
import { isObject, isScalar, type Value } from '../value/value.js'

export interface FieldCost {
  /** As `omit` takes it. */
  path: string
  /** What leaving the field out would save in the recommended format. */
  tokens: number
  /** That as a share of the whole. */
  share: number
}

const REPORTED = 5
const SPARE = 2
const NEARLY_ALL = 0.9
const LONGEST_PATH = 500

/** Nominates fields by the length of their values, then measures each by writing the value without it. */
export function costliestFields(
  value: Value,
  total: number,
  tokensOf: (value: Value) => number | undefined,
  most = REPORTED,
): FieldCost[] {
  return heaviestPaths(value)
    .slice(0, most + SPARE)
    .map((path) => {
      const tokens = total - (tokensOf(select(value, 'omit', [path]).value) ?? total)
      return { path, tokens, share: tokens / total }
    })
    .filter(({ tokens }) => tokens > 0)
    .sort((a, b) => b.tokens - a.tokens)
    .slice(0, most)
}

/** A field is a scalar, a list of scalars or a map. A map's keys are data, so its records are reached by `*`. */
function heaviestPaths(root: Value): string[] {
  const tallies = new Map<string, { weight: number; last: Value }>()
  const wholeWeight = weigh(root)
  const count = (each: Value, path: string): void => {
    if (path === '' || path.length >= 2 * LONGEST_PATH) return
    const tally = tallies.get(path) ?? { weight: 0, last: null }
    // A repeated value is likely to become a default, and to cost little.
    tally.weight += each === tally.last ? 1 : weigh(each)
    tally.last = each
    tallies.set(path, tally)
  }
  const visit = (each: Value, path: string): void => {
    if (isObject(each) && path.length < LONGEST_PATH) {
      const stem = path && `${path}.`
      if (!isMap(Object.keys(each), Object.values(each)))
        for (const key of Object.keys(each)) visit(each[key], stem + formatKey(key))
      else if (Object.values(each).every(isObject)) {
        // One that is nearly everything is the data itself, as a main list is.
        if (weigh(each) < wholeWeight * NEARLY_ALL) count(each, path)
        for (const record of Object.values(each)) visit(record, `${stem}*`)
      } else count(each, path)
    } else if (Array.isArray(each) && !each.every(isScalar)) for (const item of each) visit(item, path)
    else count(each, path)
  }
  if (isObject(root) && !Object.values(root).every(isObject))
    for (const key of Object.keys(root)) visit(root[key], formatKey(key))
  else visit(root, '')
  return [...tallies].sort(([, a], [, b]) => b.weight - a.weight).map(([path]) => path)
}

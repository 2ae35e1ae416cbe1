import { select } from '../paths/select.js'
import { formatKey } from '../value/format-path.js'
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

const MEASURED = 6
const REPORTED = 5
const LONGEST_PATH = 500

/** Nominates fields by the length of their values, then measures each by writing the value without it. */
export function costliestFields(
  value: Value,
  total: number,
  tokensOf: (value: Value) => number | undefined,
): FieldCost[] {
  const tallies = new Map<string, { weight: number; last: Value }>()
  const visit = (each: Value, path: string): void => {
    if (isObject(each) && path.length < LONGEST_PATH) {
      for (const key of Object.keys(each)) visit(each[key], (path && `${path}.`) + formatKey(key))
    } else if (Array.isArray(each) && !each.every(isScalar)) for (const item of each) visit(item, path)
    else if (path !== '' && path.length < 2 * LONGEST_PATH) {
      const tally = tallies.get(path) ?? { weight: 0, last: null }
      // A repeated value is likely to become a default, and to cost little.
      tally.weight += each === tally.last ? 1 : weigh(each)
      tally.last = each
      tallies.set(path, tally)
    }
  }
  visit(value, '')
  return [...tallies]
    .sort(([, a], [, b]) => b.weight - a.weight)
    .slice(0, MEASURED)
    .map(([path]) => {
      const tokens = total - (tokensOf(select(value, 'omit', [path]).value) ?? total)
      return { path, tokens, share: tokens / total }
    })
    .filter(({ tokens }) => tokens > 0)
    .sort((a, b) => b.tokens - a.tokens)
    .slice(0, REPORTED)
}

import type { ValueObject } from './value.js'
import { isObject, type Value } from './value.js'

/** An object with more keys than this has no fields that anybody chose. */
export const MOST_FIELDS = 32
/** With more keys than this, it is a map whatever its values. */
export const MOST_IN_A_RECORD = 200
const FEWEST_ODD_KEYS = 3
const FIELD_NAME = /^[\p{L}_$@#][\p{L}\p{N}_$ ]*$/u

/**
 * The one test of whether an object's keys are data, as in `{"1.0.0": …, "1.0.1": …}`, and not the names of fields. They
 * are if they are too many, and lead to values of one kind. Fewer must lead to like records, or be odd names for
 * anything else.
 */
export function isMap(keys: readonly string[], values: readonly Value[]): boolean {
  if (keys.length > MOST_IN_A_RECORD || (keys.length > MOST_FIELDS && areOfOneKind(values))) return true
  const records = values.map((value) => (Array.isArray(value) ? value[0] : value)).filter(isObject)
  if (records.length * 2 > values.length) return shareFields(records)
  const odd = keys.filter((key) => !FIELD_NAME.test(key))
  return keys.length >= FEWEST_ODD_KEYS && odd.length * 4 >= keys.length && areOfOneKind(values)
}

function shareFields(records: ValueObject[]): boolean {
  const all = records.flatMap((record) => Object.keys(record))
  return new Set(all).size < all.length * 0.7
}

/** An object of settings, with flags, numbers and lists, is a record however wide. */
function areOfOneKind(values: readonly Value[]): boolean {
  const counts = new Map<string, number>()
  for (const each of values) {
    const kind = Array.isArray(each) ? 'list' : each === null ? 'null' : typeof each
    counts.set(kind, (counts.get(kind) ?? 0) + 1)
  }
  return Math.max(...counts.values()) >= values.length * 0.8
}

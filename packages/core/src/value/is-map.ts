import { isObject, type Value } from './value.js'

/** An object with more keys than this has no fields that anybody chose. */
export const MOST_FIELDS = 32
/** With more keys than this, it is a map whatever its values. */
const MOST_IN_A_RECORD = 200
const FEWEST_ODD_KEYS = 3
const FIELD_NAME = /^[\p{L}_$@#][\p{L}\p{N}_$ ]*$/u

/**
 * The one test of whether an object's keys are data, as in `{"1.0.0": …, "1.0.1": …}`, and not the names of fields. They
 * are if they lead to like records; or if they are too many or too odd, and lead to values of one kind.
 */
export function isMap(keys: readonly string[], values: readonly Value[]): boolean {
  if (keys.length > MOST_IN_A_RECORD || holdsLikeRecords(values)) return true
  const isOdd = keys.length >= FEWEST_ODD_KEYS && keys.filter((key) => !FIELD_NAME.test(key)).length * 4 >= keys.length
  return (isOdd || keys.length > MOST_FIELDS) && areOfOneKind(values)
}

/** Most of the values are records, or lists of them, and those share many of their fields. */
function holdsLikeRecords(values: readonly Value[]): boolean {
  const fields = new Set<string>()
  let [records, allFields] = [0, 0]
  for (const value of values) {
    const record = Array.isArray(value) ? value[0] : value
    if (!isObject(record)) continue
    records++
    for (const field in record) {
      fields.add(field)
      allFields++
    }
  }
  return records * 2 > values.length && fields.size < allFields * 0.7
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

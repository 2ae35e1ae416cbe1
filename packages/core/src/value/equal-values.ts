import { sameDecimal } from './decimal.js'
import { ExactNumber } from './exact-number.js'
import { isObject, type Value } from './value.js'

/** Equality as JSON values: numbers by value, and keys in any order. `asSpelled` tells `9.50` from `9.5`. */
export function equalValues(a: Value | undefined, b: Value | undefined, asSpelled = false): boolean {
  if (a === b) return true
  if (a instanceof ExactNumber || b instanceof ExactNumber) {
    return isNumber(a) && isNumber(b) && (asSpelled ? `${a}` === `${b}` : sameDecimal(String(a), String(b)))
  }
  if (Array.isArray(a)) {
    return Array.isArray(b) && a.length === b.length && a.every((item, index) => equalValues(item, b[index], asSpelled))
  }
  if (!isObject(a) || !isObject(b)) return false
  const keys = Object.keys(a)
  return (
    keys.length === Object.keys(b).length &&
    keys.every((key) => Object.hasOwn(b, key) && equalValues(a[key], b[key], asSpelled))
  )
}

function isNumber(value: Value | undefined): boolean {
  return typeof value === 'number' || value instanceof ExactNumber
}

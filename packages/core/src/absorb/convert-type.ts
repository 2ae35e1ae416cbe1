import { holdsExactNumber } from '../formats/json/write-json.js'
import { parseJsonOrPython } from '../formats/python/python-format.js'
import { NUMBER, sameDecimal } from '../value/decimal.js'
import { ExactNumber } from '../value/exact-number.js'
import { isObject, isScalar, type Value } from '../value/value.js'

/** Letter case, and the marks between words, make no difference to what a name means. */
export function fold(name: string): string {
  return name
    .toLowerCase()
    .replace(/(?<=[\p{L}\p{N}])[_ -](?=\p{L})/gu, '')
    .trim()
}

/** Not a lower-case "none", which may be a choice that the schema lacks, and the opposite of its default. */
const NOTHING = /^\s*(?:null|NULL|undefined|None|nil|[Nn]\/[Aa])?\s*$/

/** What models write for an argument that they have no value for. */
export function isStandIn(value: Value): boolean {
  if (typeof value === 'string') return NOTHING.test(value)
  return value === null || (!isScalar(value) && Object.keys(value).length === 0)
}

export function hasType(value: Value, type: string): boolean {
  if (type === 'integer') return value instanceof ExactNumber || Number.isInteger(value)
  if (type === 'number') return value instanceof ExactNumber || typeof value === 'number'
  if (type === 'array') return Array.isArray(value)
  if (type === 'object') return isObject(value)
  return type === 'null' ? value === null : typeof value === type
}

/** `value` as `type`, if that has one meaning and loses nothing. */
export function convertType(value: Value, type: string): Value | undefined {
  if (Array.isArray(value))
    return value.length === 1 && isScalar(value[0]) && hasType(value[0], type) ? value[0] : undefined
  if (typeof value !== 'string') {
    // A larger or a fractional number may have been rounded, or have lost a zero, before it reached us.
    if (type === 'string')
      return value instanceof ExactNumber || Number.isSafeInteger(value) ? String(value) : undefined
    return type === 'array' && value !== null ? [value] : undefined
  }
  const text = value.trim()
  if (type === 'number' || type === 'integer') {
    const exact = NUMBER.test(text) && Math.abs(+text) <= Number.MAX_SAFE_INTEGER && sameDecimal(text, String(+text))
    return exact && hasType(+text, type) ? +text : undefined
  }
  if (type === 'boolean') return /^(?:true|false)$/i.test(text) ? /^t/i.test(text) : undefined
  if (type !== 'array' && type !== 'object') return undefined
  // "a,b" may be one item or two, and "null" one or none.
  if (!/^[[{]/.test(text)) return type === 'array' && !/[,;\n]/.test(text) && !isStandIn(text) ? [value] : undefined
  const parsed = parseExactly(text)
  if (parsed === undefined || hasType(parsed, type)) return parsed
  return type === 'array' ? [parsed] : undefined
}

function parseExactly(text: string): Value | undefined {
  const value = parseJsonOrPython(text)
  return value === undefined || holdsExactNumber(value) ? undefined : value
}

import { isScalar, type Value } from './value.js'

/** Defaults and patterns may add this many characters to any document, and more for each character read. */
const ALLOWANCE = 32_000_000
const PER_CHARACTER = 100
/** What a value costs in memory besides its text, counted as characters. */
const PER_VALUE = 32

export function defaultExpansionLimit(charactersRead: number): number {
  return ALLOWANCE + PER_CHARACTER * charactersRead
}

/** What one key and its value count towards the limit. */
export function expansionOf(key: string, value: Value): number {
  let size = PER_VALUE + key.length
  if (isScalar(value))
    return size + (typeof value === 'object' || typeof value === 'string' ? `${value ?? ''}`.length : 0)
  if (Array.isArray(value)) for (const item of value) size += expansionOf('', item)
  else for (const name of Object.keys(value)) size += expansionOf(name, value[name])
  return size
}

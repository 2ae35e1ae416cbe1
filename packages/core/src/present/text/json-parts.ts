import { parseContainer } from '../../formats/json/read-json.js'
import { skimJson } from '../../formats/json/skim-json.js'
import { writeJson } from '../../formats/json/write-json.js'
import type { Value } from '../../value/value.js'
import { isObject, isScalar } from '../../value/value.js'

/** JSON that stands on lines of its own inside a text: one document, or several records in a row. */
export interface JsonPart {
  start: number
  /** Before the line end. */
  end: number
  values: Value[]
}

/** At the start of a line, since an indented one is a piece of something larger. */
const OPENING = /^(?:\{\s*"|\[\s*[[{"\d-])/gm
const LINE_END = /[ \t]*(?=\r?\n|$)/y
/** Brackets that never close would make the search quadratic, so it gives up after reading the text this often. */
const MOST_READINGS = 4

export function findJsonParts(text: string): JsonPart[] {
  const parts: JsonPart[] = []
  let allowance = MOST_READINGS * text.length
  OPENING.lastIndex = 0
  for (let found = OPENING.exec(text); found && allowance > 0; found = OPENING.exec(text)) {
    const start = found.index
    if (start > 0 && text[start - 1] !== '\n') continue
    const { end } = skimJson(text, start)
    allowance -= (end < 0 ? text.length : end) - start
    LINE_END.lastIndex = end
    const value = end >= 0 && LINE_END.test(text) ? parseContainer(text.slice(start, end)) : undefined
    if (value === undefined) continue
    OPENING.lastIndex = end
    const last = parts.at(-1)
    if (last && isObject(value) && isObject(last.values[0]) && /^[ \t]*\r?\n$/.test(text.slice(last.end, start))) {
      last.values.push(value)
      last.end = end
    } else parts.push({ start, end, values: [value] })
  }
  return parts
}

/** A string with the colon that makes it a key, or a number. */
const KEY_OR_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"(\s*:)?|-?\d[\d.eE+-]*/g

/**
 * Whether writing these values again would keep each number as it is spelled, and the keys in their order. `10.50`
 * against `10.5` may be just what a test is complaining of.
 */
export function isSpelledAsWeWould(json: string, values: Value[]): boolean {
  const outline = (text: string): string =>
    Array.from(text.matchAll(KEY_OR_NUMBER), ([token, colon]) =>
      colon ? JSON.parse(token.slice(0, -colon.length)) : token[0] === '"' ? '' : token,
    ).join()
  return outline(json) === outline(writeJson(values))
}

/** Whether all objects that have the same keys have them in the same order. */
export function hasOneOrderOfKeys(value: Value, orders = new Map<string, string>()): boolean {
  if (isScalar(value)) return true
  if (isObject(value)) {
    const [order, keys] = [Object.keys(value).join('\0'), Object.keys(value).sort().join('\0')]
    if ((orders.get(keys) ?? order) !== order) return false
    orders.set(keys, order)
  }
  for (const each of Object.values(value)) if (!hasOneOrderOfKeys(each, orders)) return false
  return true
}

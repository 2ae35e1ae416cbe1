import { withCommas } from '../../errors/quote-input.js'
import { writeJson } from '../../formats/json/write-json.js'
import { isScalar, type Value } from '../../value/value.js'
import { characterCut } from '../cut/cut-text.js'

/** A text may be this much longer than its allowance, since an ellipsis would save next to nothing. */
const GRACE = 12
const MOST_ITEMS = 3
const DEEPEST = 4

export const showKey = (key: string | number): string => (/^[\w$@.-]+$/.test(`${key}`) ? `${key}` : JSON.stringify(key))

/** A text that is cut has its ellipsis after the closing quote, so that nobody takes its start for the value. */
export function showText(text: string, longest: number): string {
  if (text.length <= longest + GRACE) return JSON.stringify(text)
  const end =
    text.charCodeAt(longest) < 0x80 && text.charCodeAt(longest - 1) < 0x80 ? longest : characterCut(text, longest, -1)
  return `${JSON.stringify(text.slice(0, end))}…`
}

/**
 * A value on one line, as `{id=7,tags=["a","b"]}`. Whatever it leaves out is marked with an ellipsis.
 *
 * @param longest About the characters of one text. A list or an object gets a few times as many.
 */
export function showValue(value: Value, longest: number, depth = 0): string {
  if (isScalar(value)) return typeof value === 'string' ? showText(value, longest) : writeJson(value)
  const isList = Array.isArray(value)
  const keys = isList ? undefined : Object.keys(value)
  const size = (keys ?? (value as Value[])).length
  const shown: string[] = []
  let room = depth < DEEPEST ? 2 * longest : 0
  while (shown.length < size && room > 0 && (!isList || shown.length < MOST_ITEMS || room > longest)) {
    const key = keys?.[shown.length] ?? shown.length
    const inner = showValue((value as Record<string | number, Value>)[key], Math.min(longest, room), depth + 1)
    shown.push(isList ? inner : `${showKey(key)}=${inner}`)
    room -= shown[shown.length - 1].length + 1
  }
  if (shown.length < size)
    shown.push(`…${withCommas(size - shown.length)} ${shown.length > 0 ? 'more' : isList ? 'items' : 'keys'}`)
  return isList ? `[${shown.join(',')}]` : `{${shown.join(',')}}`
}

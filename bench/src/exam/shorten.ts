import type { JsonValue } from 'toonsmith'
import { countTokens } from 'toonsmith/tokens'
import { isRow } from './table-questions.js'

const ALL = Number.POSITIVE_INFINITY
/** Ever fewer items for each list, and keys for each object. */
const WIDTHS = [
  [ALL, ALL],
  [40, 60],
  [20, 40],
  [12, 30],
  [8, 20],
  [6, 12],
  [4, 12],
  [6, 8],
  [4, 8],
  [5, 6],
  [4, 5],
  [4, 4],
  [4, 3],
  [2, 4],
  [2, 3],
]

function narrow(value: unknown, items: number, keys: number): unknown {
  if (Array.isArray(value)) return value.slice(0, items).map((item) => narrow(item, items, keys))
  if (!isRow(value)) return value
  const entries = Object.entries(value).slice(0, keys)
  return Object.fromEntries(entries.map(([key, child]) => [key, narrow(child, items, keys)]))
}

/** The start of each list and object, so that compact JSON fits `tokens`; `undefined` if it never does. */
export function shortenValue(value: JsonValue, tokens: number): JsonValue | undefined {
  return WIDTHS.map(([items, keys]) => narrow(value, items, keys) as JsonValue).find(
    (each) => countTokens(JSON.stringify(each)) <= tokens,
  )
}

/** As many first lines as fit `tokens`. */
export function shortenText(text: string, tokens: number): string {
  let used = 0
  const fits = (line: string): boolean => {
    used += countTokens(line)
    return used <= tokens
  }
  return text
    .split(/(?<=\n)/)
    .filter(fits)
    .join('')
}

/** At the end of a line if one is near, as `head` would cut. */
export function cutAt(text: string, share: number): string {
  const at = Math.floor(text.length * share)
  const lineEnd = text.lastIndexOf('\n', at)
  return text.slice(0, lineEnd > at * 0.8 ? lineEnd : at).toWellFormed()
}

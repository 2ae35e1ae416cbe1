import { skimJson } from '../../formats/json/skim-json.js'
import { parseJsonOrPython } from '../../formats/python/python-format.js'
import type { Value } from '../../value/value.js'

/** A stretch of a text that opens as records do. It has no `value` if it cannot be read. */
export interface Embedded {
  start: number
  end: number
  value?: Value
}

/** `{"` or `[{'`, and the same with white space. */
const OPENING = /(?:\[\s{0,200}){0,20}\{\s*["']/g

/** The JSON and Python's literals in a text, wherever on a line they stand. */
export function findEmbedded(text: string): Embedded[] {
  const found: Embedded[] = []
  const opening = new RegExp(OPENING)
  for (let match = opening.exec(text); match; match = opening.exec(text)) {
    const start = match.index
    const skimmed = skimJson(text, start).end
    const end = skimmed < 0 ? text.length : skimmed
    found.push({ start, end, value: parseJsonOrPython(text.slice(start, end)) })
    opening.lastIndex = end
  }
  return found
}

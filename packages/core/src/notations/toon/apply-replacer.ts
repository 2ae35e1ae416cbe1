import type { PathStep } from '../../value/format-path.js'
import { normalize } from '../../value/normalize.js'
import { RawString } from '../../value/raw-string.js'
import { type JsonValue, setOwn, type Value, type ValueObject } from '../../value/value.js'
import type { EncodeReplacer } from './encode-options.js'
import { isLeaf } from './plan-table.js'

/** Runs a replacer over a normalised value, parents before children. */
export function applyReplacer(root: Value, replacer: EncodeReplacer): Value {
  return replace(root, [], replacer) as Value
}

function replace(original: Value, path: PathStep[], replacer: EncodeReplacer): Value | undefined {
  const answer = replacer(String(path.at(-1) ?? ''), original as JsonValue, path)
  if (answer === undefined && path.length > 0) return undefined
  // Raw text can stand only for a scalar. What the replacer returned unchanged is normal already.
  const unchanged = answer === undefined || answer === original || (answer instanceof RawString && !isLeaf(original))
  const value = unchanged ? original : normalize(answer, { asToon: true, path })
  if (isLeaf(value)) return value
  if (Array.isArray(value)) {
    const items: Value[] = []
    for (let index = 0; index < value.length; index++) {
      const item = replace(value[index], [...path, index], replacer)
      if (item !== undefined) items.push(item)
    }
    return items
  }
  const object: ValueObject = {}
  for (const key of Object.keys(value)) {
    const field = replace(value[key], [...path, key], replacer)
    if (field !== undefined) setOwn(object, key, field)
  }
  return object
}

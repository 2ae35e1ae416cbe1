import { formatKey } from '../value/format-path.js'
import { isObject, type Value } from '../value/value.js'

const MOST_FIELDS = 5000
const DEEPEST = 12

/** The dotted paths that lead to something in `value`, with lists passed through, for "did you mean" messages. */
export function listFields(value: Value): string[] {
  const fields = new Set<string>()
  const visit = (each: Value, prefix: string, depth: number): void => {
    if (Array.isArray(each)) for (const item of each) visit(item, prefix, depth)
    else if (isObject(each) && depth < DEEPEST) {
      for (const key of Object.keys(each)) {
        if (fields.size >= MOST_FIELDS) return
        const path = prefix + formatKey(key)
        fields.add(path)
        visit(each[key], `${path}.`, depth + 1)
      }
    }
  }
  visit(value, '', 0)
  return [...fields]
}

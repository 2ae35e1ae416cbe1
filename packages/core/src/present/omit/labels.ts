import { PathMatcher } from '../../paths/path-matcher.js'
import type { Writing } from '../../settings/options.js'
import { emptyLike } from '../../value/key-order.js'
import { getOwn, isScalar, setOwn, type Value } from '../../value/value.js'

/** Puts words in the place of codes. Removes from `unused` each path that it meets. */
export function applyLabels(root: Value, labels: NonNullable<Writing['labels']>, unused: Set<string>): Value {
  const visit = (value: Value, matcher: PathMatcher, inherited: string | undefined): Value => {
    const path = matcher.matched[0] ?? inherited
    for (const each of matcher.matched) unused.delete(each)
    if (isScalar(value)) return path === undefined ? value : (getOwn(labels[path], String(value)) ?? value)
    // Loops, since a callback for each level would triple the depth of the call stack.
    if (Array.isArray(value)) {
      const items: Value[] = []
      for (let at = 0; at < value.length; at++) items.push(visit(value[at], matcher.child(at), path))
      return items
    }
    const fields = emptyLike(value)
    for (const key of Object.keys(value)) setOwn(fields, key, visit(value[key], matcher.child(key), undefined))
    return fields
  }
  return visit(root, PathMatcher.of('labels', Object.keys(labels), 'paths'), undefined)
}

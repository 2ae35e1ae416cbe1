import { formatKey } from '../value/format-path.js'
import { emptyLike } from '../value/key-order.js'
import { isScalar, setOwn, type Value } from '../value/value.js'
import { PathMatcher } from './path-matcher.js'

export interface Selection {
  /** The very value that was given, if nothing went. */
  value: Value
  /** The paths that matched something. */
  matched: Set<string>
  /** The fields that were left out, with lists passed through. */
  leftOut: Set<string>
}

interface Hooks {
  /** The name of the value in something larger. */
  under?: string
  /** For `omit`: what to make of a string inside which a path could still match. */
  inString?(text: string, paths: PathMatcher, name: string): string
}

/** Keeps only what `paths` match (`fields`), or all but that (`omit`). */
export function select(root: Value, mode: 'fields' | 'omit', paths: PathMatcher, hooks: Hooks = {}): Selection {
  const [found, leftOut] = [new Set<string>(), new Set<string>()]
  const keeping = mode === 'fields'

  // `undefined` leaves the value out.
  const visit = (value: Value, matcher: PathMatcher, name: string, isItem: boolean): Value | undefined => {
    const matched = matcher.matched.length > 0
    if (matched) noteMatches(value, matcher, (path) => found.add(path))
    else if (typeof value === 'string' && matcher.alive && hooks.inString) return hooks.inString(value, matcher, name)
    if (matched || !matcher.alive || isScalar(value)) {
      // A null where a selected field's parent should be says why the field is missing.
      if (matched === keeping || (keeping && matcher.alive && value === null && !matcher.searches)) return value
      leftOut.add(isItem && !name.endsWith(']') ? `${name}[]` : name)
      return undefined
    }
    const list: Value[] = []
    const object = emptyLike(value)
    const inside = matcher.within(value)
    let [kept, isSame] = [0, true]
    for (const [step, child] of Array.isArray(value) ? value.entries() : Object.entries(value)) {
      const childName =
        typeof step === 'number' ? itemName(name, step, child, inside) : (name && `${name}.`) + formatKey(step)
      const result = visit(child, inside.child(step), childName, typeof step === 'number')
      isSame &&= result === child
      if (result === undefined) continue
      kept++
      if (typeof step === 'number') list.push(result)
      else setOwn(object, step, result)
    }
    // A record stays even if it has none of the fields, so that counts hold. What a wildcard merely searched goes.
    if (keeping && kept === 0 && !isItem && name !== '' && matcher.searches) return undefined
    return isSame ? value : Array.isArray(value) ? list : object
  }

  const value = visit(root, paths, hooks.under ?? '', false)
  return { value: value === undefined ? null : value, matched: found, leftOut }
}

/** Items are passed through, unless a path picks them by position, or one of the root's would have no name at all. */
function itemName(name: string, index: number, item: Value, list: PathMatcher): string {
  const goesWhole = isScalar(item) || list.child(index).matched.length > 0
  return list.countsItems || (name === '' && goesWhole) ? `${name}[${index}]` : name
}

/** The paths that match nothing at any depth of any of the values. It stops once all have matched. */
export function findUnmatched(values: Iterable<Value>, paths: readonly string[]): string[] {
  const unmatched = new Set(paths)
  const matcher = PathMatcher.of('literal', paths, 'paths')
  for (const value of paths.length > 0 ? values : []) {
    noteMatches(value, matcher, (path) => unmatched.delete(path))
    if (unmatched.size === 0) break
  }
  return [...unmatched]
}

/** Looks for the other paths inside a value that one path has claimed whole. */
function noteMatches(value: Value, matcher: PathMatcher, onMatch: (path: string) => void): void {
  matcher.matched.forEach(onMatch)
  if (isScalar(value) || !matcher.alive) return
  const inside = matcher.within(value)
  for (const [step, child] of Array.isArray(value) ? value.entries() : Object.entries(value)) {
    noteMatches(child, inside.child(step), onMatch)
  }
}

/** Whatever a path matches, in the order of the value. */
export function partsAt(root: Value, path: string): Value[] {
  const parts: Value[] = []
  const visit = (value: Value, matcher: PathMatcher): void => {
    if (matcher.matched.length > 0) parts.push(value)
    else if (matcher.alive && !isScalar(value)) {
      const inside = matcher.within(value)
      for (const [step, child] of Array.isArray(value) ? value.entries() : Object.entries(value))
        visit(child, inside.child(step))
    }
  }
  visit(root, PathMatcher.of('path', [path]))
  return parts
}

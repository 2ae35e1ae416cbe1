import { badOption } from '../errors/bad-option.js'
import { quoteInput } from '../errors/quote-input.js'
import { ToonsmithError } from '../errors/toonsmith-error.js'
import { listFields } from '../paths/list-fields.js'
import { nearest } from '../paths/nearest.js'
import { PathMatcher } from '../paths/path-matcher.js'
import { select } from '../paths/select.js'
import type { ValueObject } from '../value/value.js'
import { getOwn, isScalar, setOwn, type Value } from '../value/value.js'
import type { PackOptions } from './options.js'
import { describeEmpty } from './summarize.js'

export interface Reshaped {
  value: Value
  /** About paths that matched nothing. */
  notes: string[]
  leftOut: string[]
}

/** Applies `fields`, `omit` and `labels`. */
export function reshape(whole: Value, { fields, omit, labels }: PackOptions): Reshaped {
  const kept = fields && select(whole, 'fields', fields)
  const rest = omit && select(kept ? kept.value : whole, 'omit', omit)
  // What `fields` has removed already is no mistake in `omit`.
  const strayOmits =
    rest?.unmatched.length && kept ? select(whole, 'omit', rest.unmatched).unmatched : (rest?.unmatched ?? [])
  const value = (rest ?? kept ?? { value: whole }).value
  const unlabelled = new Set(Object.keys(labels ?? {}))
  const labelled = labels ? applyLabels(value, labels, unlabelled) : value
  const unmatched = [...(kept?.unmatched ?? []), ...strayOmits, ...unlabelled]
  const isEmpty = describeEmpty(whole, undefined) !== undefined
  const known = unmatched.length > 0 && !isEmpty ? listFields(whole) : []
  const near = (path: string): string => nearest(path, known).join(', ') || 'none'
  if (kept && fields.length > 0 && kept.unmatched.length === new Set(fields).size && !isEmpty) {
    throw new ToonsmithError({
      code: 'UNKNOWN_FIELD',
      problem: `No field matches ${fields.map(quoteInput).join(', ')}`,
      expected: `a path that the value has; nearest: ${fields.map(near).join('; ')}`,
      hint: 'Paths start at the root and pass through lists: items.id, items.user.login, **.url',
    })
  }
  if (isEmpty) return { value: whole, notes: [], leftOut: [] }
  return {
    value: labelled,
    notes: unmatched.map((path) => `No field matches ${quoteInput(path)}; nearest: ${near(path)}`),
    leftOut: [...(kept?.leftOut ?? []), ...(rest?.leftOut ?? [])],
  }
}

/** Removes from `unused` each path that it meets. */
function applyLabels(root: Value, labels: NonNullable<PackOptions['labels']>, unused: Set<string>): Value {
  if (!Object.values(labels).every((words) => typeof words === 'object' && words !== null)) {
    throw badOption('labels', labels, 'words by code for each path', "labels: { priority: { 1: 'urgent' } }")
  }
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
    const fields: ValueObject = {}
    for (const key of Object.keys(value)) setOwn(fields, key, visit(value[key], matcher.child(key), undefined))
    return fields
  }
  return visit(root, PathMatcher.of('labels', Object.keys(labels), true), undefined)
}

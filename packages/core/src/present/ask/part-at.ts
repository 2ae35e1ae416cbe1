import { quoteInput } from '../../errors/quote-input.js'
import { ToonsmithError } from '../../errors/toonsmith-error.js'
import { listFields } from '../../paths/list-fields.js'
import { nearest } from '../../paths/nearest.js'
import { PathMatcher } from '../../paths/path-matcher.js'
import { partsAt, select } from '../../paths/select.js'
import { findMainCollection } from '../../value/main-collection.js'
import type { Value } from '../../value/value.js'

const SLICE = /^(.*?)\.?\[(-?\d*):(-?\d*)\](.*)$/
const BETWEEN_FIELDS = /\s*,\s*(?=(?:[^"]*"[^"]*")*[^"]*$)/

/** What is at a path. Models also write one as an outline does, with a slice, or as a list of the records' fields. */
export function partAt(whole: Value, given: string): Value {
  const path = given
    .trim()
    .replace(/\?(?=[.[]|$)/g, '')
    .replace(/^\.(?=\[|$)/, '$')
  const records = findMainCollection(whole)?.value
  const [, before, from, to, after] = SLICE.exec(path) ?? []
  if (before !== undefined) {
    const list = before === '' || before === '$' ? records : partAt(whole, before)
    const slice = Array.isArray(list) ? list.slice(Number(from), to === '' ? undefined : Number(to)) : undefined
    if (slice) return after === '' ? slice : partAt(slice, after)
  }
  const fields = path.split(BETWEEN_FIELDS).filter(Boolean)
  for (const value of records && records !== whole ? [whole, records] : [whole]) {
    const parts = fields.map((field) => partsAt(value, field))
    if (parts.length === 0 || parts.some(({ length }) => length === 0)) continue
    if (fields.length > 1) return select(value, 'fields', PathMatcher.of('path', fields)).value
    return parts[0].length === 1 ? parts[0][0] : parts[0]
  }
  const missing =
    fields.find((field) => partsAt(records ?? whole, field).length + partsAt(whole, field).length === 0) ?? given
  throw new ToonsmithError({
    code: 'UNKNOWN_FIELD',
    problem: `The result has nothing at ${quoteInput(missing)}`,
    expected: `a path that it has; nearest: ${nearest(missing, listFields(whole)).join(', ') || 'none'}`,
    hint: 'Paths start at the root and pass through lists. Fields that were left out on purpose cannot be fetched.',
  })
}

import { parsePath, ROOTED } from '../paths/parse-path.js'
import { PathMatcher } from '../paths/path-matcher.js'
import { select } from '../paths/select.js'
import { formatKey } from '../value/format-path.js'
import { isMap, MOST_FIELDS, MOST_IN_A_RECORD } from '../value/is-map.js'
import { weigh } from '../value/main-collection.js'
import { isObject, isScalar, type Value, type ValueObject } from '../value/value.js'

export interface FieldCost {
  /** As `omit` takes it. */
  path: string
  /** What leaving the field out would save in the recommended format. */
  tokens: number
  /** That as a share of the whole. */
  share: number
}

const REPORTED = 5
const SPARE = 2
/** In characters: the largest value that is not sampled, and all that is written to rank the fields of one. */
const LARGEST_WHOLE = 60_000
const MOST_WRITTEN = 3_000_000
const FEWEST_SAMPLED = 8
const DEEPEST_SAMPLED = 4
const NEARLY_ALL = 0.9
const LONGEST_PATH = 500

/** Measures each field by writing the value without it. A large value is first ranked on its first records. */
export function costliestFields(
  value: Value,
  total: number,
  tokensOf: (value: Value) => number | undefined,
  most = REPORTED,
): FieldCost[] {
  const sample = sampleOf(value)
  const nominees = heaviestPaths(value)
  const finalists =
    sample === value
      ? nominees
      : dearestAmong(heaviestPaths(sample), sample, tokensOf(sample) ?? 0, tokensOf, most + SPARE)
  return dearestAmong(
    finalists.map(({ path }) => nominees.find((each) => each.path === path) ?? { path, weight: 0 }),
    value,
    total,
    tokensOf,
    most,
  )
}

interface Nominee {
  path: string
  /** About the characters of its values, which no field's tokens exceed. */
  weight: number
}

/** A long field may cost next to nothing as a pattern, so the search goes on until no shorter one could win. */
function dearestAmong(
  nominees: Nominee[],
  value: Value,
  total: number,
  tokensOf: (value: Value) => number | undefined,
  most: number,
): FieldCost[] {
  const costs: FieldCost[] = []
  const affordable = Math.max(most + SPARE, MOST_WRITTEN / weigh(value))
  for (const { path, weight } of nominees.toSorted((a, b) => b.weight - a.weight).slice(0, affordable)) {
    if (weight < (costs[most - 1]?.tokens ?? 0)) break
    const tokens = total - (tokensOf(select(value, 'omit', PathMatcher.of('omit', [path])).value) ?? total)
    if (tokens > 0) costs.push({ path, tokens, share: tokens / total })
    costs.sort((a, b) => b.tokens - a.tokens)
  }
  return costs.slice(0, most)
}

/** To `omit`, a bare name would be that field at any depth. */
const exactly = (path: string): string => (parsePath(path).length === 1 && !ROOTED.test(path) ? `$.${path}` : path)

/** The value with each long list cut to its start; or the value itself, if it is small. */
function sampleOf(value: Value): Value {
  const share = LARGEST_WHOLE / weigh(value)
  const shorten = (each: Value, depth: number): Value => {
    if (Array.isArray(each)) return each.slice(0, Math.max(FEWEST_SAMPLED, Math.ceil(each.length * share)))
    if (!isObject(each) || depth === DEEPEST_SAMPLED) return each
    return Object.fromEntries(Object.entries(each).map(([key, inner]) => [key, shorten(inner, depth + 1)]))
  }
  return share >= 1 ? value : shorten(value, 0)
}

/** An address, a URL or an id. However few such keys there are, a report must not show one. */
const isDatum = (key: string): boolean => /\S@\S|:\/\/|\d{6}|[\da-f]{8}-[\da-f]{4}/i.test(key)

/** The keys of a short record in a list are its columns, even if they are years. */
function hasKeysOfData(object: ValueObject, isListed: boolean): boolean {
  const keys = Object.keys(object)
  const isRow = isListed && keys.length <= MOST_FIELDS && Object.values(object).every(isScalar)
  return keys.some(isDatum) || (!isRow && isMap(keys, Object.values(object)))
}

/** A field is a scalar, a list of scalars or a map. A map's keys are data, so its records are reached by `*`. */
function heaviestPaths(root: Value): Nominee[] {
  const tallies = new Map<string, { weight: number; last: Value }>()
  const wholeWeight = weigh(root)
  const count = (each: Value, path: string): void => {
    if (path === '' || path.length >= 2 * LONGEST_PATH) return
    const tally = tallies.get(path) ?? { weight: 0, last: null }
    // A repeated value is likely to become a default, and to cost little.
    tally.weight += each === tally.last ? 1 : weigh(each)
    tally.last = each
    tallies.set(path, tally)
  }
  const visit = (each: Value, path: string, isListed = false): void => {
    if (isObject(each) && path.length < LONGEST_PATH) {
      const stem = path && `${path}.`
      if (!hasKeysOfData(each, isListed)) for (const key of Object.keys(each)) visit(each[key], stem + formatKey(key))
      else if (Object.values(each).every(isObject)) {
        // One that is nearly everything is the data itself, as a main list is.
        if (weigh(each) < wholeWeight * NEARLY_ALL) count(each, path)
        for (const record of Object.values(each)) visit(record, `${stem}*`)
      } else count(each, path)
    } else if (Array.isArray(each) && !each.every(isScalar)) for (const item of each) visit(item, path, true)
    else count(each, path)
  }
  if (
    isObject(root) &&
    !Object.values(root).every(isObject) &&
    Object.keys(root).length <= MOST_IN_A_RECORD &&
    !Object.keys(root).some(isDatum)
  )
    for (const key of Object.keys(root)) visit(root[key], formatKey(key))
  else visit(root, '')
  return [...tallies].map(([path, { weight }]) => ({ path: exactly(path), weight }))
}

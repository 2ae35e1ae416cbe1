import { plural, withCommas } from '../errors/quote-input.js'
import type { Collection } from '../value/main-collection.js'
import { fieldsOf, getOwn, isObject, type Value } from '../value/value.js'
import { wordsOf } from '../value/words.js'

const MOST_KINDS = 5
const LONGEST_KIND = 24
const MOST_TOTALS = 8
const TOTAL_NAME = /\b(?:total|count|num|tests|pass(?:es|ed)|fail(?:ures|ed)|errors|warnings)\b/
const TOTAL_HOLDERS = ['stats', 'summary', 'totals']
const TELLING_NAME = /^(?:state|status|level|severity|outcome|type|kind)$/i

export function nounFor(collection: Collection | undefined): string {
  const key = collection?.path.at(-1)
  return typeof key === 'string' && /^[a-z][\w ]{0,30}[^su]s$/i.test(key) ? key : 'items'
}

/** Says so if a result holds nothing: no value at all, or only empty lists and their counts. */
export function describeEmpty(value: Value, noun: string | undefined): string | undefined {
  if (Array.isArray(value) && value.length === 0)
    return noun ? `The result is empty: no ${noun}.` : 'The result is empty.'
  if (value === null || value === '') return 'The result is empty.'
  if (!isObject(value)) return undefined
  const keys = Object.keys(value)
  if (keys.length === 0) return 'The result is empty.'
  const list = keys.length <= MOST_KINDS ? keys.find((key) => Array.isArray(value[key])) : undefined
  const holdsNothing = (field: Value): boolean => (Array.isArray(field) ? field.length === 0 : !field || field === true)
  return list !== undefined && keys.every((key) => holdsNothing(value[key]))
    ? `The result is empty: no ${noun ?? list}.`
    : undefined
}

/** Only what can be counted: "50 issues: 31 open, 19 closed". The document's own totals come first. */
export function summarize(value: Value, collection: Collection | undefined, noun: string): string {
  const totals = ownTotals(value)
  // Several totals show that the list's records are not what the document counts: suites, say, and not tests.
  return [totals.join(', '), describeList(value, collection, noun, totals.length > 1)].filter(Boolean).join('; ')
}

function ownTotals(value: Value): string[] {
  const holders = [value, ...TOTAL_HOLDERS.map((key) => getOwn(fieldsOf(value), key))]
  const fields = holders.flatMap((holder) => Object.entries(fieldsOf(holder)).slice(0, 100))
  const totals = fields.filter(
    ([key, each]) => Number.isInteger(each) && each !== 0 && TOTAL_NAME.test(wordsOf(key).join(' ')),
  )
  return totals.slice(0, MOST_TOTALS).map(([key, each]) => `${key} ${withCommas(each as number)}`)
}

function describeList(value: Value, collection: Collection | undefined, noun: string, sizeOnly: boolean): string {
  const list = Array.isArray(value) ? value : collection?.value
  if (!Array.isArray(list))
    return isObject(value) ? `An object with ${plural(Object.keys(value).length, 'key')}` : 'A single value'
  const size = plural(list.length, noun.replace(/ies$/, 'y').replace(/(?<=ch|sh|ss|x)es$|s$/, ''), noun)
  const keys = isObject(list[0]) && list.length > 1 && !sizeOnly ? Object.keys(list[0]).slice(0, 50) : []
  for (const key of [...keys.filter((name) => TELLING_NAME.test(name)), ...keys]) {
    const kinds = countKinds(list, key)
    if (kinds === undefined || (!TELLING_NAME.test(key) && (kinds.length < 2 || kinds.length * 2 > list.length)))
      continue
    const by = TELLING_NAME.test(key) ? '' : ` by ${key}`
    return `${size}${by}: ${kinds.map(([kind, count]) => `${withCommas(count)} ${kind}`).join(', ')}`
  }
  return size
}

/** How often each value occurs, commonest first, if every record has one of a few short words there. */
function countKinds(records: Value[], key: string): [string, number][] | undefined {
  const counts = new Map<string, number>()
  for (const record of records) {
    const kind = isObject(record) ? getOwn(record, key) : undefined
    if (typeof kind !== 'string' || kind === '' || kind.length > LONGEST_KIND) return undefined
    if (counts.set(kind, (counts.get(kind) ?? 0) + 1).size > MOST_KINDS) return undefined
  }
  return [...counts].sort((a, b) => b[1] - a[1])
}

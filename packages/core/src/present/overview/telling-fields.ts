import { isTime } from '../../value/times.js'
import { isScalar } from '../../value/value.js'
import { wordsOf } from '../../value/words.js'
import type { Column } from './column.js'

/** The fields that tell records apart. */
export interface Telling {
  id?: Column
  name?: Column
  state?: Column
  link?: Column
  /** Of records that have no id: the other short fields that vary, the most telling first. */
  marks: Column[]
}

/** What a column of scalars is like, judged on its first values. */
interface Profile {
  column: Column
  /** Its key, as words. */
  words: string
  kind: 'link' | 'time' | 'code' | 'text' | 'integer' | 'other'
  length: number
  /** How many records have a value there, and how many different ones there are. */
  filled: number
  distinct: number
}

const LEVELS = 3
const EXAMINED = 20
/** The share of the records that must have a field. Some may have no name. */
const MOSTLY = 0.8
const SOME = 1 / 3
const LONGEST = { id: 80, name: 200, state: 32 }
const MOST_STATES = 12
const MOST_MARKS = 6
const AMOUNT = /price|cost|amount/i
const LINK = /^https?:\/\/\S+$/
const PICTURE_OR_TEMPLATE = /\.(?:png|jpe?g|gif|svg|ico|webp)(?:$|\?)|[{}]/i
/** A hash or a UUID says nothing to a reader. */
const OPAQUE = /^[\da-f-]{16,}$|^(?=.*\d)(?=.*[A-Z])(?=.*[a-z])[\w+/=-]{16,}$/

/** The data says which fields may serve. Among several that may, the first of these patterns to match a key decides. */
const PREFERRED = {
  id: [/^(?:id|number|key|sha)$/, /\b(?:number|key|sha|code)$|(?<!\bu?u)id$/, /^(?:full )?name$|^path$/],
  name: [/^(?:title|full name|name|label|subject|summary)$/, /\b(?:title|name)$/, /^(?:message|text|description)$/],
  state: [
    /^(?:state|status|conclusion|outcome|result|phase)$/,
    /^(?:reason|level|severity)$|\b(?:state|status)$/,
    /\b(?:type|kind)$/,
  ],
  link: [/^(?:html url|web url|permalink)$/, /^(?:url|link|href)$/, /\b(?:page|web|html)\b/],
}

export const wordsOfKey = ({ key }: Column): string => wordsOf(`${key}`).join(' ')
export const isNamedLikeState = (column: Column): boolean =>
  PREFERRED.state.slice(0, 2).some((pattern) => pattern.test(wordsOfKey(column)))

const chosen = new WeakMap<Column, Telling>()

export function tellingFields(records: Column): Telling {
  if (!chosen.has(records)) chosen.set(records, choose(records))
  return chosen.get(records) as Telling
}

function choose(records: Column): Telling {
  const total = records.values.length
  const open = records.fields(LEVELS).flatMap((column) => profileOf(column, total) ?? [])
  const ownId = `${records.parent ? wordsOfKey(records.parent).replace(/s$/, '') : ''} id`
  const take = (
    role: keyof typeof PREFERRED,
    mayServe: (each: Profile) => boolean,
    cost: (each: Profile) => number,
  ) => {
    const patterns = PREFERRED[role]
    const rankOf = ({ words, column, kind, filled }: Profile): number => {
      const rank = role === 'id' && words === ownId ? 0 : patterns.findIndex((pattern) => pattern.test(words))
      const doubts = role === 'name' ? Number(kind === 'code') + (filled < MOSTLY * total ? patterns.length : 0) : 0
      // A field of an inner object may well be that of another thing, such as its author's name.
      return (rank < 0 ? patterns.length : rank) + doubts + 1.5 * (column.depth - records.depth)
    }
    const [best] = open
      .filter((each) => (role === 'name' || each.filled >= MOSTLY * total) && mayServe(each))
      .sort((a, b) => rankOf(a) - rankOf(b) || cost(a) - cost(b))
    if (best) open.splice(open.indexOf(best), 1)
    return best?.column
  }
  const isOfMap = records.isKeyed
  const isUnique = ({ distinct, filled }: Profile): boolean => distinct === filled
  const isWords = ({ kind, column }: Profile): boolean =>
    kind === 'text' ||
    (kind === 'code' && /^[^/].*\p{L}/u.test(`${column.values[0]}`) && !OPAQUE.test(`${column.values[0]}`))
  // Among a few records an integer may be unique by chance, as a size is.
  const isIdLike = ({ kind, words }: Profile): boolean =>
    kind === 'code' || (kind === 'integer' && (total > EXAMINED || PREFERRED.id[1].test(words)))
  const id = isOfMap
    ? undefined
    : take(
        'id',
        (each) => isUnique(each) && isIdLike(each) && each.length <= LONGEST.id,
        ({ kind, words, length }) => length + (kind === 'integer' && !PREFERRED.id[1].test(words) ? LONGEST.id : 0),
      )
  const name = take(
    'name',
    (each) =>
      isWords(each) && each.distinct > 1 && (each.distinct * 2 > each.filled || PREFERRED.name[0].test(each.words)),
    ({ distinct, length }) => (length > LONGEST.name ? 1 : -distinct / total),
  )
  const state = take(
    'state',
    (each) =>
      isWords(each) &&
      each.distinct > 1 &&
      each.distinct <= MOST_STATES &&
      each.length <= LONGEST.state &&
      (isNamedLikeState(each.column) || (!isUnique(each) && each.column.parent === records)),
    ({ distinct }) => distinct,
  )
  const link = take(
    'link',
    (each) => each.kind === 'link' && each.distinct >= MOSTLY * each.filled,
    ({ length }) => length,
  )
  const worth = ({ column, words, distinct, length }: Profile): number =>
    PREFERRED.id[1].test(words)
      ? Number.POSITIVE_INFINITY
      : (distinct / Math.max(length, 3)) * (AMOUNT.test(column.path()) ? 2 : 1)
  const marks = open
    .filter(
      ({ distinct, length, filled }) =>
        !id && !isOfMap && distinct > 1 && length <= LONGEST.state && filled >= MOSTLY * total,
    )
    .sort((a, b) => Math.sign(worth(b) - worth(a)) || 0)
    .slice(0, MOST_MARKS)
  return { id, name, state, link, marks: marks.map(({ column }) => column) }
}

function profileOf(column: Column, total: number): Profile | undefined {
  if (column.values.length < SOME * total || !isScalar(column.values[0])) return undefined
  const { scalars } = column.tally
  const filled = scalars.reduce((sum, { count }) => sum + count, 0)
  if (filled < SOME * total) return undefined
  const texts = scalars.slice(0, EXAMINED).map(({ value }) => `${value}`)
  const length = texts.reduce((sum, text) => sum + text.length, 0) / texts.length
  return {
    column,
    words: wordsOfKey(column),
    kind: kindOf(texts, typeof scalars[0].value),
    length,
    filled,
    distinct: scalars.length,
  }
}

function kindOf(texts: string[], type: string): Profile['kind'] {
  if (type !== 'string') return texts.every((text) => /^\d+$/.test(text)) ? 'integer' : 'other'
  if (texts.every((text) => LINK.test(text)))
    return texts.some((text) => PICTURE_OR_TEMPLATE.test(text)) ? 'other' : 'link'
  if (texts.every(isTime)) return 'time'
  return texts.some((text) => /[\s\u2e80-\u9fff]/.test(text)) ? 'text' : 'code'
}

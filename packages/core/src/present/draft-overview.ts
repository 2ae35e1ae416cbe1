import { attempt } from '../errors/attempt.js'
import { listNames, withCommas } from '../errors/quote-input.js'
import { type Collection, findMainCollection, sizeOf } from '../value/main-collection.js'
import { isObject, type Value } from '../value/value.js'
import { largestFit } from './cut/largest-fit.js'
import { type Field, Overview } from './cut/overview.js'
import type { Draft } from './draft.js'

/** What an overview adds to a draft of the fields that it shows. */
export interface Abridgement {
  notice: string
  leftOut: string[]
  /** The way to the first record, as an example of how to fetch one. */
  record?: Collection['path']
  /** Whether it may be paged, which is only for when not even ids and names fit. */
  mayPage: boolean
}

/** Drafts a value. Without `mayPage` it is drafted whole, and its `tokens` may then be over the budget. */
export type DraftAbridged = (value: Value, abridgement: Abridgement) => Draft & { tokens: number }

/** After the fields that fit in order, so many later ones are tried, which may be cheaper. */
const LATE_TRIES = 10
/** A shorter start of a long text tells nothing. */
const SHORTEST_START = 60
/** A list that is less of the value than this is one of its fields. */
const LEAST_SHARE_OF_RECORDS = 0.5

/** Every record's id, name and state, and then what else fits. `undefined` if the value has no fields to choose among. */
export function draftOverview(value: Value, budget: number, noun: string, draft: DraftAbridged): Draft | undefined {
  const main = findMainCollection(value)
  const collection = main && main.share >= LEAST_SHARE_OF_RECORDS ? main : undefined
  const overview = new Overview(value, collection?.path.filter((step) => typeof step === 'string').length ?? 0)
  const { fields, essentials } = overview
  if (fields.length < 2 || essentials === 0) return undefined
  const first = collection && (isObject(collection.value) ? Object.keys(collection.value)[0] : 0)
  const record = collection && [...collection.path, first as string | number]
  const subject = collection
    ? `overview of ${withCommas(sizeOf(collection))} ${isObject(collection.value) ? 'keys' : noun}`
    : 'overview'

  const attemptWith = (some: Field[], longest = SHORTEST_START, mayPage = false): Draft & { tokens: number } => {
    const kept = new Set(some)
    const leftOut = overview.leftOut(kept)
    const shortened = some.filter(({ isLong }) => isLong).map(({ path }) => path)
    const names = (paths: string[]): string =>
      listNames(namesWithin(paths, collection), Math.max(6, Math.floor(budget / 25)))
    const parts = [
      subject,
      ...(leftOut.length > 0 ? [`fields left out: ${names(leftOut)}`] : []),
      ...(shortened.length > 0 ? [`cut short with …: ${names(shortened)}`] : []),
    ]
    return draft(overview.view(kept, longest), {
      notice: parts.join('; '),
      leftOut: [...leftOut, ...shortened],
      record,
      mayPage,
    })
  }

  // A record takes a token at the very least, so more of them need not be written out to know that they do not fit.
  const least = collection && sizeOf(collection) > budget ? undefined : attemptWith(fields.slice(0, essentials))
  if (least === undefined || least.tokens > budget) {
    const mayPage = collection !== undefined && essentials < fields.length
    return mayPage ? attempt(() => attemptWith(fields.slice(0, essentials), SHORTEST_START, true)) : undefined
  }
  // With every field, and none cut short, it would be the whole, which does not fit.
  const most = fields.length - (fields.some(({ isLong }) => isLong) ? 0 : 1)
  const inOrder = largestFit({ size: essentials, attempt: least }, most, budget, (size) =>
    attemptWith(fields.slice(0, size)),
  )
  const kept = fields.slice(0, inOrder.size)
  let best = inOrder.attempt
  for (const field of fields.slice(inOrder.size + 1, inOrder.size + 1 + LATE_TRIES)) {
    const tried = attemptWith([...kept, field])
    if (tried.tokens > budget) continue
    kept.push(field)
    best = tried
  }
  if (!kept.some(({ isLong }) => isLong)) return best
  return largestFit({ size: SHORTEST_START, attempt: best }, 8 * budget, budget, (size) => attemptWith(kept, size), 20)
    .attempt
}

/** The fields of the records go by their own names, and those around the records by their paths from the root. */
function namesWithin(paths: string[], collection: Collection | undefined): string[] {
  const way = collection?.path.filter((step) => typeof step === 'string').join('.') ?? ''
  const stem = new RegExp(`^${way.replace(/\W/g, '\\$&')}${way === '' ? '' : '\\.'}(?:\\*\\.)?`)
  return paths.map((path) => path.replace(stem, ''))
}

import { formatPath, type PathStep } from '../../value/format-path.js'
import { type Collection, weigh } from '../../value/main-collection.js'
import { isObject, setOwn, type Value, type ValueObject } from '../../value/value.js'
import type { Matcher } from '../ask/matcher.js'
import type { Page } from '../payload-writer.js'
import { cutNotice, pageNotice } from './notices.js'
import { type Cut, Shortener } from './shorten.js'

export const WHOLE = Number.POSITIVE_INFINITY
const SAMPLE_RECORDS = 200
const SAMPLE_WEIGHT = 200_000

/** How much of a value to show. Allowances are rough lengths in characters. */
export interface Portion {
  offset: number
  /** Records of the collection. */
  count: number
  /** The allowance of the last of them. */
  last: number
  /** The allowance of everything around the collection. */
  rest: number
}

/** Tells of a list that is itself one page of something larger. */
export interface Window {
  /** @param passed How many of its rows the model is done with. */
  notice(passed: number, noun: string): string
}

export interface View {
  value: Value
  cuts: Cut[]
  notices: string[]
  page?: Page
  nextOffset?: number
}

/** Cuts a value down to a portion: a page of its main collection, and as much around that as is allowed. */
export class Pager {
  readonly total: number
  /** How much of the value its collection is. */
  readonly share: number
  private readonly shortener: Shortener
  private readonly keys: string[] | undefined

  constructor(
    private readonly root: Value,
    private readonly collection: Collection | undefined,
    private readonly noun: string,
    private readonly promisesNext: boolean,
    matcher?: Matcher,
    readonly window?: Window,
  ) {
    this.shortener = new Shortener(matcher)
    const value = collection?.value ?? []
    this.share = collection?.share ?? 0
    this.keys = Array.isArray(value) ? undefined : this.shortener.keysOf(value)
    this.total = (this.keys ?? (value as Value[])).length
  }

  /** Whether the whole value is short enough to be worth trying as it is. */
  weighsAtMost(limit: number): boolean {
    return weigh(this.root, limit, this.shortener) <= limit
  }

  view({ offset, count, last, rest }: Portion): View {
    const { collection, keys, total } = this
    const cuts: Cut[] = []
    if (collection === undefined) {
      const value = this.shorten(this.root, rest, [], cuts)
      return { value: value === undefined ? '' : value, cuts, notices: cuts.map(cutNotice) }
    }
    if (count === total && offset === 0 && Math.min(last, rest) === WHOLE)
      return { value: this.root, cuts, notices: this.window ? [this.window.notice(count, this.noun)] : [] }
    const shown: Value[] | ValueObject = keys ? {} : []
    for (let at = offset; at < offset + count; at++) {
      const allowance = at === offset + count - 1 ? last : WHOLE
      const record = this.shorten(this.recordAt(at), allowance, [...collection.path, keys ? keys[at] : at], cuts)
      if (record === undefined) continue
      if (Array.isArray(shown)) shown.push(record)
      else setOwn(shown, (keys as string[])[at], record)
    }
    const value = this.around(this.root, 0, shown, rest, cuts)
    const notices = cuts.map(cutNotice)
    const range: Cut = { kind: keys ? 'keys' : 'items', path: formatPath(collection.path), offset, shown: count, total }
    const hasMore = offset + count < total
    if (hasMore) cuts.unshift(range)
    if (this.window) notices.unshift(this.window.notice(count, this.noun))
    else if (hasMore || offset > 0) notices.unshift(pageNotice(range, keys ? 'keys' : this.noun, this.promisesNext))
    const page = hasMore || offset > 0 ? { collection: shown, sample: () => this.sample() } : undefined
    return { value, cuts, notices, page, nextOffset: hasMore ? offset + count : undefined }
  }

  private shorten(value: Value, allowance: number, path: PathStep[], cuts: Cut[]): Value | undefined {
    return allowance === WHOLE ? value : this.shortener.shorten(value, allowance, path, cuts)
  }

  private recordAt(index: number): Value {
    return ((this.collection as Collection).value as Record<PathStep, Value>)[this.keys ? this.keys[index] : index]
  }

  /** Rebuilds the way down to the collection, with `shown` in its place and whatever stands beside the way shortened. */
  private around(value: Value, depth: number, shown: Value, rest: number, cuts: Cut[]): Value {
    const { path } = this.collection as Collection
    if (depth === path.length) return shown
    const step = path[depth]
    if (!isObject(value)) return [this.around((value as Value[])[0], depth + 1, shown, rest, cuts)]
    const { [step]: onTheWay, ...beside } = value
    const before = cuts.length
    const kept = this.shorten(beside, rest, path.slice(0, depth), cuts) as ValueObject
    // The key on the way is shown too.
    const own = cuts[before]
    if (own?.kind === 'keys' && own.path === formatPath(path.slice(0, depth)))
      cuts[before] = { ...own, shown: own.shown + 1, total: own.total + 1 }
    const object: ValueObject = {}
    for (const key of Object.keys(value)) {
      if (key === step) setOwn(object, key, this.around(onTheWay, depth + 1, shown, rest, cuts))
      else if (Object.hasOwn(kept, key)) setOwn(object, key, kept[key])
    }
    return object
  }

  private sample(): Value[] {
    const records: Value[] = []
    for (let weight = 0; records.length < Math.min(this.total, SAMPLE_RECORDS); ) {
      const record = this.recordAt(records.length)
      weight += weigh(record, SAMPLE_WEIGHT, this.shortener)
      if (weight > SAMPLE_WEIGHT) break
      records.push(record)
    }
    return records
  }
}

import { formatPath, type PathStep } from '../../value/format-path.js'
import { PER_ENTRY, type WeightMemo, weigh } from '../../value/main-collection.js'
import { isScalar, setOwn, type Value, type ValueObject } from '../../value/value.js'
import type { Matcher } from '../ask/matcher.js'
import type { Omission } from '../draft.js'
import { isIndivisible, safeCut } from './cut-text.js'
import { Importance, importanceOf } from './importance.js'

export type Cut = Extract<Omission, { total: number }>

/** A share smaller than this shows too little to be worth its notice, so keys are left out instead. */
const SMALLEST_SHARE = 120
const MOST_NAMED_KEYS = 5
/** More keys than could fit, and yet few enough that a huge map costs nothing. */
const keysToConsider = (allowance: number): number => 200 + Math.ceil(allowance / 4)

/** Shortens values to a rough length in characters. The caller counts the real tokens and tries another length. */
export class Shortener implements WeightMemo {
  readonly weights = new Map<object, number>()
  // Listing the keys of a huge map again at each attempt would cost more than all the rest.
  private readonly keyLists = new Map<ValueObject, string[]>()

  /** @param matcher What was searched for. A text that has it is cut around it, and its field is the last to go. */
  constructor(private readonly matcher?: Matcher) {}

  readonly keysOf = (object: ValueObject): string[] => {
    const keys = this.keyLists.get(object) ?? Object.keys(object)
    if (keys.length > 100) this.keyLists.set(object, keys)
    return keys
  }

  /** Appends to `cuts` what it cuts. `undefined` means that the value is left out whole. */
  shorten(value: Value, allowance: number, path: PathStep[], cuts: Cut[]): Value | undefined {
    if (weigh(value, allowance, this) <= allowance) return value
    const note = (kind: Cut['kind'], shown: number, total: number, missing?: string[]): void => {
      if (shown < total)
        cuts.push({ kind, path: formatPath(path), offset: 0, shown, total, ...(missing && { missing }) })
    }
    if (typeof value === 'string') {
      const key = path.findLast((step) => typeof step === 'string') ?? ''
      const indivisible = isIndivisible(value, key)
      if (indivisible && value.length <= SMALLEST_SHARE && allowance > 0) return value
      const [match = 0] = this.matcher?.placesIn(value) ?? []
      if (!indivisible && allowance > 0 && match > allowance / 2) {
        const offset = safeCut(value, match - (allowance >> 1), 1)
        const window = value.slice(Math.min(offset, match), safeCut(value, match + (allowance >> 1), -1))
        cuts.push({
          kind: 'characters',
          path: formatPath(path),
          offset: Math.min(offset, match),
          shown: window.length,
          total: value.length,
        })
        return window === '' ? undefined : window
      }
      const shown = indivisible ? 0 : safeCut(value, allowance, -1)
      note('characters', shown, value.length)
      return shown === 0 && value !== '' ? undefined : value.slice(0, shown)
    }
    if (isScalar(value)) return value
    if (Array.isArray(value)) {
      const items = this.shortenList(value, allowance, path, cuts)
      note('items', items.length, value.length)
      return items
    }
    const keys = this.keysOf(value)
    const { kept, share } = this.shareOut(value, keys, allowance)
    const missing = keys.length - kept.size <= MOST_NAMED_KEYS ? keys.filter((key) => !kept.has(key)) : undefined
    note('keys', kept.size, keys.length, missing)
    const object: ValueObject = {}
    for (const key of keys.slice(0, keysToConsider(allowance)).filter((each) => kept.has(each))) {
      const field = this.shorten(value[key], share, [...path, key], cuts)
      if (field !== undefined) setOwn(object, key, field)
    }
    return object
  }

  /** Whole items from the start; or, if not even the first fits, part of that. */
  private shortenList(list: Value[], allowance: number, path: PathStep[], cuts: Cut[]): Value[] {
    let count = 0
    for (let left = allowance; count < list.length; count++) {
      left -= weigh(list[count], left, this) + 1
      if (left < 0) break
    }
    if (count > 0 || list.length === 0 || allowance < SMALLEST_SHARE) return list.slice(0, count)
    const first = this.shorten(list[0], allowance - PER_ENTRY, [...path, 0], cuts)
    return first === undefined ? [] : [first]
  }

  /** Which keys stay (in the order of `importanceOf`), and the length that each may have. */
  private shareOut(object: ValueObject, keys: string[], allowance: number): { kept: Set<string>; share: number } {
    const fields = keys.slice(0, keysToConsider(allowance)).map((key) => ({
      key,
      rank:
        typeof object[key] === 'string' && this.matcher?.test(object[key])
          ? Importance.Name
          : importanceOf(key, object[key], weigh(object[key], SMALLEST_SHARE, this) <= SMALLEST_SHARE),
    }))
    const kept = new Set<string>()
    const weights: number[] = []
    let room = allowance
    let least = 0
    for (const { key } of fields.sort((a, b) => a.rank - b.rank)) {
      const weight = weigh(object[key], allowance, this)
      least += Math.min(weight, SMALLEST_SHARE) + key.length + PER_ENTRY
      if (least > allowance) break
      room -= key.length + PER_ENTRY
      kept.add(key)
      weights.push(weight)
    }
    let sharers = weights.length
    for (const weight of weights.toSorted((a, b) => a - b)) {
      if (weight * sharers > room) break
      room -= weight
      sharers--
    }
    return { kept, share: sharers === 0 ? allowance : Math.floor(room / sharers) }
  }
}

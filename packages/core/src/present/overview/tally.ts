import { ISO_TIME } from '../../value/times.js'
import { isScalar, type Value } from '../../value/value.js'

/** One value of a column, and how often it is there. */
export interface Count {
  value: Value
  count: number
}

/** Longer fractions may differ in digits that a comparison of doubles does not see. */
const MOST_DIGITS = 16

export function isEmpty(value: Value): boolean {
  if (isScalar(value)) return value === null || value === ''
  if (Array.isArray(value)) return value.length === 0
  for (const _ in value) return false
  return true
}

/** What a column holds, counted exactly. */
export class Tally {
  /** Of `null`, `""`, `[]` and `{}`. */
  readonly empties: Count[]
  /** Of the other scalars, the commonest first. */
  readonly scalars: Count[]
  /** How many lists and objects are not empty. */
  readonly lists: number = 0
  readonly objects: number = 0

  constructor(private readonly values: Value[]) {
    const counts = new Map<Value, Count>()
    // An exact number and an empty list are objects, so the first of each spelling stands for the others.
    const firsts = new Map<string, Value>()
    for (let value of values) {
      if (typeof value === 'object' && value !== null) {
        if (!isScalar(value) && !isEmpty(value)) {
          if (Array.isArray(value)) this.lists++
          else this.objects++
          continue
        }
        const spelling = isScalar(value) ? `${value}` : Array.isArray(value) ? '[]' : '{}'
        if (!firsts.has(spelling)) firsts.set(spelling, value)
        value = firsts.get(spelling) as Value
      }
      const known = counts.get(value)
      if (known) known.count++
      else counts.set(value, { value, count: 1 })
    }
    const all = [...counts.values()]
    this.empties = all.filter(({ value }) => isEmpty(value))
    this.scalars = this.empties.length > 0 ? all.filter(({ value }) => !isEmpty(value)) : all
    if (all.length < values.length) this.scalars.sort((a, b) => b.count - a.count)
  }

  /** How many values are not empty. */
  get filled(): number {
    return this.values.length - this.empties.reduce((sum, { count }) => sum + count, 0)
  }

  /** The indexes of the least and the greatest, if all are numbers, or all times of one zone. */
  extremes(): [least: number, greatest: number] | undefined {
    const first = this.scalars[0]?.value
    const zone = typeof first === 'string' ? ISO_TIME.exec(first) : undefined
    if (first === undefined || zone === null) return undefined
    let [least, greatest] = [-1, -1]
    let [low, high]: (string | number | bigint)[] = []
    for (let at = 0; at < this.values.length; at++) {
      const value = this.values[at]
      if (value === null || value === '') continue
      const rank = zone ? timeIn(value, zone[1]) : numberIn(value)
      if (rank === undefined) return undefined
      if (least < 0 || rank < low) [least, low] = [at, rank]
      if (greatest < 0 || rank > high) [greatest, high] = [at, rank]
    }
    return [least, greatest]
  }
}

function timeIn(value: Value, zone: string | undefined): string | undefined {
  const match = typeof value === 'string' ? ISO_TIME.exec(value) : null
  return match && match[1] === zone ? match[0].slice(0, match[0].length - (zone?.length ?? 0)) : undefined
}

function numberIn(value: Value): number | bigint | undefined {
  if (typeof value === 'number') return value
  const text = typeof value === 'object' && isScalar(value) ? `${value}` : ''
  if (/^-?\d{1,99}$/.test(text)) return BigInt(text)
  return /^-?[\d.]+$/.test(text) && text.length <= MOST_DIGITS ? Number(text) : undefined
}

import type { PathStep } from './format-path.js'
import { isMap, MOST_FIELDS } from './is-map.js'
import { isScalar, type Value, type ValueObject } from './value.js'

/** The list, or the map with many keys, that makes up most of a value: what is counted, summarised and paged. */
export interface Collection {
  path: PathStep[]
  value: Value[] | ValueObject
  /** How much of the whole it is, from 0 to 1. */
  share: number
}

/** Every page repeats the way down to its collection, so that must be short. */
const DEEPEST = 12
const OTHER_SCALAR = 6
export const PER_ENTRY = 2

/** About the length of a scalar's JSON. */
function scalarWeight(value: Value): number {
  return typeof value === 'string' ? value.length + 1 : OTHER_SCALAR
}

interface Weighed {
  weight: number
  best?: Omit<Collection, 'share'> & { weight: number }
}

export function findMainCollection(root: Value): Collection | undefined {
  const { best, weight } = search(root, [])
  if (best) return { path: best.path, value: best.value, share: best.weight / weight }
  return Array.isArray(root) ? { path: [], value: root, share: 1 } : undefined
}

function search(value: Value, path: PathStep[]): Weighed {
  if (isScalar(value) || path.length > DEEPEST) return { weight: weigh(value) }
  if (Array.isArray(value) && value.length !== 1) {
    const weight = weigh(value)
    return { weight, best: value.length > 0 ? { path: [...path], value, weight } : undefined }
  }
  const steps = Array.isArray(value) ? [0] : Object.keys(value)
  let [weight, heaviest] = [PER_ENTRY, 0]
  let best: Weighed['best']
  for (const step of steps) {
    path.push(step)
    const child = search((value as Record<PathStep, Value>)[step], path)
    path.pop()
    weight += child.weight + `${step}`.length + PER_ENTRY
    heaviest = Math.max(heaviest, child.weight)
    if (child.best && child.best.weight > (best?.weight ?? 0)) best = child.best
  }
  // A list of one is itself the collection, unless it merely wraps a longer one.
  const isCollection = Array.isArray(value)
    ? (best?.weight ?? 0) * 2 < weight
    : steps.length > MOST_FIELDS &&
      heaviest * 2 < weight &&
      (path.length === 0 || isMap(steps as string[], Object.values(value)))
  return { weight, best: isCollection ? { path: [...path], value, weight } : best }
}

/** What weighing has found out already, for a caller that weighs a value and then its parts. */
export interface WeightMemo {
  keysOf(object: ValueObject): string[]
  weights: Map<object, number>
}

/** About the length of a value's JSON. Stops early, with a larger number, once that exceeds `limit`. */
export function weigh(value: Value, limit = Number.POSITIVE_INFINITY, memo?: WeightMemo): number {
  if (isScalar(value)) return scalarWeight(value)
  let weight = memo?.weights.get(value)
  if (weight !== undefined) return weight
  weight = PER_ENTRY
  if (Array.isArray(value)) {
    for (let at = 0; at < value.length && weight <= limit; at++) weight += weigh(value[at], limit - weight, memo) + 1
  } else if (memo) {
    for (const key of memo.keysOf(value)) {
      if (weight > limit) break
      weight += key.length + PER_ENTRY + weigh(value[key], limit - weight, memo)
    }
  } else {
    // for…in reads values by slot, and allocates no list of keys.
    for (const key in value) {
      if (weight > limit) break
      weight += key.length + PER_ENTRY + weigh(value[key], limit - weight)
    }
  }
  if (weight <= limit) memo?.weights.set(value, weight)
  return weight
}

export function sizeOf({ value }: Pick<Collection, 'value'>): number {
  return Array.isArray(value) ? value.length : Object.keys(value).length
}

import type { NumberPolicy } from './number-policy.js'
import { isScalar, setOwn, type Value, type ValueObject } from './value.js'

// JavaScript lists a key such as "2024" before all others, and in rising order. An object that has one is therefore
// wrapped in a proxy that remembers the order, which `Object.keys`, `for…in` and `JSON.stringify` all ask for.

const ordered = new WeakSet<ValueObject>()

const isIndexKey = (key: string): boolean => key[0] <= '9' && /^(?:0|[1-9]\d{0,9})$/.test(key)

/** A caller who takes JavaScript's numbers gets its plain objects too. */
export const keepsOrder = (numbers: NumberPolicy | undefined): boolean => numbers !== undefined && numbers !== 'safe'

function inOrder(object: ValueObject): ValueObject {
  const keys = new Set<string | symbol>(Object.keys(object))
  const proxy = new Proxy(object, {
    ownKeys: () => [...keys],
    defineProperty(target, key, field) {
      keys.add(key)
      return Reflect.defineProperty(target, key, field)
    },
    deleteProperty(target, key) {
      keys.delete(key)
      return Reflect.deleteProperty(target, key)
    },
  })
  ordered.add(proxy)
  return proxy
}

/** Adds a key after those that the object has. Go on with the object that is returned, which may be another. */
export function withKey(object: ValueObject, key: string, value: Value, inItsPlace = true): ValueObject {
  const wouldMove = inItsPlace && isIndexKey(key) && !ordered.has(object) && Object.keys(object).length > 0
  const result = wouldMove ? inOrder(object) : object
  setOwn(result, key, value)
  return result
}

/** To copy an object into, so that the copy keeps its order. */
export const emptyLike = (object: object): ValueObject => (ordered.has(object as ValueObject) ? inOrder({}) : {})

export function copyValue(value: Value): Value {
  if (isScalar(value)) return value
  if (Array.isArray(value)) return value.map(copyValue)
  const copy = emptyLike(value)
  for (const [key, each] of Object.entries(value)) setOwn(copy, key, copyValue(each))
  return copy
}

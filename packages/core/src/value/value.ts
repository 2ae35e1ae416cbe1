import { ExactNumber } from './exact-number.js'

export type JsonPrimitive = string | number | boolean | null
export type JsonObject = { [Key in string]: JsonValue } & { [Key in string]?: JsonValue | undefined }
export type JsonArray = JsonValue[] | readonly JsonValue[]
export type JsonValue = JsonPrimitive | JsonObject | JsonArray

/** What a reader gives under the default number policy. It is both a `JsonValue` and a `Value`. */
export type PlainValue = JsonPrimitive | PlainValue[] | { [key: string]: PlainValue }

export type Scalar = JsonPrimitive | ExactNumber
/** A JSON value in which a number may be an `ExactNumber`. */
export type Value = Scalar | Value[] | ValueObject
export type ValueObject = { [key: string]: Value }

export function isScalar(value: Value): value is Scalar {
  return typeof value !== 'object' || value === null || value instanceof ExactNumber
}

export function isObject(value: Value | undefined): value is ValueObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value) && !(value instanceof ExactNumber)
}

/** Assigns an own key. Plain assignment to `__proto__` would change the prototype instead. */
export function setOwn<T>(object: Record<string, T>, key: string, value: T): void {
  if (key === '__proto__') {
    Object.defineProperty(object, key, { value, writable: true, enumerable: true, configurable: true })
  } else object[key] = value
}

/** Reads an own key, so that `constructor` and the like are absent unless the data has them. */
export function getOwn<T>(object: Readonly<Record<string, T>>, key: string): T | undefined {
  return Object.hasOwn(object, key) ? object[key] : undefined
}

/** The value's keys, for data that should be an object but may be anything. */
export function fieldsOf(value: unknown): ValueObject {
  return isObject(value as Value) ? (value as ValueObject) : {}
}

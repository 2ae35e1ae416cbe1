import { typeError } from '../errors/toonsmith-error.js'
import { MAX_DEPTH, TOO_DEEP } from './depth-limit.js'
import { ExactNumber } from './exact-number.js'
import { errorPath, type PathStep } from './format-path.js'
import { RawString } from './raw-string.js'
import { setOwn, type Value, type ValueObject } from './value.js'

export interface NormalizeOptions {
  /**
   * As the reference TOON package does, leave `RawString` in place, and write any other class instance as `null`.
   * Otherwise the first becomes its text, and the second its own fields.
   */
  asToon?: boolean
  /**
   * As `JSON.stringify` does, leave out a key whose value is `undefined`, a
   * function or a symbol. Otherwise all those are `null`, as in reference TOON. Bytes become one string, in base64.
   */
  asJson?: boolean
  /** Where the value stands in a larger one. */
  path?: readonly PathStep[]
}

/** Maps a host value to the JSON data model. Whatever is JSON already is returned as it is, not copied. */
export function normalize(input: unknown, options: NormalizeOptions = {}): Value {
  return new Normalizer(options).visit(input, options.path?.length ?? 0)
}

/** The commonest values by far, which need no call to `visit`. */
function isPlainScalar(input: unknown): boolean {
  return typeof input === 'string' || Number.isFinite(input) || typeof input === 'boolean' || input === null
}

function hasNoJson(input: unknown): boolean {
  return input === undefined || typeof input === 'function' || typeof input === 'symbol'
}

class Normalizer {
  private readonly steps: PathStep[]
  private readonly ancestors: unknown[] = []

  constructor(private readonly options: NormalizeOptions) {
    this.steps = options.path ? [...options.path] : []
  }

  visit(input: unknown, depth: number): Value {
    if (typeof input !== 'object' || input === null) return normalizePrimitive(input)
    this.ancestors[depth] = input
    // Comparing with the ancestor half-way up finds any cycle within two laps, at constant cost per value.
    if (depth > 0 && this.ancestors[depth >> 1] === input) throw this.cycleOrTooDeep(depth)
    if (this.options.asJson && isBytes(input)) return toBase64(input)
    const source = this.applyToJson(input, depth)
    if (typeof source !== 'object' || source === null) return normalizePrimitive(source)
    if (Array.isArray(source)) return this.visitList(source, depth)
    const prototype = Object.getPrototypeOf(source)
    if (prototype === Object.prototype || prototype === null) return this.visitObject(source as ValueObject, depth)
    return this.visitInstance(source, depth)
  }

  private applyToJson(input: object, depth: number): unknown {
    let source: unknown = input
    for (let calls = 0; hasToJson(source); calls++) {
      if (calls > MAX_DEPTH) throw this.cycleOrTooDeep(depth)
      const next = source.toJSON()
      if (next === source) break
      source = next
    }
    return source
  }

  private visitInstance(source: object, depth: number): Value {
    if (source instanceof ExactNumber) return source
    if (source instanceof RawString) return this.options.asToon ? (source as unknown as Value) : source.value
    if (source instanceof Set) return this.visitList([...source], depth)
    if (source instanceof Map) {
      return this.visitObject(Object.fromEntries([...source].map(([key, value]) => [String(key), value])), depth)
    }
    return this.options.asToon ? null : this.visitObject({ ...source }, depth)
  }

  private visitList(list: unknown[], depth: number): Value[] {
    if (depth >= MAX_DEPTH) throw this.cycleOrTooDeep(depth)
    let result = list
    for (let index = 0; index < list.length; index++) {
      const item = list[index]
      if (isPlainScalar(item)) continue
      this.steps[depth] = index
      const normal = this.visit(item, depth + 1)
      if (normal === item) continue
      if (result === list) result = Array.from(list)
      result[index] = normal
    }
    return result as Value[]
  }

  private visitObject(object: Record<string, unknown>, depth: number): ValueObject {
    if (depth >= MAX_DEPTH) throw this.cycleOrTooDeep(depth)
    let result = object
    // for…in reads values by slot and allocates nothing, which Object.keys cannot.
    for (const key in object) {
      const item = object[key]
      if (isPlainScalar(item) || !Object.hasOwn(object, key)) continue
      this.steps[depth] = key
      const normal = this.visit(item, depth + 1)
      if (normal === item) continue
      if (result === object) result = { ...object }
      if (this.options.asJson && hasNoJson(item)) delete result[key]
      else setOwn(result, key, normal)
    }
    return result as ValueObject
  }

  private cycleOrTooDeep(depth: number): TypeError {
    const chain = this.ancestors.slice(0, depth + 1)
    const again = chain.findIndex((ancestor, at) => ancestor !== undefined && chain.indexOf(ancestor) < at)
    if (again < 0) return typeError({ code: 'TOO_DEEP', path: errorPath(this.steps.slice(0, depth)), ...TOO_DEEP })
    return typeError({
      code: 'CYCLE',
      path: errorPath(this.steps.slice(0, again)),
      problem: `This is a cycle: a circular reference back to ${errorPath(this.steps.slice(0, chain.indexOf(chain[again])))}`,
      expected: 'a tree, in which no value contains itself',
      hint: 'Replace the reference with an id, or delete it before encoding.',
    })
  }
}

function hasToJson(value: unknown): value is { toJSON(): unknown } {
  return (
    typeof value === 'object' &&
    value !== null &&
    typeof (value as { toJSON?: unknown }).toJSON === 'function' &&
    !(value instanceof ExactNumber)
  )
}

function normalizePrimitive(input: unknown): Value {
  if (isPlainScalar(input)) return input as Value
  if (typeof input !== 'bigint') return null
  return Number.isSafeInteger(Number(input)) ? Number(input) : String(input)
}

const isBytes = (input: object): input is Uint8Array | ArrayBuffer =>
  input instanceof Uint8Array || input instanceof ArrayBuffer

function toBase64(bytes: Uint8Array | ArrayBuffer): string {
  return btoa(Array.from(new Uint8Array(bytes), (byte) => String.fromCharCode(byte)).join(''))
}

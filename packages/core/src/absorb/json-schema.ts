import type { Value } from '../value/value.js'
import { mapSchema } from './map-schema.js'

/** The keywords of JSON Schema that `absorb` and `lintTools` look at. */
export interface JsonSchema {
  $ref?: string
  type?: string | string[]
  description?: string
  properties?: Record<string, JsonSchema>
  required?: string[]
  additionalProperties?: boolean | JsonSchema
  patternProperties?: Record<string, JsonSchema>
  items?: JsonSchema | JsonSchema[]
  prefixItems?: JsonSchema[]
  enum?: unknown[]
  const?: unknown
  anyOf?: JsonSchema[]
  oneOf?: JsonSchema[]
  allOf?: JsonSchema[]
  format?: string
  pattern?: string
  minimum?: number
  maximum?: number
  default?: unknown
  examples?: unknown[]
  [keyword: string]: unknown
}

const MOST_HOPS = 16

/** Follows `$ref`s within `root` and merges `allOf`, so that a schema's own keywords say it all. */
export function flatten(schema: unknown, root: unknown, hops = 0): JsonSchema {
  if (typeof schema !== 'object' || schema === null || hops > MOST_HOPS) return {}
  const own = schema as JsonSchema
  const { $ref, allOf, ...rest } = own
  const parts = [...(typeof $ref === 'string' ? [follow($ref, root)] : []), ...(Array.isArray(allOf) ? allOf : [])]
  if (parts.length === 0) return own
  // Each branch gets a share of the hops, which bounds the work for schemas that refer to themselves.
  const flat = parts.map((part) => flatten(part, root, hops + Math.ceil(Math.log2(parts.length + 1))))
  const all: JsonSchema[] = [...flat, rest]
  const merged: JsonSchema = Object.fromEntries(all.flatMap(Object.entries))
  if (merged.properties)
    merged.properties = Object.fromEntries(all.flatMap(({ properties }) => Object.entries(properties ?? {})))
  if (merged.required) merged.required = all.flatMap(({ required }) => required ?? [])
  return merged
}

function follow(reference: string, root: unknown): unknown {
  if (!reference.startsWith('#')) return undefined
  if (/^#[^/]/.test(reference)) return findAnchor(root, reference.slice(1))
  const keys = reference
    .split('/')
    .slice(1)
    .map((key) => key.replaceAll('~1', '/').replaceAll('~0', '~'))
  return keys.reduce(
    (at: unknown, key) =>
      typeof at === 'object' && at !== null && Object.hasOwn(at, key) ? Object(at)[key] : undefined,
    root,
  )
}

function findAnchor(root: unknown, name: string): unknown {
  let found: unknown
  mapSchema(root as Value, (part) => {
    if (part.$anchor === name || part.$id === `#${name}`) found ??= part
    return part
  })
  return found
}

export function branchesOf(schema: JsonSchema): JsonSchema[] {
  const branches = schema.anyOf ?? schema.oneOf
  return Array.isArray(branches) ? branches : []
}

/** The values that a schema lists as its only ones, also across a union of constants. */
export function choicesOf(schema: JsonSchema, root: unknown): unknown[] | undefined {
  const own = (each: JsonSchema): unknown[] | undefined =>
    Array.isArray(each.enum) ? each.enum : 'const' in each ? [each.const] : each.type === 'null' ? [null] : undefined
  const inBranches = branchesOf(schema).map((branch) => own(flatten(branch, root)))
  return own(schema) ?? (inBranches.length > 0 && inBranches.every(Boolean) ? inBranches.flat() : undefined)
}

export function typesOf({ type, properties, items }: JsonSchema): string[] {
  return type === undefined ? (properties ? ['object'] : items ? ['array'] : []) : [type].flat()
}

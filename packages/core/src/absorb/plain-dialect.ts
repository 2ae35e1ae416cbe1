import type { Value, ValueObject } from '../value/value.js'
import { mapSchema } from './map-schema.js'

/** What only documents a schema. The validator would take an `id` inside one for the address of a schema. */
const ANNOTATION = /^(?:example|discriminator|xml|externalDocs|x-.*)$/

/** Rewrites the spellings of OpenAPI 3.0 and draft 4 as today's JSON Schema has them. */
export function inPlainDialect(schema: Value): Value {
  return mapSchema(schema, (part) => withNull(withNumericBounds(withoutAnnotations(part))))
}

function withoutAnnotations(part: ValueObject): ValueObject {
  const kept = Object.fromEntries(Object.entries(part).filter(([keyword]) => !ANNOTATION.test(keyword)))
  return part.example === undefined ? kept : { examples: [part.example], ...kept }
}

function withNumericBounds(part: ValueObject): ValueObject {
  for (const [exclusive, bound] of [
    ['exclusiveMinimum', 'minimum'],
    ['exclusiveMaximum', 'maximum'],
  ]) {
    const isExclusive = part[exclusive]
    if (typeof isExclusive !== 'boolean') continue
    delete part[exclusive]
    if (!isExclusive || part[bound] === undefined) continue
    part[exclusive] = part[bound]
    delete part[bound]
  }
  return part
}

function withNull({ nullable, ...part }: ValueObject): ValueObject {
  if (nullable !== true) return part
  const { type, enum: choices } = part
  if (type === undefined || (part.$ref ?? part.allOf ?? part.anyOf ?? part.oneOf) !== undefined)
    return { anyOf: [part, { type: 'null' }] }
  return {
    ...part,
    type: [...new Set([type, 'null'].flat())],
    ...(Array.isArray(choices) && { enum: [...new Set([...choices, null])] }),
  }
}

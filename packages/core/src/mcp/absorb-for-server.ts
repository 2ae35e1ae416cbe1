import type { Absorbed } from '../absorb/absorb.js'
import { absorb } from '../absorb/absorb.js'
import { mapSchema } from '../absorb/map-schema.js'
import type { AbsorbRules } from '../absorb/mend.js'
import type { Value, ValueObject } from '../value/value.js'
import { isObject } from '../value/value.js'

const withoutFormats = new WeakMap<ValueObject, ValueObject>()

/** `absorb` for another's tool. In JSON Schema a `format` is an annotation, so the server is the judge of that. */
export function absorbForServer(args: ValueObject, schema: Value | undefined, rules: AbsorbRules): Absorbed<unknown> {
  if (!isObject(schema)) return absorb(args, schemaFromRules(rules), rules)
  const absorbed = absorb(args, schema, rules)
  if (absorbed.ok) return absorbed
  const lenient = withoutFormats.get(schema) ?? (mapSchema(schema, ({ format: _, ...rest }) => rest) as ValueObject)
  withoutFormats.set(schema, lenient)
  return absorb(args, lenient, rules)
}

/** Stands in for a tool's schema while that is unknown: just enough for the rules' new names to exist. */
function schemaFromRules({ rename = {} }: AbsorbRules): Record<string, unknown> {
  return { type: 'object', properties: Object.fromEntries(Object.values(rename).map((name) => [name, {}])) }
}

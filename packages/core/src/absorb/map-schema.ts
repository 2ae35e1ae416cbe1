import type { Value, ValueObject } from '../value/value.js'
import { isObject } from '../value/value.js'

const HOLDS_SCHEMAS_BY_NAME = ['properties', 'patternProperties', '$defs', 'definitions', 'dependentSchemas']
const HOLDS_SCHEMAS = [
  ...['items', 'prefixItems', 'additionalItems', 'unevaluatedItems', 'contains'],
  ...['additionalProperties', 'unevaluatedProperties', 'propertyNames'],
  ...['anyOf', 'oneOf', 'allOf', 'not', 'if', 'then', 'else'],
]

/**
 * A copy of a schema in which `change` has replaced every part, the innermost first. It tells keywords from names, so
 * a property that is called `description` or `format` is never taken for one.
 */
export function mapSchema(schema: Value, change: (part: ValueObject) => ValueObject): Value {
  if (Array.isArray(schema)) return schema.map((part) => mapSchema(part, change))
  if (!isObject(schema)) return schema
  const mapNamed = (parts: ValueObject): ValueObject =>
    Object.fromEntries(Object.entries(parts).map(([name, part]) => [name, mapSchema(part, change)]))
  const entries = Object.entries(schema).map(([keyword, value]) => {
    if (HOLDS_SCHEMAS_BY_NAME.includes(keyword) && isObject(value)) return [keyword, mapNamed(value)]
    return [keyword, HOLDS_SCHEMAS.includes(keyword) ? mapSchema(value, change) : value]
  })
  return change(Object.fromEntries(entries))
}

import type { JsonSchema } from './json-schema.js'

type Definition = Record<string, unknown>

const WRAPPERS = ['optional', 'default', 'prefault', 'catch', 'readonly', 'nonoptional', 'effects', 'pipe', 'pipeline']
const DEEPEST = 12

function definitionOf(schema: unknown): Definition & { kind: string } {
  const definition: Definition = Object(schema)._zod?.def ?? Object(schema)._def ?? {}
  return {
    ...definition,
    kind: String(definition.typeName ?? definition.type)
      .replace(/^Zod/, '')
      .toLowerCase(),
  }
}

/** Whether it is a `z.preprocess`, in Zod 3 or 4. */
export function preprocesses(schema: unknown): boolean {
  const { effect, in: first } = definitionOf(schema)
  return Object(effect).type === 'preprocess' || (first !== undefined && definitionOf(first).kind === 'transform')
}

/**
 * The names, types and choices of a Zod schema that cannot give its own JSON Schema: Zod 3, Zod Mini, and Zod 4
 * before 4.2. That is all that mending needs, since the schema itself still validates.
 */
export function shapeOfZod(schema: unknown, depth = 0): JsonSchema {
  const definition = definitionOf(schema)
  const { kind } = definition
  const inner = (each: unknown): JsonSchema => (depth < DEEPEST ? shapeOfZod(each, depth + 1) : {})
  if (definition.out !== undefined && preprocesses(schema)) return inner(definition.out)
  if (WRAPPERS.includes(kind)) return inner(definition.innerType ?? definition.schema ?? definition.in)
  if (kind === 'string' || kind === 'number' || kind === 'boolean' || kind === 'null') return { type: kind }
  if (kind === 'nullable') return { anyOf: [inner(definition.innerType), { type: 'null' }] }
  if (kind === 'array') return { type: 'array', items: inner(definition.element ?? definition.type) }
  if (kind === 'tuple') return { type: 'array', prefixItems: (definition.items as unknown[]).map(inner) }
  if (kind === 'record') return { type: 'object', additionalProperties: inner(definition.valueType) }
  if (kind === 'intersection') return { allOf: [definition.left, definition.right].map(inner) }
  if (kind.endsWith('union')) return { anyOf: (definition.options as unknown[]).map(inner) }
  if (kind === 'literal' || kind.endsWith('enum')) {
    return { enum: Object.values(definition.entries ?? definition.values ?? [definition.value]) }
  }
  if (kind !== 'object') return {}
  const fields = Object.entries(Object(schema).shape ?? Object(schema)._zod.def.shape)
  const isOptional = (field: unknown): boolean => Object(field)['~standard'].validate(undefined).issues === undefined
  const catchall = definition.catchall === undefined ? 'never' : definitionOf(definition.catchall).kind
  return {
    type: 'object',
    properties: Object.fromEntries(fields.map(([name, field]) => [name, inner(field)])),
    required: fields.filter(([, field]) => !isOptional(field)).map(([name]) => name),
    additionalProperties: definition.unknownKeys === 'passthrough' || catchall !== 'never',
  }
}

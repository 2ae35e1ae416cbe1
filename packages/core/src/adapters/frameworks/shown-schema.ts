import { mapSchema } from '../../absorb/map-schema.js'
import { sourceOf, type ToolSchema } from '../../absorb/schema-source.js'
import type { Judge } from '../../calls/arguments.js'
import { FILTER_WORDS, withFilterArgument } from '../../calls/filter-in-call.js'
import type { Described } from '../../calls/tool-set.js'
import { attemptForeign } from '../../errors/attempt.js'
import { fieldsOf, isObject, type Value, type ValueObject } from '../../value/value.js'

/** A tool's definition as the model is to see it. */
export interface Shown extends Described {
  /** Whether `inputSchema` has gained `jq`. */
  hasFilter: boolean
}

/** A closed schema whose arguments are all required may be sent in strict mode, which we cannot always see. */
function mayBeStrict({ additionalProperties, properties, required }: ValueObject): boolean {
  const isRequired = (name: string): boolean => Array.isArray(required) && required.includes(name)
  return additionalProperties === false && Object.keys(fieldsOf(properties)).every(isRequired)
}

export function withFilter({ inputSchema, isStrict }: Described): Value {
  return withFilterArgument(fieldsOf(inputSchema), isStrict ?? mayBeStrict(fieldsOf(inputSchema)))
}

export const isZod3 = (schema: unknown): boolean =>
  typeof Object(schema).safeParseAsync === 'function' && !('_zod' in Object(schema))

/** What a Standard Schema, such as one of Zod, says of a tool. Zod 3 gives only a sketch, and Zod 4 before 4.2 nothing. */
export function describeStandard(schema: unknown): Pick<Described, 'inputSchema' | 'judge'> {
  const standard = Object(schema)['~standard']
  const judge: Judge = async (args) => {
    const { value, issues } = await standard.validate(args)
    return issues ? { error: { errors: issues } } : { value }
  }
  if (isZod3(schema)) return { judge, inputSchema: sourceOf(schema as ToolSchema).json as Value }
  const json = attemptForeign(() => standard.jsonSchema?.input({ target: 'draft-07' }))
  return { judge, inputSchema: isObject(json) ? closed(json) : undefined }
}

export const isStandard = (schema: unknown): boolean => '~standard' in Object(schema) && !('$schema' in Object(schema))

/** As frameworks close objects, which some providers insist on. */
function closed(schema: ValueObject): Value {
  return mapSchema(schema, (part) =>
    part.type === 'object' && typeof part.additionalProperties !== 'object'
      ? { ...part, additionalProperties: false }
      : part,
  ) as Value
}

/** Only a framework can write Zod 3 as JSON Schema. So it gets that schema with one more field, spelt as Zod 3 spells it. */
export function zod3Shown(schema: object, { hasFilter, inputSchema }: Shown): object {
  const { _def: definition } = Object(schema)
  if (!hasFilter || definition.typeName !== 'ZodObject') return Object.create(schema)
  const fields: Record<string, { isOptional(): boolean }> = definition.shape()
  const isOptional = Object.values(fields).some((field) => field.isOptional()) && !mayBeStrict(fieldsOf(inputSchema))
  const jq = {
    _def: {
      typeName: isOptional ? 'ZodOptional' : 'ZodNullable',
      innerType: { _def: { typeName: 'ZodString', checks: [] } },
      description: FILTER_WORDS,
    },
    isOptional: () => isOptional,
    isNullable: () => !isOptional,
  }
  return Object.create(schema, { _def: { value: { ...definition, shape: () => ({ ...fields, jq }) } } })
}

export type Checked = { success: true; value: unknown } | { success: false; error: Error }

/** By these, every version of the AI SDK knows a schema of its own kind. */
export const AI_SDK_SCHEMA = Symbol.for('vercel.ai.schema')
const AI_SDK_VALIDATOR = Symbol.for('vercel.ai.validator')

/** A schema of the AI SDK's own kind. Without a check, it accepts anything. */
export function aiSchema(jsonSchema: unknown, validate?: (args: unknown) => Promise<Checked>): object {
  return { [AI_SDK_SCHEMA]: true, [AI_SDK_VALIDATOR]: true, jsonSchema, validate }
}

import { mapSchema } from '../absorb/map-schema.js'
import { sourceOf, type ToolSchema } from '../absorb/schema-source.js'
import { applyRules, type Callee, fitsSchema, type Mended, reconsider, vetUnasked } from '../calls/arguments.js'
import { textsOf } from '../calls/content-blocks.js'
import { errorResult } from '../calls/tool-error.js'
import { fieldsOf, type Value, type ValueObject } from '../value/value.js'

type Checked = { success: true; value: unknown } | { success: false; error: Error }

/** By these, every version of the AI SDK knows a schema of its own kind. */
const AI_SDK_SCHEMA = Symbol.for('vercel.ai.schema')
const AI_SDK_VALIDATOR = Symbol.for('vercel.ai.validator')

const mendings = new WeakMap<object, string[]>()

/** What a schema of ours changed to get these arguments. */
export const mendingsOf = (args: unknown): string[] => mendings.get(Object(args)) ?? []

/** The message has the three parts, since that is all of an error that the AI SDK shows a model. */
const refused = (failure: unknown): Checked => ({
  success: false,
  error: new Error(textsOf(errorResult(failure)).join('\n'), { cause: failure }),
})

function accepted(value: unknown, { changes }: Mended): Checked {
  if (changes.length > 0) mendings.set(Object(value), changes)
  return { success: true, value }
}

/** A schema of the AI SDK's own kind, from a JSON Schema and a check. */
export function aiSchema(jsonSchema: () => unknown, validate: (args: unknown) => Promise<Checked>): object {
  return {
    [AI_SDK_SCHEMA]: true,
    [AI_SDK_VALIDATOR]: true,
    get jsonSchema(): unknown {
      return jsonSchema()
    },
    validate,
  }
}

/**
 * An `inputSchema` that a model sees as it would see the given one, and that mends what that one refuses.
 *
 * @param isRemote Whether a server will judge the call.
 */
export function mendingSchema(given: unknown, facts: Omit<Callee, 'schema'>, isRemote: boolean): unknown {
  const schema = typeof given === 'function' && !('~standard' in given) ? given() : given
  if (typeof schema !== 'object' && typeof schema !== 'function') return given
  const standard = schema?.['~standard']
  let shape: Promise<Value> | undefined
  const judge = async (args: unknown): Promise<Checked | undefined> => {
    if (!standard) return schema.validate?.(args)
    const { value, issues } = await standard.validate(args)
    return issues ? { success: false, error: Object({ errors: issues }) } : { success: true, value }
  }
  const validate = async (args: unknown): Promise<Checked> => {
    shape ??= Promise.resolve(standard ? sourceOf(schema as ToolSchema).json : schema.jsonSchema)
    const callee = { ...facts, schema: await shape }
    const asked = isRemote ? vetUnasked(fieldsOf(args), callee) : applyRules(args as ValueObject, callee)
    if ('failure' in asked) return refused(asked.failure)
    const own = await judge(asked.args)
    if (own ? own.success : isRemote || fitsSchema(asked, callee))
      return accepted(own?.success ? own.value : asked.args, asked)
    const second = reconsider(asked, callee)
    if (second === undefined) return own?.success === false ? refused(own.error) : accepted(asked.args, asked)
    if ('failure' in second) return refused(second.failure)
    const again = (await judge(second.args)) ?? { success: true, value: second.args }
    return again.success ? accepted(again.value, second) : refused(again.error)
  }
  if (schema?.[AI_SDK_SCHEMA]) return aiSchema(() => schema.jsonSchema, validate)
  if (standard?.jsonSchema) return aiSchema(() => closed(standard.jsonSchema.input({ target: 'draft-07' })), validate)
  if (typeof schema?.safeParseAsync !== 'function' || '_zod' in schema) return given
  // Only the AI SDK can write Zod 3 as JSON Schema, so it gets that schema with another way to parse.
  const safeParseAsync = (args: unknown): Promise<object> =>
    validate(args).then((checked) => (checked.success ? { success: true, data: checked.value } : checked))
  return Object.assign(Object.create(schema), { safeParseAsync })
}

/** As the AI SDK closes objects, which some providers insist on. */
function closed(schema: ValueObject): unknown {
  return mapSchema(schema, (part) =>
    part.type === 'object' && typeof part.additionalProperties !== 'object'
      ? { ...part, additionalProperties: false }
      : part,
  )
}

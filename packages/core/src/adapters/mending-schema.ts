import { absorb } from '../absorb/absorb.js'
import { mapSchema } from '../absorb/map-schema.js'
import type { AbsorbRules } from '../absorb/mend.js'
import type { ToolSchema } from '../absorb/schema-source.js'
import { textsOf } from '../mcp/content-blocks.js'
import { toolError } from '../tools/tool-error.js'
import type { ValueObject } from '../value/value.js'

type Checked = { success: true; value: unknown } | { success: false; error: Error }

/** By these, every version of the AI SDK knows a schema of its own kind. */
const AI_SDK_SCHEMA = Symbol.for('vercel.ai.schema')
const AI_SDK_VALIDATOR = Symbol.for('vercel.ai.validator')

const mendings = new WeakMap<object, string[]>()

/** What a schema of ours changed to get these arguments. */
export const mendingsOf = (args: unknown): string[] => mendings.get(Object(args)) ?? []

/** An error whose message has the three parts, since that is all of it that the AI SDK shows a model. */
export function errorForModel(failure: unknown): Error {
  return new Error(textsOf(toolError(failure) as ValueObject).join('\n'), { cause: failure })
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

/** An `inputSchema` that a model sees as it would see the given one, and that mends the arguments before it judges them. */
export function mendingSchema(given: unknown, rules: AbsorbRules): unknown {
  const schema = typeof given === 'function' && !('~standard' in given) ? given() : given
  if (typeof schema !== 'object' && typeof schema !== 'function') return given
  const standard = schema?.['~standard']
  const validate = async (args: unknown): Promise<Checked> => {
    try {
      const absorbed = absorb(args, schema as ToolSchema, rules)
      if (!absorbed.ok) return { success: false, error: errorForModel(absorbed.error) }
      if (absorbed.changes.length > 0)
        mendings.set(
          Object(absorbed.args),
          absorbed.changes.map(({ message }) => message),
        )
      return { success: true, value: absorbed.args }
    } catch {
      // A schema that has to wait cannot guide mending, but it still judges.
      if (!standard) return (await schema.validate?.(args)) ?? { success: true, value: args }
      const { value, issues } = await standard.validate(args)
      return issues ? { success: false, error: errorForModel({ errors: issues }) } : { success: true, value }
    }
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

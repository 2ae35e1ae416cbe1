import { badOption } from '../errors/bad-option.js'
import type { PathStep } from '../value/format-path.js'
import { preprocesses, shapeOfZod } from './zod-shape.js'

interface StandardIssue {
  readonly message: string
  readonly path?: readonly (PropertyKey | { readonly key: PropertyKey })[] | undefined
}
type StandardResult =
  { readonly value: unknown; readonly issues?: undefined } | { readonly issues: readonly StandardIssue[] }

/** What we need of a Zod schema. It is the Standard Schema interface, so Zod is not a dependency. */
export interface StandardSchema<Output = unknown> {
  readonly '~standard': {
    readonly validate: (value: unknown) => StandardResult | Promise<StandardResult>
    readonly types?: { readonly output: Output } | undefined
  }
}

/** A JSON Schema, a Zod or other Standard Schema, or what the AI SDK's `jsonSchema()` returns. */
export type ToolSchema = StandardSchema | { readonly [keyword: string]: unknown }
export type ArgumentsOf<Schema> = Schema extends StandardSchema<infer Output> ? Output : Record<string, unknown>

export interface Issue {
  path: PathStep[]
  message: string
}

/** The arguments as the handler gets them, or what is wrong with them. */
export interface Verdict {
  value: unknown
  issues: Issue[]
}

/** A schema, whichever library made it. */
export interface SchemaSource {
  /** The shape that guides mending. */
  json: unknown
  /** Whether `json` has no more than names, types and choices. */
  isSketch?: boolean
  /** The library's own check. */
  validate?(value: unknown): Verdict
  /** Whether `validate` alone decides, and `json` only guides. */
  isStandard: boolean
  /** Whether the library reshapes the arguments before it checks them, so that `json` describes its result. */
  preprocesses: boolean
}

const AI_SDK_SCHEMA = Symbol.for('vercel.ai.schema')

export function sourceOf(schema: ToolSchema): SchemaSource {
  if (isStandard(schema)) {
    const validate = (value: unknown): Verdict => checkStandard(schema, value)
    const json = jsonSchemaOf(schema)
    return {
      json: json ?? shapeOfZod(schema),
      isSketch: json === undefined,
      validate,
      isStandard: true,
      preprocesses: preprocesses(schema),
    }
  }
  if (
    typeof schema !== 'object' ||
    schema === null ||
    (!(AI_SDK_SCHEMA in schema) && Object.values(schema).some(isStandard))
  )
    throw badOption('schema', schema, 'a JSON Schema or a Zod object', 'z.object({ id: z.string() })')
  if (!(AI_SDK_SCHEMA in schema)) return { json: schema, isStandard: false, preprocesses: false }
  const { jsonSchema, validate: own } = Object(schema)
  const validate = (value: unknown): Verdict => {
    const result = settled(own(value))
    return result.success
      ? { value: result.value, issues: [] }
      : { value, issues: [{ path: [], message: result.error.message }] }
  }
  return { json: settled(jsonSchema), validate: own && validate, isStandard: false, preprocesses: false }
}

function isStandard(schema: unknown): schema is StandardSchema {
  // Zod also hangs "~standard" on the JSON Schemas that it makes; those have a `$schema`. ArkType's are functions.
  return Object(schema) === schema && '~standard' in Object(schema) && !('$schema' in Object(schema))
}

function jsonSchemaOf(schema: StandardSchema): unknown {
  const own = Object(schema['~standard']).jsonSchema
  try {
    return own?.input({ target: 'draft-2020-12', libraryOptions: { unrepresentable: 'any' } })
  } catch {
    // Not every schema can be written as JSON Schema. It still validates.
    return undefined
  }
}

function settled<Result>(result: Result | Promise<Result>): Result {
  if (!(result instanceof Promise)) return result
  result.catch(() => {})
  throw badOption('schema', 'async', 'a schema without async refinements', 'check that in the handler')
}

function checkStandard(schema: StandardSchema, value: unknown): Verdict {
  const result = settled(schema['~standard'].validate(value))
  if (result.issues === undefined) return { value: result.value, issues: [] }
  const stepOf = (step: PropertyKey | { key: PropertyKey }): PathStep =>
    (typeof step === 'object' ? step.key : step) as PathStep
  return {
    value,
    issues: Array.from(result.issues, ({ path = [], message }) => ({ path: Array.from(path, stepOf), message })),
  }
}

import { dereference, type OutputUnit, type Schema, validate } from '@cfworker/json-schema'
import { badOption } from '../../errors/bad-option.js'
import { ExactNumber } from '../../value/exact-number.js'
import type { PathStep } from '../../value/format-path.js'
import type { JsonSchema } from '../json-schema.js'
import { shapeOfZod } from './zod-shape.js'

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

/** A JSON Schema or a Zod schema. */
export type ToolSchema = StandardSchema | { readonly [keyword: string]: unknown }
export type ArgumentsOf<Schema> = Schema extends StandardSchema<infer Output> ? Output : Record<string, unknown>

export interface Issue {
  path: PathStep[]
  message: string
}

export interface CompiledSchema {
  root: JsonSchema
  /** Whether an object that does not say otherwise takes only its own keys. Zod would drop the others unseen. */
  closedByDefault: boolean
  accepts(value: unknown, part: JsonSchema): boolean
  /** The arguments as the handler gets them, or what is wrong with them. */
  check(value: unknown): { value: unknown; issues: Issue[] }
}

const compiled = new WeakMap<object, CompiledSchema>()
/** Keywords whose error only says that something inside failed. */
const CONTAINERS = /^(?:\$ref|allOf|if|properties|items|prefixItems|additionalProperties|patternProperties)$/

export function compileSchema(schema: ToolSchema): CompiledSchema {
  if (
    typeof schema !== 'object' ||
    schema === null ||
    (!isStandard(schema) && Object.values(schema).some(isStandard))
  ) {
    throw badOption('schema', schema, 'a JSON Schema or a Zod object', 'z.object({ id: z.string() })')
  }
  const known = compiled.get(schema) ?? compile(schema)
  compiled.set(schema, known)
  return known
}

function isStandard(schema: unknown): schema is StandardSchema {
  // Zod also hangs "~standard" on the JSON Schemas that it makes; those have a `$schema`.
  return typeof schema === 'object' && schema !== null && '~standard' in schema && !('$schema' in schema)
}

function compile(schema: ToolSchema): CompiledSchema {
  const standard = isStandard(schema) ? schema : undefined
  // A copy, because the validator writes on the schema.
  const root: JsonSchema = JSON.parse(JSON.stringify(standard ? jsonSchemaOf(standard) : schema))
  const lookup = dereference(root as Schema)
  for (const part of Object.values(lookup)) if (typeof part === 'object') dropWhatCannotBeChecked(part, lookup)
  const draft = /draft-0[67]/.test(String(root.$schema)) ? '7' : /draft-04/.test(String(root.$schema)) ? '4' : '2020-12'
  const run = (value: unknown, part: JsonSchema, quick: boolean): OutputUnit[] =>
    validate(forValidator(value), part as Schema, draft, lookup, quick).errors
  return {
    root,
    closedByDefault: standard !== undefined,
    accepts: (value, part) => run(value, part, true).length === 0,
    check: (value) =>
      standard ? checkStandard(standard, value) : { value, issues: issuesOf(run(value, root, false)) },
  }
}

/** A pattern in another dialect, or a reference to another file, must not make every call fail. The tool has the last word. */
function dropWhatCannotBeChecked(part: Schema, lookup: Record<string, unknown>): void {
  const compiles = (pattern: string): boolean => {
    try {
      return Boolean(new RegExp(pattern, 'u'))
    } catch {
      return false
    }
  }
  if (typeof part.pattern === 'string' && !compiles(part.pattern)) part.pattern = undefined
  if (part.$ref !== undefined && lookup[part.__absolute_ref__ ?? part.$ref] === undefined) part.$ref = undefined
  if (!Object.keys(part.patternProperties ?? {}).every(compiles))
    Object.assign(part, { patternProperties: {}, additionalProperties: true })
}

function jsonSchemaOf(schema: StandardSchema): unknown {
  const own = Object(schema['~standard']).jsonSchema
  return own ? own.input({ target: 'draft-2020-12', libraryOptions: { unrepresentable: 'any' } }) : shapeOfZod(schema)
}

/** The validator knows no `ExactNumber`, and would take `constructor` for a key that every object has. */
function forValidator(value: unknown): unknown {
  if (value instanceof ExactNumber) return Number(value.text)
  if (typeof value !== 'object' || value === null) return value
  if (Array.isArray(value)) return value.map(forValidator)
  const entries = Object.entries(value).map(([key, field]) => [key.toWellFormed(), forValidator(field)])
  return Object.setPrototypeOf(Object.fromEntries(entries), null)
}

function issuesOf(errors: OutputUnit[]): Issue[] {
  const inUnion = ({ keywordLocation }: OutputUnit): boolean => /\/(?:any|one)Of\/\d/.test(keywordLocation)
  const specific = errors.filter((error) => !CONTAINERS.test(error.keyword) && !inUnion(error))
  // The validator also reports a known key as "additional" when its value is wrong.
  const telling = specific.filter(({ keyword }) => keyword !== 'false')
  return (telling.length > 0 ? telling : specific.length > 0 ? specific : errors).map(
    ({ instanceLocation, keyword, error }) => {
      const keys = instanceLocation
        .split('/')
        .slice(1)
        .map((key) => decodeURI(key).replaceAll('~1', '/').replaceAll('~0', '~'))
      const missing = keyword === 'required' ? /"(.*)"/s.exec(error)?.[1] : undefined
      const path = keys.map((key) => (/^\d+$/.test(key) ? Number(key) : key))
      return { path: missing === undefined ? path : [...path, missing], message: error }
    },
  )
}

function checkStandard(schema: StandardSchema, value: unknown): { value: unknown; issues: Issue[] } {
  const result = schema['~standard'].validate(value)
  if (result instanceof Promise)
    throw badOption('schema', 'async', 'a schema without async refinements', 'check that in the handler')
  if (result.issues === undefined) return { value: result.value, issues: [] }
  const stepOf = (step: PropertyKey | { key: PropertyKey }): PathStep =>
    (typeof step === 'object' ? step.key : step) as PathStep
  return { value, issues: result.issues.map(({ path = [], message }) => ({ path: path.map(stepOf), message })) }
}

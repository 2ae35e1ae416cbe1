import { dereference, type OutputUnit, type Schema, validate } from '@cfworker/json-schema'
import { ExactNumber } from '../value/exact-number.js'
import type { JsonSchema } from './json-schema.js'
import { inPlainDialect } from './plain-dialect.js'
import type { Issue, ToolSchema, Verdict } from './schema-source.js'
import { sourceOf } from './schema-source.js'

export interface CompiledSchema {
  root: JsonSchema
  /** Whether an object that does not say otherwise takes only its own keys. Zod would drop the others unseen. */
  closedByDefault: boolean
  accepts(value: unknown, part: JsonSchema): boolean
  preprocesses: boolean
  issuesIn(value: unknown, part: JsonSchema): Issue[]
  check(value: unknown): Verdict
}

const compiled = new WeakMap<object, CompiledSchema>()
/** Keywords whose error only says that something inside failed. */
const CONTAINERS = /^(?:\$ref|allOf|if|properties|items|prefixItems|additionalProperties|patternProperties)$/

export function compileSchema(schema: ToolSchema): CompiledSchema {
  const known = compiled.get(schema) ?? compile(schema)
  compiled.set(schema, known)
  return known
}

function compile(schema: ToolSchema): CompiledSchema {
  const source = sourceOf(schema)
  // A copy, because the validator writes on the schema.
  const root = inPlainDialect(JSON.parse(JSON.stringify(source.json))) as JsonSchema
  const lookup = dereference(root as Schema)
  for (const part of Object.values(lookup)) if (typeof part === 'object') dropWhatCannotBeChecked(part, lookup)
  const draft = /draft-0[467]/.test(String(root.$schema)) ? '7' : '2020-12'
  const run = (value: unknown, part: JsonSchema, quick: boolean): OutputUnit[] =>
    validate(forValidator(value), part as Schema, draft, lookup, quick).errors
  const issuesIn = (value: unknown, part: JsonSchema): Issue[] => issuesOf(run(value, part, false))
  return {
    root,
    closedByDefault: source.isStandard,
    preprocesses: source.preprocesses,
    accepts: (value, part) => run(value, part, true).length === 0,
    issuesIn,
    check(value) {
      const issues = source.isStandard ? [] : issuesIn(value, root)
      return issues.length === 0 && source.validate ? source.validate(value) : { value, issues }
    },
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

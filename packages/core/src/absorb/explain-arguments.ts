import type { Failure } from '../errors/failure.js'
import { listNames, quoteInput } from '../errors/quote-input.js'
import { nearest } from '../paths/nearest.js'
import { formatPath, type PathStep } from '../value/format-path.js'
import { weigh } from '../value/main-collection.js'
import { getOwn, isObject, isScalar, type Value } from '../value/value.js'
import { closestBranches } from './closest-branch.js'
import { branchesOf, choicesOf, flatten, type JsonSchema, typesOf } from './json-schema.js'
import { itemSchema, type Stray } from './mend.js'
import type { Issue } from './schema-source.js'
import type { CompiledSchema } from './tool-schema.js'

const MOST_PROBLEMS = 6
const LONGEST_ECHO = 200
const SAMPLES: Record<string, string | undefined> = {
  date: '2026-01-31',
  'date-time': '2026-01-31T09:30:00Z',
  time: '09:30:00Z',
  duration: 'PT30M',
  email: 'name@example.com',
  uri: 'https://example.com',
  uuid: '123e4567-e89b-42d3-a456-426614174000',
}
const BOUNDS = [
  'format',
  'pattern',
  'minimum',
  'maximum',
  'exclusiveMinimum',
  'minLength',
  'maxLength',
  'minItems',
  'maxItems',
]

/** Words what mending left over as a three-part error, with the valid choices and a call that fits the schema. */
export function explainArguments(args: Value, strays: Stray[], issues: Issue[], schema: CompiledSchema): Failure {
  const { root } = schema
  const problems = new Map<string, { message: string; expected: string }>()
  for (const { path, key, rival } of strays) {
    const name = formatPath([...path, key])
    const names = Object.keys(schemaAt(root, path).properties ?? {})
    const unknown = {
      message: `Unknown argument ${quoteInput(name)}${names.length > 1 ? ` (nearest: ${nearest(key, names, 1)})` : ''}`,
      expected: names.length > 0 ? `only ${listNames(names, 40)}` : 'no arguments',
    }
    const clash = {
      message: `${quoteInput(name)} and ${quoteInput(rival)} mean the same argument but differ`,
      expected: 'one of the two',
    }
    problems.set(name, rival === undefined ? unknown : clash)
  }
  for (const { path, message } of issues.flatMap((issue) => intoUnions(issue, args, schema))) {
    const name = path.length > 0 ? formatPath(path) : 'arguments'
    const part = schemaAt(root, path)
    const value = valueAt(args, path)
    const reason = choicesOf(part, root) ? '' : ` (${message.replace(/\.$/, '')})`
    const problem = value === undefined ? `${name} is missing` : `${name} cannot be ${quoteInput(value)}${reason}`
    if (!problems.has(name)) problems.set(name, { message: problem, expected: `${name}: ${describe(part, root, 0)}` })
  }
  const shown = [...problems.values()].slice(0, MOST_PROBLEMS)
  const example = exampleOf(root, args, schema, 0)
  const more = problems.size > shown.length ? `; and ${problems.size - shown.length} more` : ''
  return {
    message: shown.map(({ message }) => message).join('; ') + more,
    expected: [...new Set(shown.map(({ expected }) => expected))].join('; '),
    // We cannot make up text for every pattern, and an example that fails is worse than none.
    ...(schema.check(example).issues.length === 0 && { example }),
  }
}

function valueAt(args: Value, path: PathStep[]): Value | undefined {
  return path.reduce(
    (at: Value | undefined, step) => (at === undefined || isScalar(at) ? undefined : getOwn(Object(at), `${step}`)),
    args,
  )
}

/** "It matches no member" helps nobody. Where it is plain which member was meant, that member's issues say more. */
function intoUnions(issue: Issue, args: Value, schema: CompiledSchema): Issue[] {
  const value = valueAt(args, issue.path)
  const [branch, rival] = closestBranches(value, schemaAt(schema.root, issue.path), schema)
  const inner = branch === undefined || rival !== undefined ? [] : schema.issuesIn(value, branch)
  if (inner.length === 0) return [issue]
  return inner.flatMap(({ path, message }) => {
    const deeper = { path: [...issue.path, ...path], message }
    return path.length > 0 ? intoUnions(deeper, args, schema) : [deeper]
  })
}

function schemaAt(root: JsonSchema, path: PathStep[]): JsonSchema {
  return path.reduce(
    (at: JsonSchema, step) => {
      const options = [at, ...branchesOf(at).map((branch) => flatten(branch, root))]
      const found = options.flatMap(({ properties }) => getOwn(properties ?? {}, `${step}`) ?? [])
      const named = found.length > 1 ? { anyOf: found } : found[0]
      const list = options.find((option) => typesOf(option).includes('array'))
      return flatten(
        named ?? (list && typeof step === 'number' ? itemSchema(list, step) : at.additionalProperties),
        root,
      )
    },
    flatten(root, root),
  )
}

function describe(part: JsonSchema, root: JsonSchema, depth: number): string {
  const schema = flatten(part, root)
  const choices = choicesOf(schema, root)
  if (choices) return choices.length === 1 ? quoteInput(choices[0]) : `one of ${listNames(choices.map(quoteInput), 40)}`
  if (branchesOf(schema).length > 0 && depth < 3 && !schema.properties) {
    return branchesOf(schema)
      .map((branch) => describe(branch, root, depth + 1))
      .join(' or ')
  }
  const types = typesOf(schema).map((type) => {
    if (type === 'array')
      return depth < 3 ? `a list of items, each ${describe(itemSchema(schema, 0), root, depth + 1)}` : 'a list'
    if (type === 'object' && schema.properties) return `an object with ${listNames(Object.keys(schema.properties))}`
    return type === 'null' ? type : `${/^[aeiou]/.test(type) ? 'an' : 'a'} ${type}`
  })
  const matters = (keyword: string): boolean =>
    schema[keyword] !== undefined &&
    Math.abs(Number(schema[keyword])) !== Number.MAX_SAFE_INTEGER &&
    !(keyword === 'pattern' && schema.format)
  const bounds = BOUNDS.filter(matters).map((keyword) => `${keyword} ${schema[keyword]}`)
  return (types.join(' or ') || 'a value') + (bounds.length > 0 ? ` (${bounds.join(', ')})` : '')
}

function wrongItem(list: Value | undefined, schema: JsonSchema, compiled: CompiledSchema): Value | undefined {
  return Array.isArray(list)
    ? list.find((item) => isObject(item) && !compiled.accepts(item, itemSchema(schema, 0)))
    : undefined
}

/** Keeps what the caller got right, and takes the rest from the schema. */
function exampleOf(part: JsonSchema, given: Value | undefined, compiled: CompiledSchema, depth: number): unknown {
  const schema = flatten(part, compiled.root)
  const isRight =
    given !== undefined &&
    !isObject(given) &&
    weigh(given, LONGEST_ECHO) <= LONGEST_ECHO &&
    compiled.accepts(given, part)
  if (isRight) return given
  const offered = schema.examples?.[0] ?? schema.default ?? choicesOf(schema, compiled.root)?.[0]
  if (offered !== undefined || depth > 6) return offered ?? null
  if (branchesOf(schema).length > 0 && !schema.properties)
    return exampleOf(closestBranches(given, schema, compiled)[0] ?? branchesOf(schema)[0], given, compiled, depth + 1)
  const [type] = typesOf(schema)
  if (type === 'array')
    return [exampleOf(itemSchema(schema, 0), wrongItem(given, schema, compiled), compiled, depth + 1)]
  if (type === 'boolean') return false
  if (type === 'number' || type === 'integer') {
    const candidates = [1, schema.minimum, Number(schema.exclusiveMinimum) + 1, schema.maximum]
    return candidates.find((number) => Number.isFinite(number) && compiled.accepts(number, part)) ?? 1
  }
  if (type !== 'object')
    return getOwn(SAMPLES, schema.format ?? '') ?? 'text'.padEnd(Math.min(Number(schema.minLength ?? 0), 64), 'x')
  const fields = isObject(given) ? given : {}
  const wanted = Object.entries(schema.properties ?? {}).filter(
    ([name]) => schema.required?.includes(name) || Object.hasOwn(fields, name),
  )
  return Object.fromEntries(
    wanted.map(([name, field]) => [name, exampleOf(field, getOwn(fields, name), compiled, depth + 1)]),
  )
}

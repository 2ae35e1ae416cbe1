import { badOption, checkOptions, oneOf } from '../errors/bad-option.js'
import { quoteInput } from '../errors/quote-input.js'
import { equalValues } from '../value/equal-values.js'
import { formatPath, type PathStep } from '../value/format-path.js'
import { getOwn, isObject, isScalar, setOwn, type Value, type ValueObject } from '../value/value.js'
import { convertType, fold, hasType, isStandIn } from './convert-type.js'
import { branchesOf, choicesOf, flatten, type JsonSchema, typesOf } from './json-schema.js'
import type { CompiledSchema } from './tool-schema.js'

/** Plain JSON. A nested argument is named by its dotted path, without list positions. */
export interface AbsorbRules {
  /** Other names for arguments: `{ status: 'state' }`. */
  rename?: Readonly<Record<string, string>>
  /** For each argument, other words for its values: `{ state: { Done: 'completed' }, priority: { urgent: 1 } }`. */
  values?: Readonly<Record<string, Readonly<Record<string, unknown>>>>
  /** Arguments to drop. */
  ignore?: readonly string[]
  /** Applies only the rules above, to the letter, and nothing that follows from the schema. */
  destructive?: boolean
}

export function checkRules(given: unknown): void {
  checkOptions(given, 'rules')
  const rules = given as AbsorbRules
  const { rename = {}, values = {}, ignore = [] } = rules
  const isTable = (table: unknown): table is object => isObject(table as Value)
  for (const name of Object.keys(rules)) oneOf('rule', name, ['rename', 'values', 'ignore', 'destructive'])
  if (!isTable(rename) || !Object.values(rename).every((name) => typeof name === 'string')) {
    throw badOption('rename', rename, 'the right name for each wrong one', '"rename": {"status": "state"}')
  }
  if (!isTable(values) || !Object.values(values).every(isTable)) {
    throw badOption(
      'values',
      values,
      'a table of synonyms for each argument',
      '"values": {"state": {"Done": "completed"}}',
    )
  }
  if (!Array.isArray(ignore) || !ignore.every((name) => typeof name === 'string')) {
    throw badOption('ignore', ignore, 'a list of names', '"ignore": ["verbose"]')
  }
}

export interface Change {
  kind: 'name' | 'value' | 'type' | 'ignored'
  /** Where it is in the mended arguments. */
  path: string
  from: unknown
  to?: unknown
  /** For the model: `status → state`. */
  message: string
}

/** An argument that the schema does not have, or that was given twice with different values. */
export interface Stray {
  path: PathStep[]
  key: string
  /** The argument that it collides with. */
  rival?: string
}

const DEEPEST = 64
const rulePath = (path: PathStep[]): string => path.filter((step) => typeof step === 'string').join('.')

/** Walks arguments and their schema together, and mends what has exactly one meaning. */
export class Mender {
  readonly changes: Change[] = []
  readonly strays: Stray[] = []

  constructor(
    private readonly schema: CompiledSchema,
    private readonly rules: AbsorbRules,
  ) {}

  mend(given: Value, part: JsonSchema, path: PathStep[], depth = 0): Value {
    if (depth > DEEPEST) return given
    const schema = flatten(part, this.schema.root)
    const choices = choicesOf(schema, this.schema.root)
    if (choices) return this.mendChoice(given, choices, path)
    let value = isScalar(given) ? this.applySynonym(given, path) : given
    if (branchesOf(schema).length > 0 && !schema.properties)
      return this.mendUnion(value, branchesOf(schema), path, depth)
    value = this.mendType(value, typesOf(schema), path)
    if (isObject(value)) return this.mendObject(value, schema, path, depth)
    if (!Array.isArray(value)) return value
    return value.map((item, index) => this.mend(item, itemSchema(schema, index), [...path, index], depth + 1))
  }

  private note(kind: Change['kind'], path: PathStep[], from: Value, to: Value): Value {
    const shown = typeof to === 'object' && to !== null ? `read as ${quoteInput(to)}` : `→ ${quoteInput(to)}`
    const name = path.length > 0 ? formatPath(path) : 'arguments'
    this.changes.push({ kind, path: formatPath(path), from, to, message: `${name}: ${quoteInput(from)} ${shown}` })
    return to
  }

  /** The one entry of `table` for `name`: to the letter, or else in any case unless the tool is destructive. */
  private lookUp<T>(table: Readonly<Record<string, T>> | undefined, name: string): T | undefined {
    const exact = table && getOwn(table, name)
    if (table === undefined || exact !== undefined || this.rules.destructive) return exact
    const meanings = new Set(
      Object.keys(table)
        .filter((key) => fold(key) === fold(name))
        .map((key) => table[key]),
    )
    return meanings.size === 1 ? [...meanings][0] : undefined
  }

  private applySynonym(value: Value, path: PathStep[]): Value {
    const meant = this.lookUp(getOwn(this.rules.values ?? {}, rulePath(path)), String(value)) as Value | undefined
    return meant === undefined || meant === value ? value : this.note('value', path, value, meant)
  }

  /** A valid choice in another letter case comes before a synonym, which might mean another choice. */
  private mendChoice(given: Value, choices: unknown[], path: PathStep[]): Value {
    const { destructive } = this.rules
    const value =
      Array.isArray(given) && given.length === 1 && !destructive ? this.note('type', path, given, given[0]) : given
    if (choices.includes(value) || !isScalar(value) || value === null) return value
    const isAlike = (choice: unknown): boolean =>
      choice !== null && typeof choice !== 'object' && fold(String(choice)) === fold(String(value))
    const alike = destructive ? [] : choices.filter(isAlike)
    if (alike.length !== 1) return this.applySynonym(value, path)
    return this.note(typeof alike[0] === typeof value ? 'value' : 'type', path, value, alike[0] as Value)
  }

  private mendType(value: Value, types: string[], path: PathStep[]): Value {
    if (this.rules.destructive || types.length === 0 || types.some((type) => hasType(value, type))) return value
    const readings = types.map((type) => convertType(value, type)).filter((reading) => reading !== undefined)
    return readings.length > 0 && readings.every((reading) => equalValues(reading, readings[0]))
      ? this.note('type', path, value, readings[0])
      : value
  }

  /** Tries each branch by itself. One that needs no change wins; otherwise all that work must agree. */
  private mendUnion(value: Value, branches: JsonSchema[], path: PathStep[], depth: number): Value {
    const trials = branches
      .map((branch) => {
        const trial = new Mender(this.schema, this.rules)
        // A branch costs more depth than a level, which bounds the work for unions within unions.
        return { trial, result: trial.mend(value, branch, path, depth + 8), branch }
      })
      .filter(({ result, branch }) => this.schema.accepts(result, branch))
    const clean = trials.filter(({ trial }) => trial.strays.length === 0)
    if (clean.some(({ trial }) => trial.changes.length === 0)) return value
    const [first, ...others] = clean.length > 0 ? clean : trials
    if (first === undefined || others.some(({ result }) => !equalValues(result, first.result))) return value
    this.changes.push(...first.trial.changes)
    this.strays.push(...first.trial.strays)
    return first.result
  }

  private mendObject(object: ValueObject, schema: JsonSchema, path: PathStep[], depth: number): ValueObject {
    const { properties = {}, additionalProperties = !(this.schema.closedByDefault && schema.properties) } = schema
    const mended: ValueObject = {}
    const givenAs = new Map<string, string>()
    for (const [key, given] of Object.entries(object)) {
      const name = Object.hasOwn(properties, key) ? key : this.nameFor(key, schema, path)
      const part = getOwn(properties, name ?? key)
      const isOptional = part !== undefined && !schema.required?.includes(name ?? key)
      const isNotGiven = isOptional && this.standsForNothing(given, part, [...path, name ?? key], depth)
      if (isNotGiven || this.ignores([...path, key], part !== undefined)) {
        this.changes.push({
          kind: 'ignored',
          path: formatPath([...path, key]),
          from: given,
          message: `${formatPath([...path, key])} ignored`,
        })
        continue
      }
      if (name === undefined) {
        if (additionalProperties === false && !schema.patternProperties) this.strays.push({ path, key })
        else setOwn(mended, key, this.mend(given, Object(additionalProperties), [...path, key], depth + 1))
        continue
      }
      const at = formatPath([...path, name])
      if (name !== key)
        this.changes.push({
          kind: 'name',
          path: at,
          from: key,
          to: name,
          message: `${formatPath([...path, key])} → ${at}`,
        })
      const value = this.mend(given, part ?? {}, [...path, name], depth + 1)
      const earlier = getOwn(mended, name)
      if (earlier !== undefined && !equalValues(earlier, value))
        this.strays.push({ path, key, rival: givenAs.get(name) })
      else setOwn(mended, name, value)
      givenAs.set(name, key)
    }
    return mended
  }

  /** Whether a value is a model's way to say "not given", and can mean nothing else here. */
  private standsForNothing(given: Value, part: JsonSchema, path: PathStep[], depth: number): boolean {
    if (this.rules.destructive || !isStandIn(given) || this.schema.accepts(given, part)) return false
    const mended = new Mender(this.schema, this.rules).mend(given, part, path, depth + 8)
    // An empty list for a list with `minItems` may be a selection of nothing.
    const isOfItsType =
      typeof given === 'object' &&
      given !== null &&
      typesOf(flatten(part, this.schema.root)).some((type) => hasType(given, type))
    return !isOfItsType && !this.schema.accepts(mended, part)
  }

  private ignores(path: PathStep[], isKnown: boolean): boolean {
    const loosely = !isKnown && !this.rules.destructive
    return (this.rules.ignore ?? []).some(
      (name) => name === rulePath(path) || (loosely && fold(name) === fold(rulePath(path))),
    )
  }

  /** The schema's name for a key that it does not have. In a map, every key is the caller's own. */
  private nameFor(key: string, schema: JsonSchema, path: PathStep[]): string | undefined {
    const names = Object.keys(schema.properties ?? {})
    const isMap = schema.patternProperties !== undefined || Object.keys(Object(schema.additionalProperties)).length > 0
    const byRule = this.lookUp(this.rules.rename, rulePath([...path, key]))
    const target = names.find((name) => name === byRule || rulePath([...path, name]) === byRule)
    return target ?? (isMap ? undefined : this.lookUp(Object.fromEntries(names.map((name) => [name, name])), key))
  }
}

export function itemSchema({ prefixItems, items }: JsonSchema, index: number): JsonSchema {
  return prefixItems?.[index] ?? (Array.isArray(items) ? items[index] : items) ?? {}
}

import { absorb } from '../absorb/absorb.js'
import { mapSchema } from '../absorb/map-schema.js'
import type { AbsorbRules } from '../absorb/mend.js'
import type { Failure } from '../errors/failure.js'
import type { ToolSettings } from '../settings/options.js'
import { isObject, type Value, type ValueObject } from '../value/value.js'
import type { Risk } from './tool-facts.js'

/** What is known of a tool, for judging its arguments. */
export interface Callee {
  /** The JSON Schema that it advertises. */
  schema: Value | undefined
  risk: Risk
  settings: Pick<ToolSettings, 'absorb' | 'enabled'>
}

export interface Mended {
  args: ValueObject
  changes: string[]
}

/** `isSlip` means that the example is the mended call. */
export interface Refusal {
  failure: Failure
  isSlip: boolean
}

/** The arguments as the user's explicit rules leave them. Those apply whether or not the tool would accept the call. */
export function applyRules(args: ValueObject, { schema, settings }: Callee): Mended {
  const { absorb: rules, enabled } = settings
  if (typeof rules !== 'object' || enabled === false) return { args, changes: [] }
  const open = isObject(schema) ? variantOf(schema, 'open') : schemaFromRules(rules)
  const { args: mended, changes } = absorb(args, open, { ...rules, destructive: true })
  // Of two names for one argument, neither may be dropped unseen.
  const isComplete =
    Object.keys(mended as object).length + changes.filter(({ kind }) => kind === 'ignored').length >=
    Object.keys(args).length
  return isComplete && changes.length > 0
    ? { args: mended as ValueObject, changes: changes.map(({ message }) => message) }
    : { args, changes: [] }
}

/**
 * The one rule for a call that a tool refuses. A slip is mended if the tool is harmless or `absorb` is set, and is
 * otherwise the example of an error. `undefined` if the schema sees nothing wrong with the call.
 */
export function reconsider(asked: Mended, { schema, risk, settings }: Callee): Mended | Refusal | undefined {
  const { absorb: given = risk === 'safe', enabled } = settings
  const asItIs = isObject(schema) && enabled !== false ? absorb(asked.args, schema, { destructive: true }) : undefined
  if (asItIs === undefined || asItIs.ok) return undefined
  const { destructive = given === false, ...rules } = typeof given === 'object' ? given : {}
  const strict = absorb(asked.args, schema as ValueObject, rules)
  const absorbed = strict.ok ? strict : absorb(asked.args, variantOf(schema as ValueObject, 'lenient'), rules)
  if (!absorbed.ok || absorbed.changes.length === 0)
    return { failure: absorbed.ok ? asItIs.error : absorbed.error, isSlip: false }
  const args = absorbed.args as ValueObject
  if (destructive) return { failure: { ...asItIs.error, example: args }, isSlip: true }
  return { args, changes: [...asked.changes, ...absorbed.changes.map(({ message }) => message)] }
}

/** Whether the schema accepts the arguments. A `format` is only an annotation there, and so the tool's own business. */
export function fitsSchema({ args }: Mended, { schema }: Callee): boolean {
  return !isObject(schema) || absorb(args, variantOf(schema, 'lenient'), { destructive: true }).ok
}

/**
 * For a tool whose own validator cannot be asked beforehand, and which may have none. What is not mended goes to it as
 * it came, unless it says that it is destructive and might misread the slip.
 */
export function vetUnasked(args: ValueObject, callee: Callee): Mended | Refusal {
  const asked = applyRules(args, callee)
  const verdict = (!fitsSchema(asked, callee) && reconsider(asked, callee)) || asked
  return 'failure' in verdict && !(verdict.isSlip && callee.risk === 'destructive') ? asked : verdict
}

/** A tool's own validator: the arguments as the tool takes them, or why it refuses them. */
export type Judge = (args: unknown) => Promise<{ value: unknown } | { error: unknown }>

/**
 * Decides on a call of a tool in this process. Where it has no validator, its schema is the judge.
 *
 * @param judge `'later'` if its validator cannot be asked first.
 */
export async function vet(
  args: ValueObject,
  callee: Callee,
  judge: Judge | 'later' | undefined,
): Promise<(Mended & { value: unknown }) | { failure: unknown }> {
  const asked = judge === 'later' ? vetUnasked(args, callee) : applyRules(args, callee)
  if ('failure' in asked) return asked
  const own = typeof judge === 'function' ? await judge(asked.args) : undefined
  if (own && 'value' in own) return { ...asked, ...own }
  const isAccepted = judge === 'later' || (own === undefined && fitsSchema(asked, callee))
  const second = isAccepted ? undefined : reconsider(asked, callee)
  if (second === undefined) return own ? { failure: own.error } : { ...asked, value: asked.args }
  if ('failure' in second) return second
  const again = typeof judge === 'function' ? await judge(second.args) : { value: second.args }
  return 'value' in again ? { ...second, ...again } : { failure: again.error }
}

const REFUSES_ARGUMENTS = /valid|required|missing|must be|expected/i

/** A tool's own refusal of some arguments, in three parts. `undefined` if its words are about something else. */
export function explainRefusal(words: string, asked: Mended, callee: Callee): Failure | undefined {
  const settings = { ...callee.settings, absorb: { ...Object(callee.settings.absorb), destructive: true } }
  const verdict = REFUSES_ARGUMENTS.test(words) ? reconsider(asked, { ...callee, settings }) : undefined
  return verdict && 'failure' in verdict ? { ...verdict.failure, message: words.replace(/\s+/g, ' ') } : undefined
}

const variants = new WeakMap<ValueObject, Partial<Record<'lenient' | 'open', ValueObject>>>()

/** Without its formats. An open schema also lets unknown arguments be. */
function variantOf(schema: ValueObject, kind: 'lenient' | 'open'): ValueObject {
  const known = variants.get(schema) ?? {}
  variants.set(schema, known)
  known[kind] ??= mapSchema(schema, ({ format: _, ...part }) =>
    kind === 'open' && part.additionalProperties === false ? { ...part, additionalProperties: true } : part,
  ) as ValueObject
  return known[kind]
}

/** Stands in for a tool's schema while that is unknown: just enough for the rules' new names to exist. */
function schemaFromRules({ rename = {} }: AbsorbRules): ValueObject {
  return { type: 'object', properties: Object.fromEntries(Object.values(rename).map((name) => [name, {}])) }
}

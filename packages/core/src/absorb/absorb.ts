import type { Failure } from '../errors/failure.js'
import { normalize } from '../value/normalize.js'
import { isObject, type Value } from '../value/value.js'
import { explainArguments } from './explain-arguments.js'
import { type AbsorbRules, type Change, checkRules, Mender } from './mend.js'
import type { ArgumentsOf, ToolSchema } from './schema-source.js'
import { compileSchema } from './tool-schema.js'

export type { AbsorbRules, Change }

export type Absorbed<Arguments> =
  | { ok: true; args: Arguments; changes: Change[] }
  /** `args` is as far as mending got. `error` is ready for `toolError`. */
  | { ok: false; args: unknown; changes: Change[]; error: Failure }

/**
 * Mends a model's plausible mistakes in a tool's arguments, and reports each change. It never guesses between two
 * meanings and never rounds. The given arguments are not modified.
 *
 * @example
 * absorb({ status: 'OPEN', limit: '5' }, schema, { rename: { status: 'state' } }).args // { state: 'open', limit: 5 }
 */
export function absorb<Schema extends ToolSchema>(
  args: unknown,
  schema: Schema,
  rules: AbsorbRules = {},
): Absorbed<ArgumentsOf<Schema>> {
  checkRules(rules)
  const compiled = compileSchema(schema)
  const mender = new Mender(compiled, rules)
  const given = normalize(withoutUndefined(args ?? {}))
  // Its author's own mending comes first, since the shape describes only what comes out of that.
  const own = compiled.preprocesses ? compiled.check(given) : undefined
  if (own?.issues.length === 0) return { ok: true, args: own.value as ArgumentsOf<Schema>, changes: [] }
  const mended = mender.mend(given, compiled.root, [])
  const { changes, strays } = mender
  const { value, issues } = compiled.check(mended)
  if (strays.length === 0 && issues.length === 0) return { ok: true, args: value as ArgumentsOf<Schema>, changes }
  return { ok: false, args: mended, changes, error: explainArguments(mended, strays, issues, compiled) }
}

/** In a call from JavaScript, an argument that is `undefined` was not given. */
function withoutUndefined(args: unknown): unknown {
  return isObject(args as Value)
    ? Object.fromEntries(Object.entries(args as object).filter(([, value]) => value !== undefined))
    : args
}

import { applyRules, type Callee, reconsider } from '../../calls/arguments.js'
import { parseContainer } from '../../formats/json/read-json.js'
import { equalValues } from '../../value/equal-values.js'
import type { Value, ValueObject } from '../../value/value.js'
import { fieldsOf, isObject } from '../../value/value.js'
import type { Call } from './logged-call.js'

export const FAILURE_KINDS = ['invented argument', 'wrong value', 'escaping', 'missing operation', 'other'] as const
export type FailureKind = (typeof FAILURE_KINDS)[number]

export interface FailedCall extends Call {
  /** Whether the same tool was called again soon after. */
  retried: boolean
  /** The arguments of the call that then succeeded. */
  corrected?: ValueObject
}

export function propertiesOf({ schema }: Call): ValueObject | undefined {
  const { properties } = fieldsOf(schema)
  return isObject(properties) ? properties : undefined
}

/** Goes by the schema and the corrected call where there are any, and otherwise by the error's words. */
export function kindOf(call: FailedCall): FailureKind {
  const { args, error, corrected } = call
  const properties = propertiesOf(call)
  if (
    /(?:unknown|no such|unsupported) (?:tool|method|operation|action|command)|(?:tool|method)\b.{0,80}\bnot found|not (?:implemented|supported)/i.test(
      error,
    )
  ) {
    return 'missing operation'
  }
  const isInvented = (key: string): boolean =>
    properties ? !Object.hasOwn(properties, key) : corrected !== undefined && !Object.hasOwn(corrected, key)
  if (
    Object.keys(args).some(isInvented) ||
    /(?:unknown|unrecognized|unexpected) (?:argument|parameter|key|field|propert)/i.test(error)
  )
    return 'invented argument'
  const isEscaped = ([key, value]: [string, Value]): boolean => {
    const wanted = String(fieldsOf(properties?.[key]).type)
    const fixed = corrected?.[key]
    if (typeof value !== 'string') return false
    if (typeof fixed === 'string' && fixed !== value)
      return /\\/.test(value + fixed) && unescaped(value) === unescaped(fixed)
    return parseContainer(value) !== undefined && (/array|object/.test(wanted) || typeof fixed === 'object')
  }
  if (Object.entries(args).some(isEscaped) || /escap|invalid json|unexpected token|unterminated/i.test(error))
    return 'escaping'
  const differs = corrected !== undefined && !equalValues(args, corrected)
  return differs || /invalid|must be|expected|one of|cannot be|required|missing|out of range/i.test(error)
    ? 'wrong value'
    : 'other'
}

const unescaped = (text: string): string => text.replace(/\\+n/g, '\n').replace(/\\+t/g, '\t').replaceAll('\\', '')

/** Whether the proxy, given these settings, would have turned the call into a valid one. No tool is called. */
export function wouldAbsorb(call: FailedCall, settings: Callee['settings']): boolean {
  const { schema, destructive, unannotated, args, corrected } = call
  const callee: Callee = { schema, settings, risk: destructive ? 'destructive' : unannotated ? 'unstated' : 'safe' }
  const asked = applyRules(args, callee)
  const mended = reconsider(asked, callee) ?? asked
  // Without a schema, only the corrected call can show that the result is right.
  return 'args' in mended && mended.changes.length > 0 && (isObject(schema) || equalValues(mended.args, corrected))
}

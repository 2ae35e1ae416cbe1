import { writeJson } from '../formats/json/write-json.js'
import type { Value, ValueObject } from '../value/value.js'
import { fieldsOf } from '../value/value.js'

/** `unstated` is destructive too, by the protocol's defaults, but the tool has not said so itself. */
export type Risk = 'safe' | 'destructive' | 'unstated'

export function riskOf({ annotations }: ValueObject): Risk {
  const { destructiveHint, readOnlyHint } = fieldsOf(annotations)
  if (readOnlyHint === true || destructiveHint === false) return 'safe'
  return destructiveHint === true ? 'destructive' : 'unstated'
}

export const onlyReads = (annotations: Value | undefined): boolean => fieldsOf(annotations).readOnlyHint === true

/** `destructiveHint` has a meaning only for a tool that writes. */
export function saysItWrites(annotations: Value | undefined): boolean {
  const { readOnlyHint, destructiveHint } = fieldsOf(annotations)
  return readOnlyHint === false || (readOnlyHint !== true && destructiveHint !== undefined)
}

/** Whether an app, and not only the model, reads the tool's results (MCP Apps and its forerunners). */
export function hasApp({ _meta }: ValueObject): boolean {
  return Object.keys(fieldsOf(_meta)).some((key) => /^ui(?:\/|$)|^openai\/outputTemplate$/.test(key))
}

/** What a client sends a model for a tool. */
export function sentToModel({ name, description, inputSchema }: ValueObject): string {
  return writeJson(
    Object.fromEntries(Object.entries({ name, description, inputSchema }).filter(([, value]) => value !== undefined)),
  )
}

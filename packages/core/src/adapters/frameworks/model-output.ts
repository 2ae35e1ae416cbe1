// The shapes of the AI SDK's `toModelOutput`.
import type { Outcome } from '../../calls/call.js'
import { type Reply, textOfReply } from '../../calls/reply.js'
import { fieldsOf, type Value } from '../../value/value.js'
import { contentOf } from './framework.js'

/** With an image it is of the type `content`, which each version of the AI SDK types in its own way. */
export interface ModelOutput {
  type: 'text' | 'error-text'
  value: string
}

/** From version 6 on, the AI SDK passes the call with its output. Version 5 passes the output alone. */
export function callIn(given: unknown): { input?: unknown; output: unknown } {
  const isCall =
    typeof given === 'object' &&
    given !== null &&
    'output' in given &&
    ('toolCallId' in given || Object.keys(given).length === 1)
  return isCall ? (given as { output: unknown }) : { output: given }
}

/** @param given What `toModelOutput` was given, which tells the version. */
export function modelOutputOf(reply: Reply, given: unknown): ModelOutput {
  if (reply.result.isError) return { type: 'error-text', value: textOfReply(reply) }
  const type = callIn(given) === given ? 'image-data' : 'media'
  const value = contentOf(reply, (data, mediaType) => ({ type, data, mediaType }))
  return { type: typeof value === 'string' ? 'text' : 'content', value } as ModelOutput
}

/** What a tool's own `toModelOutput` gave. `undefined` if it is no result, such as a denial. */
export function outcomeOfModelOutput(output: unknown): Outcome | undefined {
  const { type, value = null } = fieldsOf(output)
  if (type === 'text' || type === 'json') return { value }
  if (type === 'content') return { result: { content: value as Value[] } }
  const text = typeof value === 'string' ? value : JSON.stringify(value)
  return `${type}`.startsWith('error') ? { result: { content: [{ type: 'text', text }], isError: true } } : undefined
}

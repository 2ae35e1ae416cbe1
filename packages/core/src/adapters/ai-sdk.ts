import { outcomeOfHandler } from '../calls/call.js'
import { withOffset } from '../calls/page.js'
import { type Reply, replyTo, textOfReply } from '../calls/reply.js'
import type { PackOptions } from '../settings/options.js'
import { checkSettings } from '../settings/table.js'
import { fieldsOf } from '../value/value.js'

export interface ModelOutput {
  type: 'text' | 'error-text'
  value: string
}

/**
 * Makes a `toModelOutput` for a tool of the AI SDK, 5, 6 or 7: the model reads the packed text, and the program keeps the
 * object.
 *
 * @example
 * tool({ inputSchema, execute: listIssues, toModelOutput: toModelOutput({ maxTokens: 2000 }) })
 */
export function toModelOutput(
  options: PackOptions & { offsetFrom?: string } = {},
): (callOrOutput: unknown) => ModelOutput {
  checkSettings(options, ['writing', 'asking', 'counting', 'paging'], 'toModelOutput')
  return (given) => {
    const { input, output } = callIn(given)
    const settings = { ...withOffset(options, input), textOnly: true }
    return modelOutputOf(replyTo({ tool: '', args: fieldsOf(input), settings }, outcomeOfHandler(output)))
  }
}

export const modelOutputOf = (reply: Reply): ModelOutput => ({
  type: reply.result.isError ? 'error-text' : 'text',
  value: textOfReply(reply),
})

/** From version 6 on, the AI SDK passes the call with its output. Version 5 passes the output alone. */
export function callIn(given: unknown): { toolCallId?: string; input?: unknown; output: unknown } {
  const isCall =
    typeof given === 'object' &&
    given !== null &&
    'output' in given &&
    ('toolCallId' in given || Object.keys(given).length === 1)
  return isCall ? (given as { output: unknown }) : { output: given }
}

import { outcomeOfHandler, withLinksAsText } from '../calls/call.js'
import { withOffset } from '../calls/page.js'
import { replyTo } from '../calls/reply.js'
import type { PackOptions } from '../settings/options.js'
import { checkSettings } from '../settings/table.js'
import { fieldsOf } from '../value/value.js'
import { callIn, type ModelOutput, modelOutputOf } from './frameworks/model-output.js'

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
    return modelOutputOf(
      replyTo({ tool: '', args: fieldsOf(input), settings }, withLinksAsText(outcomeOfHandler(output))),
      given,
    )
  }
}

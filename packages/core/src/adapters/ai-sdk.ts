import { checkOptions } from '../errors/bad-option.js'
import { headedWords, reachesModel, textOf, wordsIn } from '../mcp/content-blocks.js'
import type { OutputOptions } from '../present/presenter.js'
import { packAny, packOutput } from '../present/presenter.js'
import { interpret } from '../present/read/interpret.js'
import { counterFor } from '../tokens/count-tokens.js'
import type { Counter } from '../tokens/counter.js'
import type { ToolResult } from '../tools/tool-error.js'
import { isToolResult } from '../tools/tool-error.js'
import type { Value } from '../value/value.js'
import { fieldsOf } from '../value/value.js'
import type { ModelOutputOptions } from './call-options.js'
import { withOffset } from './call-options.js'

/**
 * Makes a `toModelOutput` for a tool of the AI SDK, 5 or 6: the model reads the packed text, and the program keeps the
 * object.
 *
 * @example
 * tool({ inputSchema, execute: listIssues, toModelOutput: toModelOutput({ maxTokens: 2000 }) })
 */
export function toModelOutput(
  options: ModelOutputOptions = {},
): (callOrOutput: unknown) => { type: 'text' | 'error-text'; value: string } {
  checkOptions(options)
  const count = counterFor(options.tokenizer)
  return (given) => {
    const { input, output } = isCall(given) ? given : { input: undefined, output: given }
    const packing = withOffset(options, input)
    if (!isToolResult(output)) return { type: 'text', value: packAny(output, packing, count).text }
    return { type: output.isError ? 'error-text' : 'text', value: packResult(output, packing, count) }
  }
}

/** AI SDK 6 passes the call, with its output. AI SDK 5 passes the output alone. */
function isCall(given: unknown): given is { input?: unknown; output: unknown } {
  if (typeof given !== 'object' || given === null || !('output' in given)) return false
  return 'toolCallId' in given || Object.keys(given).length === 1
}

/** An MCP result is packed as its JSON, if that is all it holds, and otherwise as its text. */
function packResult(
  { content, structuredContent, isError }: ToolResult,
  options: OutputOptions,
  count: Counter,
): string {
  const blocks = (content as Value[]).filter(reachesModel)
  if (blocks.length === 0 && structuredContent !== undefined) return packAny(structuredContent, options, count).text
  const text = blocks.map((block) => headedWords(block) ?? `[${fieldsOf(block).type} left out]`).join('\n')
  const isVerbatim = isError || blocks.some((block) => wordsIn(block) !== textOf(block))
  const what = interpret(text, { origin: isVerbatim ? 'raw' : undefined, jsonOnly: !options.fold })
  return packOutput(text, what, options, count).text
}

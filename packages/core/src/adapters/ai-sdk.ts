import { headedWords, reachesModel, textOf, wordsIn } from '../mcp/content-blocks.js'
import type { Output, Source } from '../present/output.js'
import { outputOf } from '../present/output.js'
import { POLICIES } from '../present/policies.js'
import { Presenter } from '../present/presenter.js'
import { fromCall } from '../present/source/call.js'
import { counterFor } from '../tokens/count-tokens.js'
import type { ToolResult } from '../tools/tool-error.js'
import { isToolResult } from '../tools/tool-error.js'
import type { Value } from '../value/value.js'
import { fieldsOf } from '../value/value.js'
import type { ModelOutputOptions } from './call-options.js'
import { CALL_OPTIONS, presentable, withOffset } from './call-options.js'
import { warnOfUnknownOptions } from './known-options.js'

/**
 * Makes a `toModelOutput` for a tool of the AI SDK, 5, 6 or 7: the model reads the packed text, and the program keeps the
 * object.
 *
 * @example
 * tool({ inputSchema, execute: listIssues, toModelOutput: toModelOutput({ maxTokens: 2000 }) })
 */
export function toModelOutput(
  options: ModelOutputOptions = {},
): (callOrOutput: unknown) => { type: 'text' | 'error-text'; value: string } {
  warnOfUnknownOptions(options, CALL_OPTIONS, 'toModelOutput')
  const count = counterFor(options.tokenizer)
  return (given) => {
    const { input, output } = callIn(given)
    const packing = withOffset(options, input)
    const source = fromCall('', fieldsOf(input))
    const isMcp = isToolResult(output)
    const presenter = new Presenter(isMcp ? POLICIES.mcpResult : POLICIES.library, { count })
    const { text } = isMcp
      ? presenter.present(outputOfResult(output, source), packing)
      : presenter.present(...presentable(output, source, packing))
    return { type: isMcp && output.isError ? 'error-text' : 'text', value: text }
  }
}

/** From version 6 on, the AI SDK passes the call with its output. Version 5 passes the output alone. */
export function callIn(given: unknown): { toolCallId?: string; input?: unknown; output: unknown } {
  const isCall =
    typeof given === 'object' &&
    given !== null &&
    'output' in given &&
    ('toolCallId' in given || Object.keys(given).length === 1)
  return isCall ? (given as { output: unknown }) : { output: given }
}

/** An MCP result's structured content, if that is all it holds, and otherwise its text. */
export function outputOfResult({ content, structuredContent, isError }: ToolResult, source: Source): Output {
  const blocks = (content as Value[]).filter(reachesModel)
  if (blocks.length === 0 && structuredContent !== undefined) return outputOf(structuredContent, source)
  const text = blocks.map((block) => headedWords(block) ?? `[${fieldsOf(block).type} left out]`).join('\n')
  return { text, source: isError || blocks.some((block) => wordsIn(block) !== textOf(block)) ? 'raw' : source }
}

// The events that coding agents record.
import { fieldsOf, isObject, type ValueObject } from '../../../value/value.js'
import { stepsInParts } from './messages.js'
import { readResponseItem } from './responses.js'
import { callOf, contentOf, listOf, type Turn, wordsOf } from './step.js'
import { usageOf } from './usage.js'

/** An event repeats its result in `tool_use_result` or `toolUseResult`, which the model never sees. */
export function readClaudeCodeEvent(event: ValueObject): Turn[] | undefined {
  const { type, message, subtype } = event
  const thread = `${event.parent_tool_use_id ?? event.agentId ?? ''}`
  if (type === 'system' && subtype === 'compact_boundary') return [{ steps: [], thread, compacts: true }]
  // In a stream, each request has only a stub for its output. The last event has the sum of them all.
  if (type === 'result' && 'num_turns' in event) return [{ steps: [], thread, total: usageOf(event.usage) }]
  if ((type !== 'user' && type !== 'assistant') || !isObject(message)) return undefined
  const { content, id, usage } = message
  const request = type === 'assistant' && { isModels: true, requestId: id?.toString(), usage: usageOf(usage) }
  return [{ steps: stepsInParts(content), words: wordsOf(content), thread, ...request }]
}

export function readPiEvent({ type, message, firstKeptEntryId }: ValueObject): Turn[] | undefined {
  if (type === 'compaction' && firstKeptEntryId !== undefined) return [{ steps: [], compacts: true }]
  if ((type !== 'message' && type !== 'message_end') || !isObject(message)) return undefined
  const { role, content, toolCallId, toolName, isError, usage } = message
  if (role === 'toolResult')
    return [
      { steps: [{ id: String(toolCallId), tool: String(toolName), ...contentOf(content), isError: isError === true }] },
    ]
  const calls = listOf(content).filter((block) => block.type === 'toolCall')
  const steps = calls.map((block) => callOf(block.id, block.name, block.arguments))
  return [{ steps, words: wordsOf(content), isModels: role === 'assistant', usage: usageOf(usage) }]
}

export function readCodexEvent({ type, payload }: ValueObject): Turn[] | undefined {
  const inner = fieldsOf(payload)
  if (type === 'response_item') return readResponseItem(inner)
  if (type === 'compacted' && isObject(payload)) return [{ steps: [], compacts: true }]
  const usage = type === 'event_msg' ? usageOf(fieldsOf(inner.info).last_token_usage) : undefined
  return usage && [{ steps: [], usage }]
}

import { fieldsOf, isObject, type Value, type ValueObject } from '../../value/value.js'
import { readResponseItem } from './codex.js'
import { callOf, contentOf, listOf, type Step, type Turn } from './step.js'

export interface Shape {
  name: string
  /** `undefined` if the entry is not of this shape. */
  read(entry: ValueObject): Turn | undefined
  /** Whether a tool is the agent's own unless its name has the prefix of an MCP server. */
  prefixesServers?: boolean
}

/** Every shape of conversation that is read. The first that knows an entry has it. */
export const SHAPES: Shape[] = [
  { name: "Claude Code's transcripts and events", read: readClaudeCodeEvent, prefixesServers: true },
  { name: "pi's events", read: readPiEvent },
  {
    name: "Codex's rollouts",
    read: ({ type, payload }) => (type === 'response_item' ? readResponseItem(fieldsOf(payload)) : undefined),
  },
  { name: "OpenAI's and Anthropic's messages", read: (entry) => readMessage(entry) ?? readResponseItem(entry) },
]

/** An event repeats its result in `tool_use_result` or `toolUseResult`, which the model never sees. */
function readClaudeCodeEvent(event: ValueObject): Turn | undefined {
  const { type, message } = event
  if ((type !== 'user' && type !== 'assistant') || !isObject(message)) return undefined
  return { steps: stepsInBlocks(message.content) }
}

function readPiEvent({ type, message }: ValueObject): Turn | undefined {
  if ((type !== 'message' && type !== 'message_end') || !isObject(message)) return undefined
  const { role, content, toolCallId, toolName, isError } = message
  if (role === 'toolResult')
    return {
      steps: [{ id: String(toolCallId), tool: String(toolName), ...contentOf(content), isError: isError === true }],
    }
  const calls = listOf(content).filter((block) => block.type === 'toolCall')
  return { steps: calls.map((block) => callOf(block.id, block.name, block.arguments)) }
}

/** OpenAI puts calls beside the content and results in messages of their own; Anthropic puts both into blocks. */
function readMessage(message: ValueObject): Turn | undefined {
  const { role, content, name, tool_call_id: id = name, tool_calls: calls, function_call: oldCall } = message
  if (typeof role !== 'string' || (content === undefined && calls === undefined && oldCall === undefined))
    return undefined
  if (role === 'tool' || role === 'function') {
    const tool = typeof name === 'string' ? name : undefined
    return { steps: [{ id: String(id), tool, ...contentOf(content), isError: false }] }
  }
  const beside = [...listOf(calls), ...(isObject(oldCall) ? [{ id: oldCall.name, function: oldCall }] : [])]
  const steps = beside.map((call) => callOf(call.id, fieldsOf(call.function).name, fieldsOf(call.function).arguments))
  return { steps: [...steps, ...stepsInBlocks(content)] }
}

function stepsInBlocks(content: Value | undefined): Step[] {
  return listOf(content).flatMap((block): Step[] => {
    if (block.type === 'tool_use' || block.type === 'mcp_tool_use') return [callOf(block.id, block.name, block.input)]
    if (block.type !== 'tool_result' && block.type !== 'mcp_tool_result') return []
    return [{ id: String(block.tool_use_id), ...contentOf(block.content), isError: block.is_error === true }]
  })
}

/** An entry, and the shape that knows it. */
export function readEntry(entry: Value): { shape: Shape; turn: Turn } | undefined {
  for (const shape of isObject(entry) ? SHAPES : []) {
    const turn = shape.read(entry as ValueObject)
    if (turn) return { shape, turn }
  }
  return undefined
}

const DEEPEST_WRAPPING = 4

/** The conversations in a value that is no entry itself: each list of entries, under whatever key. */
export function conversationsIn(value: Value, depth = 0): Value[][] {
  if (Array.isArray(value) && value.some(readEntry)) return [value]
  if (typeof value !== 'object' || value === null || depth === DEEPEST_WRAPPING) return []
  return Object.values(value).flatMap((inner) => conversationsIn(inner, depth + 1))
}

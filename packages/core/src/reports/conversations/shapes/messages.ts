// Messages with a role: those of OpenAI, Anthropic, the AI SDK, Gemini, OpenTelemetry and LangChain.
import { fieldsOf, isObject, type Value, type ValueObject } from '../../../value/value.js'
import { callOf, contentOf, listOf, type Step, type ToolAnswer, type Turn, wordsOf } from './step.js'
import { usageOf } from './usage.js'

const answerOf = (id: Value | undefined, content: Value | undefined, isError = false): ToolAnswer => ({
  id: String(id),
  ...contentOf(content),
  isError,
})

/** OpenAI puts calls beside the content and results in messages of their own. The others put both into parts. */
export function readMessage(message: ValueObject): Turn[] | undefined {
  const {
    role,
    name,
    tool_call_id: id = name,
    tool_calls: calls,
    function_call: oldCall,
    content = message.parts,
  } = message
  if (typeof role !== 'string' || (content === undefined && calls === undefined && oldCall === undefined))
    return undefined
  const isModels = role === 'assistant' || role === 'model'
  const parts = Array.isArray(message.parts) ? message.parts : content
  const inParts = stepsInParts(parts)
  if ((role === 'tool' || role === 'function') && inParts.length === 0) {
    const answer = answerOf(id, content, message.status === 'error')
    return [{ steps: [{ ...answer, tool: typeof name === 'string' ? name : undefined }] }]
  }
  const beside = [...listOf(calls), ...(isObject(oldCall) ? [{ id: oldCall.name, function: oldCall }] : [])].flatMap(
    callBeside,
  )
  const usage = usageOf(message.usage ?? message.usage_metadata)
  // A message of the AI SDK's UI holds all the requests of one answer.
  const starts = listOf(parts).flatMap(({ type }, at) => (type === 'step-start' ? at : []))
  if (starts.length === 0) return [{ steps: [...beside, ...inParts], words: wordsOf(parts), isModels, usage }]
  return starts
    .map((start, nth) => listOf(parts).slice(nth === 0 ? 0 : start, starts[nth + 1]))
    .map((some) => ({ steps: stepsInParts(some), words: wordsOf(some), isModels }))
}

function callBeside(call: ValueObject): Step[] {
  const { name, arguments: args = call.args, input } = fieldsOf(call.function ?? call.custom ?? call)
  return typeof name === 'string' ? [callOf(call.id, name, input === undefined ? args : { input })] : []
}

export const stepsInParts = (parts: Value | undefined): Step[] => listOf(parts).flatMap(stepsInPart)

function stepsInPart(part: ValueObject): Step[] {
  const { type, id, name, toolCallId } = part
  if (type === 'tool_use' || type === 'mcp_tool_use') return [callOf(id, name, part.input)]
  if (type === 'tool_result' || type === 'mcp_tool_result')
    return [answerOf(part.tool_use_id, part.content, part.is_error === true)]
  if (type === 'tool_call') return [callOf(id ?? name, name, part.arguments ?? part.args)]
  if (type === 'tool_call_response') return [answerOf(id, part.response ?? part.result)]
  if (type === 'tool-call') return [callOf(toolCallId, part.toolName, part.input ?? part.args)]
  if (type === 'tool-result') return [resultOfAiSdk(part)]
  if (toolCallId !== undefined && 'state' in part) {
    const call = callOf(toolCallId, part.toolName ?? `${type}`.replace(/^tool-/, ''), part.input)
    const hasFailed = part.state === 'output-error'
    return hasFailed || 'output' in part
      ? [call, answerOf(toolCallId, hasFailed ? part.errorText : part.output, hasFailed)]
      : [call]
  }
  return stepsOfGemini(
    fieldsOf(part.functionCall ?? part.function_call),
    fieldsOf(part.functionResponse ?? part.function_response),
  )
}

function resultOfAiSdk({ toolCallId, output, result }: ValueObject): ToolAnswer {
  const { type, value, reason } = fieldsOf(output)
  return answerOf(
    toolCallId,
    type === undefined ? (output ?? result) : (value ?? reason),
    `${type}`.startsWith('error'),
  )
}

/** A call often has no id there, and is answered by its name. A response is always an object, if need be with one key. */
function stepsOfGemini(call: ValueObject, answer: ValueObject): Step[] {
  if (call.name !== undefined) return [callOf(call.id ?? call.name, call.name, call.args)]
  if (answer.name === undefined) return []
  const [[key, only] = [], ...others] = Object.entries(fieldsOf(answer.response))
  const isWrapped = others.length === 0 && /^(?:output|result|content|error)$/.test(`${key}`)
  return [answerOf(answer.id ?? answer.name, isWrapped ? only : answer.response, key === 'error')]
}

const LANGCHAIN_ROLES: Record<string, string | undefined> = {
  human: 'user',
  ai: 'assistant',
  tool: 'tool',
  system: 'system',
}

/** As `JSON.stringify` gives a message, as it is stored in a history, or as Python's `model_dump` gives it. */
export function readLangChainMessage(entry: ValueObject): Turn[] | undefined {
  const isSerialized = entry.lc !== undefined && Array.isArray(entry.id)
  const type = `${isSerialized ? (entry.id as Value[]).at(-1) : entry.type}`
    .replace(/Message(?:Chunk)?$/, '')
    .toLowerCase()
  const fields = fieldsOf(entry.kwargs ?? entry.data ?? entry)
  const role = Object.hasOwn(LANGCHAIN_ROLES, type) ? LANGCHAIN_ROLES[type] : undefined
  if (role === undefined || fields.content === undefined) return undefined
  // The content of a model's message may repeat its calls, in its maker's shape.
  return readMessage({ ...fields, role, content: role === 'assistant' ? wordsOf(fields.content) : fields.content })
}

import { fieldsOf, type Value, type ValueObject } from '../../../value/value.js'
import {
  callOf,
  contentOf,
  isBlockList,
  listOf,
  parseOrNothing,
  type ToolAnswer,
  type ToolCall,
  type Turn,
  wordsOf,
} from './step.js'

/** The lines that Codex puts above what a command printed. */
const SHELL_HEADER =
  /^(?:(?:Chunk ID|Exit code|Wall time|Total output lines|Original token count): .*\n|Process .*\n)+Output:\n/

/** An item of OpenAI's Responses API, which is also what a rollout of Codex holds. */
export function readResponseItem(item: ValueObject): Turn[] | undefined {
  const { type, call_id: id = item.id, name, namespace = item.server_label } = item
  const tool = typeof namespace === 'string' ? `${namespace.replace(/_+$/, '')}__${name}` : name
  const asked = (call: ToolCall): Turn[] => [{ steps: [call], isModels: true }]
  const answered = (content: ReturnType<typeof unwrap>, isError = false): Turn[] => [
    { steps: [{ id: String(id), ...content, isError }] },
  ]
  if (type === 'function_call') return asked(callOf(id, tool, item.arguments))
  if (type === 'custom_tool_call') return asked(callOf(id, tool, { input: item.input }))
  if (type === 'local_shell_call') return asked(callOf(id, 'local_shell', item.action))
  if (type === 'shell_call')
    return asked(callOf(id, 'shell', { command: [fieldsOf(item.action).commands].flat().join('; ') }))
  if (type === 'mcp_call')
    return [
      ...asked(callOf(id, tool, item.arguments)),
      ...answered(contentOf(item.output ?? item.error), Boolean(item.error)),
    ]
  if (type === 'shell_call_output') {
    const streams = listOf(item.output).flatMap(({ stdout, stderr }) => [stdout, stderr])
    return answered({
      texts: streams.filter((text): text is string => typeof text === 'string' && text !== ''),
      images: 0,
    })
  }
  if (/^(?:function_call|custom_tool_call|local_shell_call)_output$/.test(`${type}`))
    return answered(unwrap(item.output))
  if (type === 'reasoning') return [{ steps: [], isModels: true, mark: `${item.id ?? item.encrypted_content}` }]
  const isMessage = type === 'message' && 'role' in item
  return isMessage ? [{ steps: [], words: wordsOf(item.content), isModels: item.role === 'assistant' }] : undefined
}

/** Codex wraps what a tool gave: a shell's output under a header or in JSON, and a server's blocks in JSON. */
function unwrap(output: Value | undefined): Pick<ToolAnswer, 'texts' | 'images' | 'wrapping'> {
  if (typeof output !== 'string') return contentOf(output)
  const wrapped = (texts: string[], around: (texts: string[]) => string): ReturnType<typeof unwrap> => ({
    texts,
    images: 0,
    wrapping: { asSent: output, around },
  })
  const header = SHELL_HEADER.exec(output)?.[0]
  if (header) return wrapped([output.slice(header.length)], ([text]) => header + text)
  const json = /^\{"output":|^\[\{"(?:type|text)":/.test(output) ? parseOrNothing(output) : undefined
  const { output: printed, metadata } = fieldsOf(json)
  if (typeof printed === 'string' && metadata !== undefined)
    return wrapped([printed], ([text]) => JSON.stringify({ output: text, metadata }))
  if (isBlockList(json) && json.every(({ text }) => typeof text === 'string'))
    return wrapped(contentOf(json).texts, (texts) => JSON.stringify(texts.map((text) => ({ type: 'text', text }))))
  return contentOf(output)
}

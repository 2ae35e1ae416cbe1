import { fieldsOf, type Value, type ValueObject } from '../../value/value.js'
import { callOf, contentOf, isBlockList, parseOrNothing, type ToolAnswer, type Turn } from './step.js'

/** The lines that Codex puts above what a command printed. */
const SHELL_HEADER =
  /^(?:(?:Chunk ID|Exit code|Wall time|Total output lines|Original token count): .*\n|Process .*\n)+Output:\n/

/** An item of OpenAI's Responses API, which is also what a rollout of Codex holds. */
export function readResponseItem(item: ValueObject): Turn | undefined {
  const { type, call_id: id, name, namespace } = item
  const tool = typeof namespace === 'string' ? `${namespace.replace(/_+$/, '')}__${name}` : name
  if (type === 'function_call') return { steps: [callOf(id, tool, item.arguments)] }
  if (type === 'custom_tool_call') return { steps: [callOf(id, tool, { input: item.input })] }
  if (type === 'local_shell_call') return { steps: [callOf(id, 'local_shell', item.action)] }
  if (/^(?:function_call|custom_tool_call|local_shell_call)_output$/.test(`${type}`))
    return { steps: [{ id: String(id), ...unwrap(item.output), isError: false }] }
  return (type === 'message' && 'role' in item) || type === 'reasoning' ? { steps: [] } : undefined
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

import { countTokens } from 'toonsmith/tokens'
import { complete, type Endpoint } from '../exam/ask-endpoint.js'
import { addSteps, isAnswered, readSteps, type Step, tokensOfDefinitions } from './record.js'
import { promptOf, type Setting, serve } from './served.js'
import type { Task } from './task.js'

const INSTRUCTIONS =
  'Answer the question with the tools. When you know the answer, reply with it alone, in no sentence.'

export interface Limits {
  mostCalls: number
  /** Of one reply. */
  mostTokens?: number
  /** Whether each question gets a new context, in which the first call has been made, so that only the asking is tried. */
  isSmall?: boolean
}

interface ToolCall {
  id?: string
  function: { name: string; arguments: string }
}

/** Asks each open task in each setting, and records it once it is answered, so that a stopped run can resume. */
export async function sitByEndpoint(
  tasks: Task[],
  settings: Setting[],
  endpoint: Endpoint,
  limits: Limits,
  path: string,
): Promise<void> {
  const conversations = new Map<string, object[]>()
  for (const task of tasks) {
    for (const setting of settings.filter((each) => !isAnswered(readSteps(path), task.id, each))) {
      const key = `${setting} ${limits.isSmall ? task.id : task.tool}`
      const messages = conversations.get(key) ?? [{ role: 'system', content: INSTRUCTIONS }]
      conversations.set(key, messages)
      addSteps(path, await converse(task, setting, messages, endpoint, limits))
    }
  }
}

async function converse(
  task: Task,
  setting: Setting,
  messages: object[],
  endpoint: Endpoint,
  limits: Limits,
): Promise<Step[]> {
  const served = await serve(task, setting)
  const tools = served.tools.map((definition) => ({ type: 'function', function: definition }))
  const steps: Step[] = []
  messages.push({ role: 'user', content: promptOf(task) })
  for (;;) {
    const more = { temperature: endpoint.constrain ? 0 : undefined, max_tokens: limits.mostTokens }
    const reply =
      limits.isSmall && steps.length === 0 ? firstCallOf(task) : await complete({ messages, tools, ...more }, endpoint)
    const { content = '', tool_calls: given } = reply as { content?: string | null; tool_calls?: ToolCall[] }
    const calls = given?.length ? given : callsInText(content ?? '')
    if (calls.length === 0 || steps.length >= limits.mostCalls) {
      const answer = calls.length > 0 ? '' : (content ?? '').trim()
      messages.push({ role: 'assistant', content: answer })
      return [...steps, { task: task.id, setting, answer, definitions: tokensOfDefinitions(served) }]
    }
    messages.push({ role: 'assistant', content, ...(given?.length && { tool_calls: given }) })
    for (const {
      id = 'call',
      function: { name, arguments: json },
    } of calls) {
      const args = parsed(json)
      const text = await served.call(name, args).catch((error: Error) => error.message)
      messages.push({ role: 'tool', tool_call_id: id, content: text })
      steps.push({ task: task.id, setting, tool: name, args, tokens: countTokens(text) })
    }
  }
}

const firstCallOf = ({ tool, query }: Task): object => ({
  content: `<tool_call>\n${JSON.stringify({ name: tool, arguments: { query } })}\n</tool_call>`,
})

function parsed(json: string): Record<string, unknown> {
  try {
    return Object(JSON.parse(json))
  } catch {
    return {}
  }
}

/** A server that does not know a model's template leaves its first call in the text. */
function callsInText(text: string): ToolCall[] {
  const { name, arguments: args } = parsed(/<tool_call>(.*?)(?:<\/tool_call>|$)/s.exec(text)?.[1] ?? '')
  return typeof name === 'string' ? [{ function: { name, arguments: JSON.stringify(args ?? {}) } }] : []
}

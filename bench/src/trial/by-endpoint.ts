import { countTokens } from 'toonsmith/tokens'
import { complete, type Endpoint } from '../exam/ask-endpoint.js'
import { addSteps, isAnswered, readSteps, type Step, tokensOfDefinitions } from './record.js'
import { type Definition, promptOf, type Setting, serve } from './served.js'
import type { Task } from './task.js'

interface Move {
  /** As it goes into the conversation. */
  message: object
  calls: { id?: string; name: string; args: Record<string, unknown> }[]
  answer: string
}

/** How a model is told of tools, and how its replies are read. */
interface Manner {
  /** Whether each question gets a new context, in which the first call has been made. */
  isFresh: boolean
  instructions(tools: Definition[]): string
  move(messages: object[], tools: Definition[], endpoint: Endpoint): Promise<Move>
}

function parsed(json: string): Record<string, unknown> {
  try {
    return Object(JSON.parse(json))
  } catch {
    return {}
  }
}

export const NATIVE: Manner = {
  isFresh: false,
  instructions: () =>
    'Answer the question with the tools. When you know the answer, reply with it alone, in no sentence.',
  async move(messages, tools, endpoint) {
    const message = await complete(
      { messages, tools: tools.map((each) => ({ type: 'function', function: each })) },
      endpoint,
    )
    const given: { id: string; function: { name: string; arguments: string } }[] = Object(message).tool_calls ?? []
    const calls = given.map(({ id, function: call }) => ({ id, name: call.name, args: parsed(call.arguments) }))
    return { message, calls, answer: Object(message).content ?? '' }
  },
}

const closed = (properties: object): object => ({
  type: 'object',
  properties,
  required: Object.keys(properties),
  additionalProperties: false,
})

/** A small model seldom writes a well-formed call, so its replies are held to a schema, at temperature 0. */
export const CONSTRAINED: Manner = {
  isFresh: true,
  instructions: (tools) =>
    `Answer the question. Reply with {"answer": "…"}, the bare value, when you know it. To see more, call a tool with {"name": "…", "arguments": {…}}. The tools:\n${JSON.stringify(tools.toReversed())}`,
  async move(messages, tools, endpoint) {
    const ofCalls = tools.map(({ name, parameters }) => closed({ name: { const: name }, arguments: parameters }))
    const schema = { anyOf: [closed({ answer: { type: 'string' } }), ...ofCalls] }
    const format = { type: 'json_schema', json_schema: { name: 'move', schema } }
    const message = await complete({ messages, temperature: 0, max_tokens: 130, response_format: format }, endpoint)
    const { name, arguments: args, answer = '' } = parsed(Object(message).content)
    return { message, calls: name ? [{ name: `${name}`, args: Object(args) }] : [], answer: `${answer}` }
  },
}

export interface Sitter {
  endpoint: Endpoint
  manner: Manner
  /** For one question. */
  mostCalls: number
}

/** Asks each open task in each setting, and records it once it is answered, so that a stopped run can resume. */
export async function sitByEndpoint(tasks: Task[], settings: Setting[], sitter: Sitter, path: string): Promise<void> {
  const conversations = new Map<string, object[]>()
  for (const task of tasks) {
    for (const setting of settings.filter((each) => !isAnswered(readSteps(path), task.id, each))) {
      const key = `${setting} ${sitter.manner.isFresh ? task.id : task.tool}`
      conversations.set(key, conversations.get(key) ?? [])
      addSteps(path, await converse(task, setting, conversations.get(key) as object[], sitter))
    }
  }
}

async function converse(task: Task, setting: Setting, messages: object[], sitter: Sitter): Promise<Step[]> {
  const { endpoint, manner, mostCalls } = sitter
  const served = await serve(task, setting)
  const steps: Step[] = []
  if (messages.length === 0) messages.push({ role: 'system', content: manner.instructions(served.tools) })
  messages.push({ role: 'user', content: promptOf(task) })
  for (;;) {
    const isMade = manner.isFresh && steps.length === 0
    const { message, calls, answer } = isMade ? firstCallOf(task) : await manner.move(messages, served.tools, endpoint)
    if (calls.length === 0 || steps.length >= mostCalls) {
      const last = calls.length > 0 ? '' : answer.trim()
      messages.push({ role: 'assistant', content: last })
      return [...steps, { task: task.id, setting, answer: last, definitions: tokensOfDefinitions(served) }]
    }
    messages.push(message)
    for (const { id = 'call', name, args } of calls) {
      const text = await served.call(name, args).catch((error: Error) => error.message)
      messages.push({ role: 'tool', tool_call_id: id, content: text })
      steps.push({ task: task.id, setting, tool: name, args, tokens: countTokens(text) })
    }
  }
}

function firstCallOf({ tool: name, query }: Task): Move {
  const content = JSON.stringify({ name, arguments: { query } })
  return { message: { role: 'assistant', content }, calls: [{ name, args: { query } }], answer: '' }
}

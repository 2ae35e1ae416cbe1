// One turn of a chat app on the AI SDK, which keeps its history in a JSON file. Each run is a new process:
//   node examples/chat.js chat.json 'List the users'
//   node examples/chat.js chat.json 'Who is user 431?'
// A script stands in for the model, so it needs no key. It prints each tool result as the model reads it.
import { existsSync, readFileSync, writeFileSync } from 'node:fs'
import { convertToModelMessages, simulateReadableStream, stepCountIs, streamText, tool } from 'ai'
import { MockLanguageModelV3 } from 'ai/test'
import { wrapTools } from 'toonsmith/tools'
import { z } from 'zod'

const [file, question] = process.argv.slice(2)
const users = Array.from({ length: 2000 }, (_, id) => ({
  id,
  name: `user-${(id * 7919).toString(36)}`,
  password: 'hunter2',
}))
const tools = wrapTools(
  { list_users: tool({ description: 'Lists all users.', inputSchema: z.object({}), execute: () => users }) },
  { maxTokens: 500, omit: ['password'] },
)

/** @type {import('ai').UIMessage[]} */
const history = existsSync(file) ? JSON.parse(readFileSync(file, 'utf8')) : []
history.push({ id: `${history.length}`, role: 'user', parts: [{ type: 'text', text: question }] })

// Without { tools }, the model would be sent each stored output whole.
const messages = await convertToModelMessages(history, { tools })
const turn = streamText({ model: scriptedModel(), messages, tools, stopWhen: stepCountIs(5) })
await turn
  .toUIMessageStream({
    originalMessages: history,
    onFinish: (all) => writeFileSync(file, JSON.stringify(all.messages)),
  })
  .pipeTo(new WritableStream())

/** It lists the users if it has not seen them, and otherwise asks the earlier result for the number in the question. */
function scriptedModel() {
  const usage = Object({ inputTokens: {}, outputTokens: {} })
  return new MockLanguageModelV3({
    async doStream({ prompt }) {
      const results = prompt.flatMap(({ role, content }) => (role === 'tool' ? Object(content[0]).output.value : []))
      const id = /id="(\w+)"/.exec(results.join())?.[1]
      const [toolName, input] = id
        ? ['toonsmith_more', { id, jq: `.[${/\d+/.exec(question) ?? 0}]` }]
        : ['list_users', {}]
      const isDone = prompt.at(-1)?.role === 'tool'
      if (isDone) console.log(results.join('\n\n'))
      const call = { type: 'tool-call', toolCallId: `call-${results.length}`, toolName, input: JSON.stringify(input) }
      const finish = { type: 'finish', finishReason: { unified: isDone ? 'stop' : 'tool-calls' }, usage }
      return { stream: simulateReadableStream({ chunks: Object(isDone ? [finish] : [call, finish]) }) }
    },
  })
}

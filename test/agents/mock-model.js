// A model that makes the calls of a script, one in each turn, and keeps what it is sent.
import { once } from 'node:events'
import { createServer } from 'node:http'
import { json } from 'node:stream/consumers'

const textOf = (content) => (typeof content === 'string' ? content : content.map(({ text }) => text ?? '').join('\n'))

/** For each API: how to find the tools' results in a request, and an answer: `whole`, or as `events`. */
const APIS = {
  '/v1/messages': {
    resultsIn: ({ messages }) =>
      messages
        .flatMap(({ content }) => content)
        .flatMap((block) => (block.type === 'tool_result' ? textOf(block.content) : [])),
    whole: (call, id) => ({
      ...{ id, type: 'message', role: 'assistant', model: 'mock', usage: { input_tokens: 1, output_tokens: 1 } },
      content: [call ? { type: 'tool_use', id, ...call } : { type: 'text', text: 'Done.' }],
      stop_reason: call ? 'tool_use' : 'end_turn',
    }),
    events(call, id) {
      const usage = { input_tokens: 1, output_tokens: 1 }
      const [block, delta] = call
        ? [
            { type: 'tool_use', id, name: call.name, input: {} },
            { type: 'input_json_delta', partial_json: JSON.stringify(call.input) },
          ]
        : [
            { type: 'text', text: '' },
            { type: 'text_delta', text: 'Done.' },
          ]
      return [
        {
          type: 'message_start',
          message: { id: `msg_${id}`, type: 'message', role: 'assistant', model: 'mock', content: [], usage },
        },
        { type: 'content_block_start', index: 0, content_block: block },
        { type: 'content_block_delta', index: 0, delta },
        { type: 'content_block_stop', index: 0 },
        { type: 'message_delta', delta: { stop_reason: call ? 'tool_use' : 'end_turn' }, usage },
        { type: 'message_stop' },
      ]
    },
  },
  '/v1/chat/completions': {
    resultsIn: ({ messages }) => messages.flatMap(({ role, content }) => (role === 'tool' ? textOf(content) : [])),
    whole(call, id) {
      const calls = call && [
        { id, type: 'function', function: { name: call.name, arguments: JSON.stringify(call.input) } },
      ]
      const message = { role: 'assistant', content: call ? null : 'Done.', tool_calls: calls }
      const usage = { prompt_tokens: 1, completion_tokens: 1, total_tokens: 2 }
      const choices = [{ index: 0, message, finish_reason: call ? 'tool_calls' : 'stop' }]
      return { id, object: 'chat.completion', created: 1, model: 'mock', choices, usage }
    },
  },
  '/v1/responses': {
    resultsIn: ({ input }) =>
      input.flatMap(({ type, output }) => (type === 'function_call_output' ? textOf(output) : [])),
    events(call, id) {
      const item = call
        ? {
            type: 'function_call',
            call_id: id,
            name: call.name,
            namespace: call.namespace,
            arguments: JSON.stringify(call.input),
          }
        : { type: 'message', role: 'assistant', content: [{ type: 'output_text', text: 'Done.' }] }
      return [
        { type: 'response.created', response: { id } },
        { type: 'response.output_item.done', item },
        { type: 'response.completed', response: { id } },
      ]
    },
  },
}

/**
 * @param scripts By the words of the prompt that starts it. Each step has a name, and gives a call from the results so far.
 * @returns Its `url`; and for each script, the `results` by step and the last `request`.
 */
export async function startMock(scripts) {
  const seen = {}
  const threads = new Map()
  let calls = 0
  const server = createServer(async (request, response) => {
    const api = APIS[request.url.split('?')[0]]
    if (api === undefined || request.method !== 'POST') return response.writeHead(404).end()
    const sent = await json(request)
    // A request that continues a thread has only the new messages.
    const earlier = threads.get(sent.thread?.previous_message_id)
    const body = earlier ? { ...earlier, ...sent, messages: [...earlier.messages, ...sent.messages] } : sent
    const turns = JSON.stringify(body.messages?.find(({ role }) => role === 'user') ?? body.input)
    const prompt = body.tools?.length ? Object.keys(scripts).find((words) => turns.includes(words)) : undefined
    const steps = Object.entries(scripts[prompt] ?? {})
    const given = prompt ? api.resultsIn(body) : []
    const results = Object.fromEntries(given.map((text, at) => [steps[at][0], text]))
    if (prompt) seen[prompt] = { results, request: JSON.stringify(body) }
    const [call, id] = [steps[given.length]?.[1](results), `call_${calls++}`]
    threads.set(id, body)
    if (!body.stream)
      return response.writeHead(200, { 'content-type': 'application/json' }).end(JSON.stringify(api.whole(call, id)))
    response.writeHead(200, { 'content-type': 'text/event-stream' })
    for (const event of api.events(call, id)) response.write(`event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`)
    response.end()
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  server.unref()
  return { url: `http://127.0.0.1:${server.address().port}`, seen }
}

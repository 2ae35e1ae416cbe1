// A stateless server is made and wrapped anew for each request. This one answers by a table of handlers.
import { countTokens } from 'toonsmith/tokens'
import { wrapServer } from 'toonsmith/tools'
import { expect, it, vi } from 'vitest'
import { texts } from '../support/session.js'

const users = Array.from({ length: 300 }, (_, id) => ({ id, name: `user ${id * 7}`, password: 'hunter2' }))
const tools = [{ name: 'list', inputSchema: { type: 'object' } }]

async function connected(handlers, options) {
  const connect = async (transport) => {
    transport.onmessage = async ({ id, method, params }) =>
      id !== undefined && transport.send({ jsonrpc: '2.0', id, result: await handlers[method](params) })
  }
  const sent = []
  const transport = { send: async (message) => sent.push(message) }
  await wrapServer({ connect, setRequestHandler() {} }, options).connect(transport)
  return { transport, sent }
}

async function request(options, method, params) {
  const handlers = {
    'tools/list': () => ({ tools }),
    'tools/call': ({ arguments: args }) => ({ resultType: 'task', taskId: args.task, status: 'working' }),
    'tasks/get': ({ taskId }) => ({ taskId, status: 'completed', result: texts(JSON.stringify(users)) }),
  }
  const { transport, sent } = await connected(handlers, options)
  transport.onclose = () => {}
  transport.onmessage({ jsonrpc: '2.0', id: 1, method, params })
  await vi.waitUntil(() => sent.length > 0, 30_000)
  transport.onclose()
  return sent[0].result
}

const optionsWith = (log) => ({
  tools: { list: { maxTokens: 300, omit: ['password'] } },
  log: (call) => log.push(call),
})

it("treats a task's result as that of a direct call, filter and log included", async () => {
  const log = []
  await request(optionsWith(log), 'tools/call', { name: 'list', arguments: { task: 'a', jq: '.[7].name' } })
  const { result } = await request(optionsWith(log), 'tasks/get', { taskId: 'a' })
  expect(result.content[0].text).toBe('user 49')
  expect(log).toMatchObject([{ tool: 'list', outcome: 'ok' }])
})

it('holds omit and the budget for a task that began on another machine', async () => {
  const [{ text }] = (await request(optionsWith([]), 'tasks/get', { taskId: 'elsewhere' })).result.content
  expect(text).toMatch(/^fields left out: password\noverview of 300/)
  expect(countTokens(text)).toBeLessThanOrEqual(300)
})

it('does not run a call that was cancelled while the list of tools was awaited', async () => {
  let release
  const call = vi.fn(() => texts('ran'))
  const listed = new Promise((resolve) => {
    release = resolve
  })
  const { transport, sent } = await connected({ 'tools/list': () => listed, 'tools/call': call }, {})
  transport.onmessage({ id: 1, method: 'tools/call', params: { name: 'list' } })
  transport.onmessage({ method: 'notifications/cancelled', params: { requestId: 1 } })
  transport.onmessage({ id: 2, method: 'tools/call', params: { name: 'list', arguments: { second: true } } })
  release({ tools })
  await vi.waitUntil(() => sent.length > 0)
  expect(call.mock.calls).toEqual([[{ name: 'list', arguments: { second: true } }]])
})

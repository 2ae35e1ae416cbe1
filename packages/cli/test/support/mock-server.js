// An MCP server that answers each tools/call as its arguments say, faults included.
import { spawn } from 'node:child_process'
import { createInterface } from 'node:readline'
import { setTimeout as sleep } from 'node:timers/promises'

const send = (message) => process.stdout.write(`${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`)
const inputSchema = {
  type: 'object',
  properties: { state: { enum: ['open', 'completed'] }, limit: { type: 'integer' } },
  additionalProperties: false,
}
const tool = (name) => ({ name, description: `The ${name} tool`, inputSchema, outputSchema: { type: 'object' } })
const held = []

async function call(id, { name, arguments: args }) {
  if (name === 'search') {
    const valid =
      Object.keys(args).every((key) => key in inputSchema.properties) &&
      ['open', 'completed', undefined].includes(args.state)
    return send({
      id,
      result: {
        content: [{ type: 'text', text: valid ? JSON.stringify(args) : 'Invalid arguments' }],
        isError: !valid,
      },
    })
  }
  if (name === 'crash') process.exit(7)
  if (name === 'stubborn') {
    process.on('SIGTERM', () => {})
    const helper = spawn(process.execPath, ['-e', 'setTimeout(() => {}, 60_000)'])
    return send({ id, result: { pids: [process.pid, helper.pid] } })
  }
  if (name === 'hold') {
    if (held.push({ id, result: args.result }) === args.until) for (const answer of held.reverse()) send(answer)
    return
  }
  if (name !== 'reply') return send({ id, error: { code: -32602, message: `Unknown tool: ${name}` } })
  if (args.raw) return process.stdout.write(args.raw)
  if (!args.split) return send({ id, result: args.result })
  const bytes = Buffer.from(`${JSON.stringify({ jsonrpc: '2.0', id, result: args.result })}\n`)
  const middle = bytes.indexOf('語') + 1
  process.stdout.write(bytes.subarray(0, middle))
  await sleep(50)
  process.stdout.write(bytes.subarray(middle))
}

console.error('mock server started')
for await (const line of createInterface({ input: process.stdin })) {
  const { id, method, params } = JSON.parse(line)
  if (method === 'tools/call') await call(id, params)
  else if (params?.clientInfo?.name === 'test')
    send({
      id,
      result: { protocolVersion: params.protocolVersion, capabilities: { tools: {} }, serverInfo: params.clientInfo },
    })
  else if (method === 'notifications/initialized') continue
  else if (method === 'tasks/result') send({ id, result: params.result })
  else if (method !== 'tools/list') send({ id, error: { code: -32601, message: 'Method not found' } })
  else
    send({
      id,
      result: params?.cursor
        ? { tools: [tool('reply')] }
        : { tools: [tool('search'), tool('secret')], nextCursor: 'two' },
    })
}

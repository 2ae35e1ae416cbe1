// A stateless Streamable HTTP server on loopback, of SDK 1 or 2, which keeps cut results in Redis.
import { createServer } from 'node:http'
import { Readable } from 'node:stream'
import KeyvRedis from '@keyv/redis'
import { McpServer as Server1 } from '@modelcontextprotocol/sdk/server/mcp.js'
import { StreamableHTTPServerTransport } from '@modelcontextprotocol/sdk/server/streamableHttp.js'
import { createMcpHandler, McpServer as Server2 } from '@modelcontextprotocol/server'
import Keyv from 'keyv'
import { wrapServer } from 'toonsmith/tools'
import { z } from 'zod'

const [sdk, redis] = process.argv.slice(2)
const store = new Keyv(new KeyvRedis(redis))

function make(McpServer) {
  const server = new McpServer({ name: 'shop', version: '1' })
  const definition = { inputSchema: z.object({ limit: z.number() }), annotations: { readOnlyHint: true } }
  server.registerTool('orders', definition, ({ limit }) => ({
    content: [
      { type: 'text', text: JSON.stringify(Array.from({ length: limit }, (_, id) => ({ id, total: id * 3 }))) },
    ],
  }))
  return wrapServer(server, { maxTokens: 200, store, storeTimeout: 500 })
}

const authOf = ({ headers }) => ({ clientId: headers.authorization, token: 'made-up', scopes: [] })
const handler = createMcpHandler(() => make(Server2))

async function withSdk1(request, response) {
  if (request.method !== 'POST') return response.writeHead(405).end()
  const [server, transport] = [make(Server1), new StreamableHTTPServerTransport({ sessionIdGenerator: undefined })]
  response.on('close', () => server.close())
  await server.connect(transport)
  await transport.handleRequest(Object.assign(request, { auth: authOf(request) }), response)
}

async function withSdk2(request, response) {
  const { method, headers } = request
  const body = method === 'POST' ? Readable.toWeb(request) : undefined
  const answer = await handler.fetch(new Request('http://127.0.0.1/mcp', { method, headers, body, duplex: 'half' }), {
    authInfo: authOf(request),
  })
  response.writeHead(answer.status, Object.fromEntries(answer.headers))
  for await (const chunk of answer.body ?? []) response.write(chunk)
  response.end()
}

const http = createServer(sdk === '1' ? withSdk1 : withSdk2)
http.listen(0, '127.0.0.1', () => console.log(`http://127.0.0.1:${http.address().port}/mcp`))

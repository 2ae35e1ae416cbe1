// A server of MCP SDK 2, which speaks both eras: over stdio, or with "http" over Streamable HTTP on loopback.
import { createServer } from 'node:http'
import { Readable } from 'node:stream'
import { createMcpHandler, McpServer } from '@modelcontextprotocol/server'
import { serveStdio } from '@modelcontextprotocol/server/stdio'
import { z } from 'zod'

function tracker() {
  const server = new McpServer({ name: 'tracker', version: '1' })
  const inputSchema = z.object({ limit: z.number().max(50).describe('At most fifty') })
  server.registerTool(
    'list_issues',
    { description: 'Lists issues. The newest come first.', inputSchema, annotations: { readOnlyHint: true } },
    ({ limit }) => {
      const issues = Array.from({ length: limit }, (_, id) => ({ id, state: 'open' }))
      return { content: [{ type: 'text', text: JSON.stringify(issues, null, 2) }] }
    },
  )
  return server
}

if (process.argv[2] === 'http') {
  const handler = createMcpHandler(tracker)
  const http = createServer(async (request, response) => {
    const { method, headers, url } = request
    if (url !== '/mcp') return response.writeHead(404).end()
    const body = method === 'POST' ? Readable.toWeb(request) : undefined
    const answer = await handler.fetch(new Request(`http://127.0.0.1${url}`, { method, headers, body, duplex: 'half' }))
    response.writeHead(answer.status, Object.fromEntries(answer.headers))
    for await (const chunk of answer.body ?? []) response.write(chunk)
    response.end()
  })
  http.listen(0, '127.0.0.1', () => console.log(`http://127.0.0.1:${http.address().port}/mcp`))
} else serveStdio(tracker)

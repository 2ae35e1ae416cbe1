// A wrapped MCP server with an outputSchema, a field to omit, and prose that is longer than Claude Code shows.
import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js'
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js'
import { wrapServer } from 'toonsmith/tools'
import { z } from 'zod'

const users = Array.from({ length: 2000 }, (_, id) => ({ id, name: `user ${id}`, password: `hunter2-${id}` }))
const server = new McpServer({ name: 'people', version: '1.0.0' })
wrapServer(server, { maxTokens: 1000, omit: ['password'], tools: { long_prose: { maxTokens: 10_000, keep: 'ends' } } })
const annotations = { readOnlyHint: true }

const outputSchema = { users: z.array(z.object({ id: z.number(), name: z.string(), password: z.string() })) }
server.registerTool('list_users', { description: 'Lists all users.', annotations, outputSchema }, () => ({
  content: [{ type: 'text', text: JSON.stringify({ users }) }],
  structuredContent: { users },
}))
server.registerTool('long_prose', { description: 'Gives a long text.', annotations }, () => ({
  content: [{ type: 'text', text: `${'Characteristically straightforward responsibilities. '.repeat(4000)}THE END` }],
}))
await server.connect(new StdioServerTransport())

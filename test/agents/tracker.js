// An MCP server with one tool that returns JSON as text, and one that wraps it in structured content.
import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js'
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js'

const issues = Array.from({ length: 400 }, (_, id) => ({
  id,
  state: id % 9 ? 'open' : 'closed',
  title: `Fault ${id * 37} in the importer`,
}))
const server = new McpServer({ name: 'tracker', version: '1.0.0' })
const annotations = { readOnlyHint: true }
const asText = (count) => JSON.stringify(issues.slice(0, count), null, 1)

server.registerTool('list_issues', { description: 'Lists all issues.', annotations }, () => ({
  content: [{ type: 'text', text: asText(400) }],
}))
server.registerTool('latest_issues', { description: 'Lists the latest issues.', annotations }, () => ({
  content: [{ type: 'text', text: asText(30) }],
  structuredContent: { result: asText(30) },
}))
await server.connect(new StdioServerTransport())

// An issue tracker as an MCP server over stdio. Run it with: node examples/issue-tracker.js
import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js'
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js'
import { looseInput, toolError, wrapTool } from 'toonsmith/tools'
import { z } from 'zod'

const TITLES = ['Import sessions from backup', 'Login loops, then times out', 'Upgrade the driver', '导出时丢失表头']
const issues = Array.from({ length: 120 }, (_, at) => ({
  id: `PROD-${500 + at}`,
  state: at % 4 === 3 ? 'completed' : 'open',
  priority: 1 + (at % 3),
  title: TITLES[at % TITLES.length],
  url: `https://tracker.example/PROD-${500 + at}`,
  body: 'Steps to reproduce, and what was expected instead. '.repeat(1 + (at % 5) * 60),
}))

const labels = { priority: { 1: 'urgent', 2: 'normal', 3: 'low' } }
const id = z.string().describe('The id of the issue, e.g. "PROD-501"')
const server = new McpServer({ name: 'issue-tracker', version: '1.0.0' })

/** @param {string} wanted */
const noSuchIssue = (wanted) =>
  toolError({
    message: `There is no issue ${JSON.stringify(wanted)}`,
    expected: 'an id that list_issues gave',
    example: { id: issues[0].id },
    next: ['list_issues, to find the id'],
  })

const listing = z.object({
  state: z.enum(['open', 'completed']).optional().describe('Only issues in this state'),
  offset: z.number().int().min(0).default(0).describe('Where the page starts, as the page before said'),
})
server.registerTool(
  'list_issues',
  {
    description: 'Lists issues without their bodies, a page at a time.',
    inputSchema: looseInput(z, listing),
    annotations: { readOnlyHint: true },
  },
  wrapTool(({ state }) => issues.filter((issue) => state === undefined || issue.state === state), {
    schema: listing,
    rules: {
      rename: { status: 'state' },
      values: { state: { Done: 'completed', closed: 'completed' } },
      ignore: ['verbose'],
    },
    summary: 'auto',
    noun: 'issues',
    omit: ['body'],
    labels,
    legend: true,
    maxTokens: 600,
    next: ['get_issue, for the body of one'],
    offsetFrom: 'offset',
    perCall: () => ({ context: { now: new Date(), timeZone: 'UTC' } }),
  }),
)

const lookup = z.object({ id })
server.registerTool(
  'get_issue',
  {
    description: 'Returns one issue with its body.',
    inputSchema: looseInput(z, lookup),
    annotations: { readOnlyHint: true },
  },
  wrapTool((args) => issues.find((issue) => issue.id === args.id) ?? noSuchIssue(args.id), {
    schema: lookup,
    labels,
    maxTokens: 400,
  }),
)

const deletion = z.object({ id, intent: z.string().describe('One sentence on why it must go') })
server.registerTool(
  'delete_issue',
  {
    description: 'Removes an issue for good.',
    inputSchema: looseInput(z, deletion),
    annotations: { destructiveHint: true },
  },
  wrapTool(
    (args) => {
      const at = issues.findIndex((issue) => issue.id === args.id)
      return at < 0 ? noSuchIssue(args.id) : `Deleted ${issues.splice(at, 1)[0].id}.`
    },
    { schema: deletion, destructive: true, rules: { rename: { reason: 'intent' } } },
  ),
)

await server.connect(new StdioServerTransport())

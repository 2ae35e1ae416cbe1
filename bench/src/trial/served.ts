import { Client } from '@modelcontextprotocol/sdk/client/index.js'
import { InMemoryTransport } from '@modelcontextprotocol/sdk/inMemory.js'
import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js'
import { type ServerOptions, type Store, wrapServer } from 'toonsmith/tools'
import { z } from 'zod'
import type { Task } from './task.js'

const FOR_SMALL = { reader: 'small', maxTokens: 700 } as const

/** The options of `wrapServer`. Compact JSON comes from a server that is not wrapped. */
export const SETTINGS = {
  json: undefined,
  spelling: {},
  budget: { maxTokens: 4000 },
  'small-overview': { ...FOR_SMALL, keep: 'overview' },
  'small-page': { ...FOR_SMALL, keep: 'start' },
} satisfies Record<string, ServerOptions | undefined>

export type Setting = keyof typeof SETTINGS

export interface Definition {
  name: string
  description?: string
  parameters: object
}

/** One task's tool on a real server, as a client sees it. */
export interface Served {
  tools: Definition[]
  call(name: string, args: Record<string, unknown>): Promise<string>
}

export async function serve({ tool, query, response }: Task, setting: Setting, store?: Store): Promise<Served> {
  const server = new McpServer({ name: 'trial', version: '1.0.0' })
  const options = SETTINGS[setting]
  if (options) wrapServer(server, { ...options, store })
  const definition = {
    description: `Gives one batch of ${tool.replaceAll('_', ' ')}, as JSON.`,
    inputSchema: { query: z.string() },
    annotations: { readOnlyHint: true },
  }
  server.registerTool(tool, definition, (args) =>
    args.query === query
      ? { content: [{ type: 'text', text: JSON.stringify(response()) }] }
      : { content: [{ type: 'text', text: `There is no such batch. The query must be "${query}".` }], isError: true },
  )
  const client = new Client({ name: 'trial', version: '1.0.0' })
  const [near, far] = InMemoryTransport.createLinkedPair()
  await Promise.all([server.connect(far), client.connect(near)])
  const { tools } = await client.listTools()
  return {
    tools: tools.map(({ name, description, inputSchema: { $schema: _, ...parameters } }) => ({
      name,
      description,
      parameters,
    })),
    async call(name, args) {
      const { content } = await client.callTool({ name, arguments: args })
      return (content as { text: string }[]).map(({ text }) => text).join('\n')
    },
  }
}

export const promptOf = ({ tool, query, question }: Task): string =>
  `Use ${tool} with the query "${query}". ${question}`

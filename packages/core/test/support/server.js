import { Client } from '@modelcontextprotocol/sdk/client/index.js'
import { InMemoryTransport } from '@modelcontextprotocol/sdk/inMemory.js'
import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js'
import { wrapServer } from 'toonsmith/tools'
import { onTestFinished } from 'vitest'

/** The text of each block of a result, and of each embedded resource. */
export const textsIn = ({ content }) => content.flatMap((block) => block.text ?? block.resource?.text ?? [])

/**
 * A real client of a real server that `wrapServer` has wrapped.
 *
 * @param tools By name: a result, or a definition with a `run` that gives one.
 */
export async function serve(tools, options, { name = 'test', authInfo } = {}) {
  const server = wrapServer(new McpServer({ name: 'server', version: '1' }), options)
  for (const [tool, given] of Object.entries(tools)) {
    const { run, ...definition } = given.run ? given : { run: () => given }
    server.registerTool(tool, definition, run)
  }
  const client = new Client({ name, version: '1' })
  const [near, far] = InMemoryTransport.createLinkedPair()
  const send = near.send.bind(near)
  near.send = (message, more) => send(message, { ...more, authInfo })
  await Promise.all([server.connect(far), client.connect(near)])
  onTestFinished(() => client.close())
  const result = (tool, args = {}, more = undefined) =>
    client.callTool({ name: tool, arguments: args }, undefined, more)
  return { client, result, call: async (tool, args) => textsIn(await result(tool, args)).join('\n') }
}

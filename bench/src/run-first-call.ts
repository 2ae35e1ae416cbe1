// A server that answers one call with its standard input, and prints the milliseconds that it took after the SDK had loaded.
import { readFileSync } from 'node:fs'
import { Client } from '@modelcontextprotocol/sdk/client/index.js'
import { InMemoryTransport } from '@modelcontextprotocol/sdk/inMemory.js'
import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js'

const text = readFileSync(0, 'utf8')
const [start, before] = [performance.now(), process.cpuUsage()]
const server = new McpServer({ name: 'bench', version: '1' })
if (process.argv[2] === 'wrapped') (await import('toonsmith/tools')).wrapServer(server, { maxTokens: 4000 })
server.registerTool('rows', {}, () => ({ content: [{ type: 'text', text }] }))
const client = new Client({ name: 'bench', version: '1' })
const [ours, theirs] = InMemoryTransport.createLinkedPair()
await Promise.all([server.connect(theirs), client.connect(ours)])
await client.callTool({ name: 'rows' })
const { user, system } = process.cpuUsage(before)
console.log(JSON.stringify({ clock: performance.now() - start, processor: (user + system) / 1000 }))

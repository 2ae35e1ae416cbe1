import { Client } from '@modelcontextprotocol/sdk/client/index.js'
import { InMemoryTransport } from '@modelcontextprotocol/sdk/inMemory.js'
import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js'
import { type PackOptions, pack, wrapServer } from 'toonsmith/tools'
import { median } from '../statistics.js'
import { airports, ofSize } from './real-records.js'

export interface ServerSpeed {
  name: string
  /** Milliseconds for each call. */
  plain: number
  wrapped: number
  pack: number
  /** Of the heap after a collection, at each 1,000 calls. */
  megabytes: number[]
}

export const LOAD = { calls: 10_000, atOnce: 50, maxTokens: 2000 }
const ROUND = 1000
const CHARACTERS = 30_000
const SETTINGS: Record<string, PackOptions> = {
  'no budget': {},
  'a budget': { maxTokens: LOAD.maxTokens, keep: 'overview' },
}

async function clientOf(result: () => unknown, options?: PackOptions): Promise<Client> {
  const server = new McpServer({ name: 'bench', version: '1' })
  server.registerTool('rows', {}, () => ({ content: [{ type: 'text', text: JSON.stringify(result()) }] }))
  if (options) wrapServer(server, options)
  const client = new Client({ name: 'bench', version: '1' })
  const [ours, theirs] = InMemoryTransport.createLinkedPair()
  await Promise.all([server.connect(theirs), client.connect(ours)])
  return client
}

async function timeRound(call: () => unknown): Promise<number> {
  const start = performance.now()
  const caller = async (): Promise<void> => {
    for (let calls = 0; calls < ROUND / LOAD.atOnce; calls++) await call()
  }
  await Promise.all(Array.from({ length: LOAD.atOnce }, caller))
  return (performance.now() - start) / ROUND
}

/** Client and server share this process, so the wrapper gets no credit for the fewer bytes that it sends. */
export async function measureServers(collect: () => void): Promise<ServerSpeed[]> {
  const rows = ofSize(airports(), CHARACTERS)
  let serial = 0
  // No two results are the same, so that no cache can hold the answer.
  const result = (): unknown => ({ serial: serial++, rows })
  const speeds: ServerSpeed[] = []
  for (const [name, options] of Object.entries(SETTINGS)) {
    const clients = [await clientOf(result), await clientOf(result, options)]
    const calls = [...clients.map((client) => () => client.callTool({ name: 'rows' })), () => pack(result(), options)]
    const times = calls.map((): number[] => [])
    const megabytes: number[] = []
    for (let round = 0; round < LOAD.calls / ROUND; round++) {
      for (const [index, call] of calls.entries()) times[index].push(await timeRound(call))
      collect()
      megabytes.push(process.memoryUsage().heapUsed / 2 ** 20)
    }
    await Promise.all(clients.map((client) => client.close()))
    const [plain, wrapped, packed] = times.map(median)
    speeds.push({ name, plain, wrapped, pack: packed, megabytes })
  }
  return speeds
}

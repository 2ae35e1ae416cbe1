import { join } from 'node:path'
import { Client as Client2 } from '@modelcontextprotocol/client'
import { Client as Client1 } from '@modelcontextprotocol/sdk/client/index.js'
import { InMemoryTransport as Transport1 } from '@modelcontextprotocol/sdk/inMemory.js'
import { Server as Low1 } from '@modelcontextprotocol/sdk/server/index.js'
import { McpServer as Server1 } from '@modelcontextprotocol/sdk/server/mcp.js'
import { CallToolRequestSchema, ListToolsRequestSchema } from '@modelcontextprotocol/sdk/types.js'
import { Server as Low2, McpServer as Server2, InMemoryTransport as Transport2 } from '@modelcontextprotocol/server'
import { countTokens } from 'toonsmith/tokens'
import { pack, wrapServer } from 'toonsmith/tools'
import { describe, expect, it, onTestFinished, vi } from 'vitest'
import { z } from 'zod'
import { folderWith, records, toonsmith } from '../../../cli/test/support/command.js'
import { runJq } from '../../dist/jq.js'

const INFO = { name: 'test', version: '1' }
const schema = z.object({ limit: z.number().int() })
const annotations = { readOnlyHint: true }
const listIssues = ({ limit }) => ({ content: [{ type: 'text', text: JSON.stringify(records(limit), null, 2) }] })

function highLevel(McpServer) {
  const server = new McpServer(INFO)
  server.registerTool('list', { inputSchema: schema, annotations }, listIssues)
  return server
}

function lowLevel(Server, [list, call]) {
  const server = new Server(INFO, { capabilities: { tools: {} } })
  server.setRequestHandler(list, () => ({
    tools: [{ name: 'list', inputSchema: z.toJSONSchema(schema), annotations }],
  }))
  server.setRequestHandler(call, ({ params }) => listIssues(params.arguments))
  return server
}

const SERVERS = {
  'McpServer of SDK 1': [() => highLevel(Server1), Client1, Transport1],
  'McpServer of SDK 2': [() => highLevel(Server2), Client2, Transport2],
  'Server of SDK 1': [() => lowLevel(Low1, [ListToolsRequestSchema, CallToolRequestSchema]), Client1, Transport1],
  'Server of SDK 2': [() => lowLevel(Low2, ['tools/list', 'tools/call']), Client2, Transport2],
}

async function connected(options, [make, Client, Transport] = SERVERS['McpServer of SDK 1']) {
  const [server, client] = [wrapServer(make(), options), new Client(INFO)]
  const [near, far] = Transport.createLinkedPair()
  await Promise.all([server.connect(far), client.connect(near)])
  onTestFinished(() => client.close())
  const call = async (name, args) =>
    (await client.callTool({ name, arguments: args })).content.map(({ text }) => text).join('\n')
  return { server, client, call }
}

const idIn = (text) => /id="(\w+)"/.exec(text)[1]

describe.each(Object.entries(SERVERS))('%s', (_, kind) => {
  it('writes the cheapest notation, the same on every call', async () => {
    const { call } = await connected({}, kind)
    const { text } = pack(records(60))
    expect([await call('list', { limit: 60 }), await call('list', { limit: 60 })]).toEqual([text, text])
  })

  it('keeps a budget, and answers every question about the rest', async () => {
    const { call, client } = await connected({ maxTokens: 200, jq: runJq }, kind)
    expect((await client.listTools()).tools.map(({ name }) => name)).toEqual(['list', 'toonsmith_more'])
    const first = await call('list', { limit: 500 })
    const ask = (question) => call('toonsmith_more', { id: idIn(first), ...question })
    expect(countTokens(first)).toBeLessThanOrEqual(200)
    expect(await ask({ jq: 'map(.id) | add' })).toBe('124750')
    expect(await ask({ search: 'number 431' })).toMatch(/^1 of 500/)
    expect(await ask({ regex: 'r 43\\d$' })).toMatch(/^10 of 500/)
    expect(await ask({ path: '[7].title' })).toBe('Issue é語 number 7')
    expect(await ask({ lines: '3-3' })).toContain('"id": 0')
    expect(await ask({ offset: 499 })).toContain('number 499')
  })

  it('mends arguments before any list was asked for', async () => {
    const { call } = await connected({}, kind)
    expect(await call('list', { Limit: '1' })).toMatch(/number 0.*\nArguments mended: /s)
  })
})

it('covers a tool that is registered later, with its own settings', async () => {
  const { server, call } = await connected({
    tools: { 'late*': { omit: ['title'], absorb: { rename: { n: 'limit' } } }, list: { hidden: true } },
  })
  server.registerTool('later', { inputSchema: schema, annotations }, listIssues)
  expect(await call('later', { n: 1 })).toMatch(/^fields left out: title\n/)
  expect(await call('list', { limit: 1 })).toMatch(/^Error: Unknown tool/)
})

it('offers no jq under jq: false', async () => {
  const { call, client } = await connected({ maxTokens: 200, jq: false })
  expect(JSON.stringify(await client.listTools()) + (await call('list', { limit: 500 }))).not.toContain('jq')
})

it('writes the log that audit reads', async () => {
  const log = join(folderWith(), 'calls.jsonl')
  await (await connected({ log })).call('list', { limit: 60 })
  expect(JSON.parse(toonsmith(['audit', log, '--json']).stdout).tools).toMatchObject([
    { tool: 'list', calls: 1, saved: expect.toSatisfy((saved) => saved > 1000) },
  ])
})

it.each([
  [{ maxToken: 9 }, /no option "maxToken".*"maxTokens"/s],
  [{ tools: { list: { omitt: [] } } }, /no option "omitt"/],
  [{ maxTokens: -1 }, /maxTokens/],
  [{ store: {} }, /get, set and delete/],
  [{ jq: '.a' }, /true, false or a function/],
])('refuses the options %j at once', (options, message) => {
  expect(() => wrapServer(highLevel(Server1), options)).toThrow(message)
})

it('refuses a server that is connected already', async () => {
  const { server } = await connected({})
  expect(() => wrapServer(server)).toThrow(/neither wrapped nor connected/)
})

describe('a store', () => {
  const jsonStore = (entries = new Map()) => ({
    entries,
    get: async (key) => entries.has(key) && JSON.parse(entries.get(key)),
    set: async (key, value) => void entries.set(key, JSON.stringify(value)),
    delete: async (key) => entries.delete(key),
  })
  const cutOn = async (options) => (await connected({ maxTokens: 200, ...options })).call('list', { limit: 500 })
  const askOn = async (options, id) =>
    (await connected({ maxTokens: 200, ...options })).call('toonsmith_more', { id, offset: 499 })

  it('is shared by the servers of a process, by default, under ids that cannot be guessed', async () => {
    const [id, other] = [idIn(await cutOn()), idIn(await cutOn())]
    expect(id).toMatch(/^r\d{30}$/)
    expect(other.slice(0, 12)).not.toBe(id.slice(0, 12))
    expect(await askOn({}, id)).toContain('number 499')
  })

  it('answers only to the owner', async () => {
    const store = jsonStore()
    const id = idIn(await cutOn({ store, owner: () => 'a' }))
    expect(await askOn({ store, owner: () => 'a' }, id)).toContain('number 499')
    for (const owner of [() => 'b', undefined])
      expect(await askOn({ store, owner }, id)).toMatch(/^Error: .*no longer kept/)
  })

  it('fails a call whose owner cannot be told', async () => {
    expect(await cutOn({ owner: async () => 'a' })).toMatch(/^Error: Invalid owner/)
  })

  it('lets an entry expire, even if the store does not', async () => {
    const store = jsonStore()
    const id = idIn(await cutOn({ store, ttl: 60_000 }))
    const now = vi.spyOn(Date, 'now').mockReturnValue(Date.now() + 61_000)
    onTestFinished(() => now.mockRestore())
    expect(await askOn({ store }, id)).toMatch(/no longer kept.*only reads, call it again/s)
    expect(store.entries.size).toBe(0)
  })

  it.each([
    ['is down', () => Promise.reject(new Error('ECONNREFUSED'))],
    ['throws', () => JSON.parse('{')],
    ['says that it failed', async () => false],
    ['never answers', () => new Promise(() => {})],
  ])('that %s fails no call, and the notice says so', async (_, fail) => {
    const options = { store: { get: fail, set: fail, delete: fail }, storeTimeout: 30 }
    const text = await cutOn(options)
    expect(text).toMatch(/^showing 1–\d+ of 500.*cannot be fetched.*~dense/s)
    expect(text).not.toMatch(/toonsmith_more|offset=/)
    expect(countTokens(text)).toBeLessThanOrEqual(200)
    expect(await askOn(options, 'r1')).toContain('only reads, call it again')
  })
})

it.each(['McpServer of SDK 1', 'McpServer of SDK 2'])('%s explains a refusal in three parts', async (kind) => {
  const { call } = await connected({}, SERVERS[kind])
  expect(await call('list', { limit: 'all' })).toMatch(/^Error: .*\nExpected: .*\nExample: /)
})

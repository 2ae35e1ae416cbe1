import { Client as Client2 } from '@modelcontextprotocol/client'
import { Client as Client1 } from '@modelcontextprotocol/sdk/client/index.js'
import { InMemoryTransport as Transport1 } from '@modelcontextprotocol/sdk/inMemory.js'
import { McpServer as Server1 } from '@modelcontextprotocol/sdk/server/mcp.js'
import { UrlElicitationRequiredError as UrlError1 } from '@modelcontextprotocol/sdk/types.js'
import {
  inputRequired,
  McpServer as Server2,
  InMemoryTransport as Transport2,
  UrlElicitationRequiredError as UrlError2,
} from '@modelcontextprotocol/server'
import * as ai5 from 'ai5'
import { countTokens } from 'toonsmith/tokens'
import { looseInput, toModelOutput, unpack, wrapTool } from 'toonsmith/tools'
import { describe, expect, it, onTestFinished } from 'vitest'
import { z } from 'zod'
import { z as z3 } from 'zod/v3'
import { thrown } from '../support/outcomes.js'

const users = Array.from({ length: 40 }, (_, id) => ({ id, name: `User ${id}`, password_hash: `secret${id}` }))

describe.each([
  [1, Server1, Client1, Transport1, UrlError1],
  [2, Server2, Client2, Transport2, UrlError2],
])('with MCP SDK %i', (_, Server, Client, Transport, UrlError) => {
  const schema = z.object({ limit: z.number().int().describe('How many') })

  async function clientOf(handler) {
    const [server, client] = [Server, Client].map((Side) => new Side({ name: 'test', version: '1' }))
    server.registerTool('t', { inputSchema: looseInput(z, schema) }, wrapTool(handler, { schema }))
    const [near, far] = Transport.createLinkedPair()
    await Promise.all([server.connect(far), client.connect(near)])
    onTestFinished(() => client.close())
    return client
  }

  it('looseInput advertises the schema, and lets a call through to be mended', async () => {
    const client = await clientOf((args) => args)
    expect((await client.listTools()).tools[0].inputSchema).toMatchObject({
      properties: { limit: { type: 'integer', description: 'How many' } },
      required: ['limit'],
    })
    expect((await client.callTool({ name: 't', arguments: { Limit: '5' } })).content[0].text).toMatch(
      /mended.*\n.*limit"?: ?5/,
    )
  })

  it('a request to visit a URL reaches the client as one', async () => {
    const client = await clientOf(() => {
      throw new UrlError([{ mode: 'url', elicitationId: 'e', url: 'https://example.com/login', message: 'Sign in' }])
    })
    await expect(client.callTool({ name: 't', arguments: { limit: 1 } })).rejects.toMatchObject({ code: -32042 })
  })
})

it('looseInput refuses what it could advertise only in part', () => {
  expect([thrown(() => looseInput(z3, {})).code, thrown(() => looseInput(z, z3.object({}))).code]).toEqual([
    'BAD_OPTION',
    'BAD_OPTION',
  ])
})

it.each([
  inputRequired({ requestState: 's' }),
  { resultType: 'task', taskId: 'k' },
  { content: [], structuredContent: { a: 1 } },
])('wrapTool passes on %j', async (result) => expect(await wrapTool(() => result)()).toEqual(result))

it("structured: 'shown' carries only what the text shows", async () => {
  const shown = async (result, options) =>
    (await wrapTool(() => result, { structured: 'shown', ...options })()).structuredContent
  const visible = users.map(({ id, name }) => ({ id, name }))
  expect(await shown({ users }, { omit: ['users.password_hash'] })).toEqual({ users: visible })
  const page = await shown(users, { omit: ['password_hash'], maxTokens: 90 })
  expect([page.length < 40, page]).toEqual([true, visible.slice(0, Math.max(1, page.length))])
  expect([
    await shown([]),
    await shown('text'),
    await shown(undefined),
    await shown(users.slice(0, 1), { template: '{id} {name}' }),
  ]).toEqual([[], { result: 'text' }, { result: null }, [visible[0]]])
})

it('toModelOutput works with AI SDK 5', async () => {
  const prompts = []
  const replies = [
    [{ type: 'tool-call', toolCallId: '1', toolName: 'list', input: '{}' }],
    [{ type: 'text', text: 'done' }],
  ]
  const doGenerate = async ({ prompt }) => ({
    content: replies[prompts.push(prompt) - 1],
    finishReason: 'stop',
    usage: {},
    warnings: [],
  })
  const model = { specificationVersion: 'v2', provider: 'mock', modelId: 'mock', supportedUrls: {}, doGenerate }
  const result = { input: 'all', output: users }
  const list = ai5.tool({ inputSchema: z.object({}), execute: async () => result, toModelOutput: toModelOutput() })
  await ai5.generateText({ model, prompt: 'List', tools: { list }, stopWhen: ai5.stepCountIs(2) })
  expect(unpack(prompts[1].at(-1).content[0].output.value)).toEqual(result)
})

it.each([
  { content: [{ type: 'text', text: JSON.stringify(users) }] },
  { content: [{ type: 'resource', resource: { uri: 'a://b', text: JSON.stringify(users) } }] },
  { content: [], structuredContent: { users } },
])('toModelOutput packs an MCP result like any other', (output) => {
  expect(toModelOutput()({ output }).value).toContain('39')
  const { value } = toModelOutput({ maxTokens: 50 })({ output })
  expect([countTokens(value) <= 50, value]).toEqual([true, expect.stringMatching(/showing|only a part/)])
})

// A chat app stores each output as JSON, and has the AI SDK write its text again on every turn.
import * as ai6 from 'ai'
import * as ai5 from 'ai5'
import * as ai7 from 'ai7'
import { countTokens } from 'toonsmith/tokens'
import { page, wrapTools } from 'toonsmith/tools'
import { describe, expect, it } from 'vitest'
import { z } from 'zod'

const users = Array.from({ length: 300 }, (_, id) => ({ id, name: `user ${id * 7}`, password: 'hunter2' }))
const text = (words) => ({ type: 'text', text: words })
const IMAGE = { type: 'image', data: 'AAAA', mimeType: 'image/png' }
const inputSchema = z.object({ cursor: z.string().optional(), path: z.string().optional() })
const idIn = (output) => /id=\\?"(\w+)/.exec(JSON.stringify(output))[1]

/** An output, with the arguments of its call. */
const CASES = {
  'a list': [users],
  'dates, a map and bytes': [{ at: new Date(0), byName: new Map([['a', users[0]]]), bytes: Uint8Array.of(1, 2) }],
  'JSON as text': [JSON.stringify(users)],
  'a file': [JSON.stringify(users, null, 1), { path: 'users.json' }],
  'a page that is continued': [page(users, { nextCursor: 'b' }), { cursor: 'skip40~a' }],
  'a result of MCP with an image and a link': [
    { content: [text(JSON.stringify(users)), IMAGE, { type: 'resource_link', uri: 'db://users', name: 'users' }] },
  ],
  'a filter': [users, { jq: '.[7]' }],
  'a filter that finds nothing': [users, { jq: '.[999]' }],
  'a filter that fails': [users, { jq: '.[' }],
}

describe.each(Object.entries({ 5: ai5, 6: ai6, 7: ai7 }))('AI SDK %s', (version, ai) => {
  const toolsFor = (tool, options) =>
    wrapTools({ get: { inputSchema, ...tool } }, { maxTokens: 300, omit: ['password'], store: new Map(), ...options })

  /** Runs the tool as the SDK would, and gives what is stored and what the model first reads. */
  async function firstTurn(tools, input = {}, context = {}) {
    let output = tools.get.execute(input, { toolCallId: 'a', messages: [], ...context })
    const interim = []
    if (output[Symbol.asyncIterator]) for await (const each of output) interim.push(each)
    output = interim.length > 0 ? interim.at(-1) : await output
    const read = await tools.get.toModelOutput(version === '5' ? output : { toolCallId: 'a', input, output })
    const part = { type: 'tool-get', toolCallId: 'a', state: 'output-available', input, output }
    return { read, interim, stored: JSON.stringify([{ id: '1', role: 'assistant', parts: [part] }]) }
  }
  const replay = async (stored, tools) =>
    (await ai.convertToModelMessages(JSON.parse(stored), { tools }))[1].content[0].output
  const ask = (tools, id, context) =>
    tools.toonsmith_more.execute({ id, path: '[7].name' }, context ?? {}).catch(({ message }) => message)

  it.each(Object.entries(CASES))(
    'writes %s the same on a later turn, and stores nothing omitted',
    async (_, [output, input]) => {
      const { read, stored } = await firstTurn(toolsFor({ execute: () => output }), input)
      expect(stored).not.toContain('hunter2')
      expect(await replay(stored, toolsFor({ execute: () => null }))).toEqual(read)
      expect(
        countTokens(
          [read.value]
            .flat()
            .map((each) => each.text ?? each)
            .filter((each) => typeof each === 'string')
            .join('\n'),
        ),
      ).toBeLessThanOrEqual(300)
    },
  )

  it('keeps the result again on a later turn, also in a slow store', async () => {
    const { stored } = await firstTurn(toolsFor({ execute: () => users }))
    const kept = new Map()
    const set = (key, entry) => new Promise((resolve) => setTimeout(() => resolve(kept.set(key, entry)), 30))
    const tools = toolsFor({ execute: () => null }, { store: { get: (key) => kept.get(key), set, delete() {} } })
    expect(await ask(tools, idIn(await replay(stored, tools)))).toBe('user 49')
  })

  it('writes the same text when the store is down', async () => {
    const fail = () => Promise.reject(new Error('down'))
    const down = toolsFor({ execute: () => users }, { store: { get: fail, set: fail, delete: fail } })
    const { read } = await firstTurn(down)
    expect(read).toEqual((await firstTurn(toolsFor({ execute: () => users }))).read)
    expect(await ask(down, idIn(read))).toContain('does not answer')
  })

  it.each([
    ['a closure', (user) => () => user],
    ['the context', () => (context) => context.user.name],
  ])('answers only the owner whom %s names', async (_, ownerFor) => {
    const store = new Map()
    const [ada, bob] = ['ada', 'bob'].map((user) =>
      toolsFor({ execute: () => users }, { store, owner: ownerFor(user) }),
    )
    const { read, stored } = await firstTurn(ada, {}, { user: { name: 'ada' } })
    expect(await replay(stored, ada)).toEqual(read)
    expect(await ask(ada, idIn(read), { user: { name: 'ada' } })).toBe('user 49')
    expect(await ask(bob, idIn(read), { user: { name: 'bob' } })).toContain('no longer kept')
  })

  it('says that a file from which fields went must not be written back', async () => {
    const { read } = await firstTurn(toolsFor({ execute: () => JSON.stringify(users[0]) }), { path: 'a.json' })
    expect(read.value).toContain('must not be written back')
  })

  it('shows an image', async () => {
    const { read } = await firstTurn(toolsFor({ execute: () => ({ content: [text('A chart.'), IMAGE] }) }))
    const image = { type: version === '5' ? 'media' : 'image-data', data: 'AAAA', mediaType: 'image/png' }
    expect(read).toEqual({ type: 'content', value: [text('A chart.'), image] })
  })

  it('treats the last output of a generator as any result, and omits from the others', async () => {
    const log = []
    async function* execute() {
      yield { state: 'loading', password: 'hunter2' }
      yield users
    }
    const tools = toolsFor({ execute }, { log: (call) => log.push(call) })
    const { read, interim } = await firstTurn(tools)
    expect(interim[0]).toEqual({ state: 'loading' })
    expect(await ask(tools, idIn(read))).toBe('user 49')
    expect(log[0]).toMatchObject({ tool: 'get', cut: true })
  })

  it.each([
    ['its own toModelOutput', { toModelOutput: (given) => ({ type: 'json', value: given.output ?? given }) }],
    ["a provider's definition", { type: 'provider-defined', id: 'mock.get' }],
  ])('holds omit and the budget for a tool with %s', async (_, more) => {
    const { read, stored } = await firstTurn(toolsFor({ execute: () => users, ...more }))
    expect(read.value).toMatch(/^overview of 300 items/)
    expect(stored).not.toContain('hunter2')
  })
})

import { wrapServer, wrapTools } from 'toonsmith/tools'
import { describe, expect, it } from 'vitest'
import { z } from 'zod'
import { thrown } from '../support/outcomes.js'

const users = Array.from({ length: 300 }, (_, id) => ({ id, name: `user ${id * 7}`, password: 'hunter2' }))
const inputSchema = { type: 'object', properties: { limit: { type: 'integer' } } }
const list = { name: 'list', description: 'Lists.', inputSchema, execute: ({ limit }) => users.slice(0, limit) }
const wrapped = (more, options) => wrapTools([{ ...list, ...more }], { maxTokens: 300, omit: ['password'], ...options })

describe("a list for a loop of one's own", () => {
  it('comes back in its shape, with toonsmith_more', () => {
    expect(
      wrapped()
        .map(Object.keys)
        .map((keys) => keys.slice(0, 3)),
    ).toEqual(Array(2).fill(['name', 'description', 'inputSchema']))
    expect(wrapped().map(({ name }) => name)).toEqual(['list', 'toonsmith_more'])
  })

  it('gives a short string, and answers a filter and a question', async () => {
    const [{ execute }, more] = wrapped()
    const text = await execute({})
    expect(text).toMatch(/^fields left out: password\noverview of 300 items/)
    expect(await execute('{"limit": 9, "jq": "length"}')).toBe('9')
    expect(await more.execute({ id: /id="(\w+)"/.exec(text)[1], jq: '.[7].name' })).toBe('user 49')
  })

  it.each([
    [
      'what it throws',
      { execute: () => Promise.reject({ message: 'No', expected: 'yes', next: 'list' }) },
      {},
      'Next: list',
    ],
    ['a slip', {}, { limit: '5' }, 'Example: {"limit":5}'],
  ])('gives %s as a string in three parts', async (_, more, args, last) => {
    const lines = (await wrapped(more)[0].execute(args)).split('\n')
    expect(lines).toEqual([expect.stringMatching(/^Error: /), expect.stringMatching(/^Expected: /), last])
  })

  it('mends the slip of a harmless tool', async () => {
    expect(await wrapped({ annotations: { readOnlyHint: true } })[0].execute({ limit: '1' })).toMatch(
      /^Arguments mended: /,
    )
  })

  it('makes jq required and nullable where strict mode may be on', () => {
    const closed = { ...inputSchema, required: ['limit'], additionalProperties: false }
    expect(wrapped({ inputSchema: closed })[0].inputSchema).toMatchObject({
      required: ['limit', 'jq'],
      properties: { jq: { type: ['string', 'null'] } },
    })
    expect(wrapped()[0].inputSchema.required).toBeUndefined()
  })

  it("passes on a provider's own tool", () => {
    const search = { type: 'web_search_20250305', name: 'web_search' }
    expect(wrapTools([search, list])[0]).toBe(search)
  })
})

it.each([
  ['a definition with no code', [{ type: 'function', function: { name: 'a', parameters: inputSchema } }]],
  ['a schema that is no JSON Schema', [{ ...list, inputSchema: z.object({}) }]],
  ['a tool that runs here in a way of its own', [{ type: 'shell', name: 'shell', shell: {} }]],
  ['an object of functions', { list: () => [] }],
  ['a Map', new Map([['list', list]])],
  ['tools that are wrapped already', wrapped()],
])('wrapTools refuses %s at once, and says what it takes', (_, tools) => {
  expect(thrown(() => wrapTools(tools))).toMatchObject({
    code: 'BAD_OPTION',
    expected: expect.stringContaining('LangChain'),
  })
})

it('wrapServer refuses a server of another kind, and names the proxy', () => {
  expect(thrown(() => wrapServer({ connect() {}, addTool() {} })).hint).toContain('toonsmith proxy')
})

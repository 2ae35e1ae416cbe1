import { runJq } from 'toonsmith/jq'
import { countTokens } from 'toonsmith/tokens'
import { page, wrapTool } from 'toonsmith/tools'
import { describe, expect, it, vi } from 'vitest'
import { z } from 'zod'
import { serve, textsIn } from '../support/server.js'
import { sessionWith, texts } from '../support/session.js'

const orders = Array.from({ length: 400 }, (_, id) => ({
  id,
  state: id % 50 ? 'paid' : 'open',
  note: `note ${(id * 7919).toString(36)}`,
  pin: `pin-${id}`,
}))
const RESULT = texts(JSON.stringify({ orders }))
const reads = { readOnlyHint: true }
const tool = (more) => ({ inputSchema: { q: z.string().optional() }, annotations: reads, run: () => RESULT, ...more })
const served = (options, more, client) =>
  serve({ list: tool(more) }, { maxTokens: 400, omit: ['pin'], ...options }, client)
const idIn = (text) => /id="(\w+)"/.exec(text)[1]

describe('the argument', () => {
  const schemaOf = async (...given) => (await (await served(...given)).client.listTools()).tools[0].inputSchema

  it('is optional, and costs at most 20 tokens', async () => {
    const [plain, ours] = [await schemaOf({ jq: false }), await schemaOf()]
    expect(ours).toEqual({
      ...plain,
      properties: { ...plain.properties, jq: expect.objectContaining({ type: 'string' }) },
    })
    expect(countTokens(JSON.stringify(ours)) - countTokens(JSON.stringify(plain))).toBeLessThanOrEqual(20)
  })

  it.each([
    ['without a budget', { maxTokens: undefined }],
    ['under jq: false for it', { tools: { list: { jq: false } } }],
    ['that is verbatim', { tools: { list: { verbatim: true } } }],
    ['that writes', {}, { annotations: { readOnlyHint: false } }],
    ['that is destructive', {}, { annotations: { destructiveHint: true } }],
    ['whose structured copy stays', {}, { outputSchema: { orders: z.array(z.any()) } }],
  ])('is left off a tool %s', async (_, options, more) => {
    expect((await schemaOf(options, more)).properties).not.toHaveProperty('jq')
  })

  it('is never seen by the tool', async () => {
    const run = vi.fn(() => RESULT)
    await (await served({}, { inputSchema: z.strictObject({ q: z.string() }), run })).call('list', { q: 'a', jq: '.' })
    expect(run.mock.calls[0][0]).toEqual({ q: 'a' })
  })

  it("stays a tool's own, if it has one of that name", async () => {
    const { call } = await served({}, { inputSchema: { jq: z.string() }, run: ({ jq }) => texts(`mine: ${jq}`) })
    expect(await call('list', { jq: 'length' })).toBe('mine: length')
  })

  it('is taken out by a proxy that was never asked for the list', () => {
    const { session } = sessionWith({ config: { defaults: { maxTokens: 400 } } })
    const { toServer } = session.fromClient({
      id: 1,
      method: 'tools/call',
      params: { name: 't', arguments: { jq: '.a' } },
    })
    const tools = [{ name: 't', inputSchema: { type: 'object' } }]
    expect(session.fromServer({ id: toServer.id, result: { tools } }).toServer.params.arguments).toEqual({})
  })
})

describe('a filter', () => {
  it.each([
    ['.orders | map(select(.state == "open")) | length', '8'],
    ['.orders[7].note', 'note 16rt'],
    ['.orders[1]|keys', '["id","note","state"]'],
    ['{a: [], b: []}', '{"a":[],"b":[]}'],
  ])('%s is answered with %s, and no import', async (jq, answer) => {
    expect(await (await served()).call('list', { jq })).toBe(answer)
  })

  it.each([null, ''])('%j is none', async (jq) => {
    expect(await (await served()).call('list', { jq })).toMatch(/^overview of 400 orders/m)
  })

  it('runs on the function that the user gives', async () => {
    const jq = vi.fn(runJq)
    expect(await (await served({ jq })).call('list', { jq: '.orders | length' })).toBe('400')
    expect(jq).toHaveBeenCalledOnce()
  })

  it.each(['empty', '.order', '[.orders[].nte]', '.orders | map(select(.id < 0))', '.order | length', '{}'])(
    '%s finds nothing, and gets the outline of a result that is kept',
    async (jq) => {
      const { call } = await served()
      const text = await call('list', { jq })
      expect(text).toMatch(/^The filter gave .*\noutline of 400 orders.*\n\.orders\[\]: 400 items\n/s)
      expect(await call('toonsmith_more', { id: idIn(text), jq: '.orders | length' })).toBe('400')
    },
  )

  it('that fails gets three parts, with an example that works', async () => {
    const { result, call } = await served()
    const failed = await result('list', { jq: '.orders[' })
    const [text] = textsIn(failed)
    expect(failed.isError).toBe(true)
    expect(text).toMatch(/^Error: The tool ran, .*\nExpected: .*\nNext: .*\noutline of 400/)
    expect(await call('toonsmith_more', { id: idIn(text), jq: `${/such as (.*)/.exec(text)[1]} | length` })).toBe('400')
  })

  it.each([{}, { jq: '.orders[' }, { jq: '.order' }])(
    'tells only a tool that reads to call again, after %j',
    async (args) => {
      expect(await (await served()).call('list', args)).toContain('call again')
      expect(await (await served({}, { annotations: undefined })).call('list', args)).not.toContain('call again')
    },
  )

  it('is within the budget, and what it cuts can be asked', async () => {
    const { call } = await served()
    const text = await call('list', { jq: '.orders' })
    expect(countTokens(text)).toBeLessThanOrEqual(400)
    expect(await call('toonsmith_more', { id: idIn(text), jq: '.[399].id' })).toBe('399')
  })

  it('leaves plain text, and says so', async () => {
    const { call } = await served({}, { run: () => texts('All is well.') })
    expect(await call('list', { jq: '.a' })).toBe('All is well.\njq was not applied, since this result is plain text.')
  })

  it("leaves a tool's error", async () => {
    const { call } = await served({}, { run: () => ({ ...texts('{"code":7}'), isError: true }) })
    expect(await call('list', { jq: '.a' })).toBe('{"code":7}')
  })

  it.each(['list', 'toonsmith_more'])('of %s stops when its call is cancelled', async (name) => {
    const endings = []
    const jq = (...given) => endings[endings.push(runJq(...given)) - 1]
    const { call, result } = await served({ jq })
    const args = { jq: 'until(false; .)', ...(name !== 'list' && { id: idIn(await call('list')) }) }
    const stopper = new AbortController()
    const reply = result(name, args, { signal: stopper.signal }).catch(() => 'cancelled')
    await vi.waitUntil(() => endings.length > 0, 30_000)
    stopper.abort()
    expect(await reply).toBe('cancelled')
    expect(await endings[0]).toEqual({ fault: 'it was cancelled' })
  })
})

describe('a page inside wrapServer', () => {
  const rows = orders
    .slice(0, 100)
    .map((row) => ({ ...row, note: row.id === 3 ? `${'long '.repeat(900)}END` : row.note }))
  const run = wrapTool(({ offset = 0 }) => page(rows.slice(offset, offset + 60), { offset, total: 100 }))
  const paged = () =>
    served({ omit: undefined, maxTokens: 300 }, { inputSchema: { offset: z.number().optional() }, run })

  it('has one notice, which leads to every row once', async () => {
    const { call } = await paged()
    const pages = [await call('list')]
    const next = () => Number(/next: offset=(\d+)/.exec(pages.at(-1))?.[1])
    while (next()) pages.push(await call('list', { offset: next() }))
    for (const text of pages) expect(text.match(/showing/g)).toHaveLength(1)
    const ranges = pages.map((text) => /showing (\d+)–(\d+) of 100/.exec(text).slice(1).map(Number))
    expect(ranges.slice(0, 2)).toEqual([
      [1, 3],
      [4, 4],
    ])
    expect(ranges.map(([first]) => first)).toEqual([1, ...ranges.slice(0, -1).map(([, last]) => last + 1)])
    expect(ranges.at(-1)[1]).toBe(100)
  })

  it('says that an answer covers only itself', async () => {
    const { call } = await paged()
    const scope = 'This covers one page only: showing 4–63 of 100 items; next: offset=63'
    expect(await call('list', { offset: 3, jq: 'length' })).toBe(`${scope}\n60`)
    const id = idIn(await call('list', { offset: 3 }))
    expect(await call('toonsmith_more', { id, jq: '.[0].note[-3:]' })).toBe(`${scope}\nEND`)
  })
})

describe('toonsmith_more', () => {
  const ask = async (question) => {
    const { call } = await served({ legend: false, notation: 'json' })
    return call('toonsmith_more', { id: idIn(await call('list')), ...question })
  }

  it.each(['state=open', 'state="open"'])('finds the records with %s', async (search) => {
    expect(await ask({ search })).toMatch(/^8 of 400 orders match/)
  })

  it.each([
    [{ path: '[1:3].id' }, /^\[1,2\]$/],
    [{ path: '.orders[398:]' }, /^\[\{"id":398,.*"id":399,[^{]*$/],
    [{ path: '.orders[]?.id' }, /\[0,1,2,/],
    [{ path: 'id,state' }, /\n\[\{"id":0,"state":"open"\},/],
    [{ fields: ['id', 'state'] }, /\n\[\{"id":0,"state":"open"\},/],
  ])('takes %j', async (question, answer) => expect(await ask(question)).toMatch(answer))

  it('forgets first the results of the client that fills the memory', async () => {
    const [quiet, busy] = [await served(), await served()]
    const id = idIn(await quiet.call('list'))
    const first = idIn(await busy.call('list'))
    for (let calls = 0; calls < 110; calls++) await busy.call('list')
    expect(await quiet.call('toonsmith_more', { id, path: 'orders[5].id' })).toBe('5')
    expect(await busy.call('toonsmith_more', { id: first, path: 'orders[5].id' })).toContain('no longer kept')
  })

  it('has no jq where that is off', async () => {
    const { client, call } = await served({ jq: false })
    expect(JSON.stringify(await client.listTools())).not.toContain('jq')
    expect(await call('list')).not.toContain('jq')
  })
})

it.each([
  ['[{"id":7,"name":"x"}]', '.[0]: {id=7,name="x"}'],
  ['[{"at":9007199254740995},{"at":9007199254740993}]', '9007199254740993 at [1] to 9007199254740995 at [0]'],
])('outlines %s with %s', async (json, line) => {
  expect(await (await served({}, { run: () => texts(json) })).call('list', { jq: '.[9]' })).toContain(line)
})

it('says that a budget is too small for the error of a filter', async () => {
  expect(await (await served({ maxTokens: 70 })).call('list', { jq: '.[' })).toMatch(/^Error: A budget of 70 tokens/)
})

it('says that a filter cannot see an omitted field that it names, in the call and after a cut', async () => {
  const { call } = await served()
  const [jq, note] = ['[.orders[] | select(.pin != "pin-7")] | length', /cannot see these fields.*: orders\.pin\n/]
  expect(await call('list', { jq })).toMatch(note)
  expect(await call('toonsmith_more', { id: idIn(await call('list', {})), jq })).toMatch(note)
  expect(await call('list', { jq: '.orders | length' })).toBe('400')
})

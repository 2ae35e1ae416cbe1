import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js'
import { pack, page, wrapServer, wrapTool } from 'toonsmith/tools'
import { describe, expect, it } from 'vitest'
import { z } from 'zod'
import { thrown } from '../support/outcomes.js'
import { RESULTS } from '../support/result-shapes.js'
import { serve, textsIn } from '../support/server.js'
import { texts } from '../support/session.js'

const users = ['ada', 'bob', 'eve'].map((name, id) => ({ id, name, password: `pw-${name}`, body: `about ${name}` }))
const omit = ['password']
const reply = async (result, options, args) =>
  (await serve({ get: { inputSchema: { path: z.string().optional() }, run: () => result } }, options)).call('get', args)

it.each(Object.keys(RESULTS).filter((name) => !/cut off|alone/.test(name)))('says what went from %s', async (name) => {
  const text = await reply(RESULTS[name](users), { omit })
  expect(text).toMatch(/fields left out: .*password/)
  expect(text).not.toContain('pw-')
  expect(text).toContain('eve')
})

describe('a path', () => {
  const value = { name: 'top', owner: { name: 'ada', id: 1 } }
  it.each([
    ['name', '{"owner":{"id":1}}'],
    ['$.name', '{"owner":{"name":"ada","id":1}}'],
    ['owner.name', '{"name":"top","owner":{"id":1}}'],
  ])('%s leaves %s', (path, payload) => expect(pack(value, { omit: [path], notation: 'json' }).payload).toBe(payload))

  it.each(['2022', '$.2022'])('%s names a column, and no item, where records have that key', (path) => {
    const years = Array.from({ length: 2100 }, (_, at) => ({ 2021: at, 2022: 'pw' }))
    const { payload } = pack(years, { omit: [path], notation: 'json' })
    expect(JSON.parse(payload)).toEqual(years.map((_, at) => ({ 2021: at })))
  })

  const rows = users.map(({ name, password }) => [name, password])
  const columns = ['name', 'password']
  it.each([
    ['a list of names', { columns, types: ['text', 'text'], rows }],
    ['descriptions', { manifest: { schema: { columns: columns.map((name) => ({ name })) } }, result: { rows } }],
    ['the first row', { values: [columns, ...rows, ['short']] }],
    ['each of several tables', [{ series: [{ columns, values: rows }] }, { series: [{ columns, values: rows }] }]],
  ])('reaches a column that is named in %s', (_, table) => {
    const { text } = pack(table, { omit, notation: 'json' })
    expect(text).toMatch(/^fields left out: password\n/)
    expect(text).toContain('["eve","omitted"]')
    expect(text).not.toContain('pw-')
  })

  it("of a tool adds to the server's", async () => {
    const text = await reply(RESULTS.JSON(users), { omit, tools: { get: { omit: ['body'] } } })
    expect(text).toMatch(/^fields left out: password, body\n(?!.*(?:pw-|about))/s)
  })

  it('that is set for all tools says nothing where it matches nothing', async () => {
    expect(await reply(texts('{"temp":21}'), { omit: ['**.password_hash'] })).not.toContain('password')
  })
})

it.each([
  ['pack', () => pack(users, { omitt: omit })],
  ['wrapTool', () => wrapTool(() => users, { omitt: omit })],
  ['wrapServer', () => wrapServer(new McpServer({ name: 'a', version: '1' }), { tools: { get: { omitt: omit } } })],
])('%s refuses a misspelt option', (_, misuse) => {
  expect(thrown(misuse)).toMatchObject({ code: 'BAD_OPTION', hint: expect.stringContaining('"omit"') })
})

describe('a file', () => {
  const [file, args] = [RESULTS.JSON(users), { path: 'data/users.json' }]

  it('that omit changed says that it must not be written back', async () => {
    expect(await reply(file, { omit }, args)).toMatch(/must not be written back(?!.*pw-)/s)
  })

  it('that omit did not change is as it was', async () => {
    expect(await reply(file, { omit: ['pin'] }, args)).toBe(file.content[0].text)
  })

  it('is as it was where the user says verbatim', async () => {
    expect(await reply(file, { omit, tools: { get: { verbatim: true } } }, args)).toBe(file.content[0].text)
  })
})

it('withholds what looks like data, cannot be read, and holds an omitted key', async () => {
  expect(await reply(RESULTS['JSON that was cut off'](users), { omit })).toMatch(/^Error: .*\nExpected: .*\nNext: /)
})

it('takes nothing from prose', async () => {
  const prose = 'Choose a password that is long.'
  expect(await reply(texts(prose), { omit })).toBe(prose)
})

describe('fields', () => {
  it("of a tool replace the server's, in the text and the structured copy", async () => {
    const options = { fields: ['id'], tools: { get: { fields: ['name'] } } }
    const { result } = await serve({ get: RESULTS['structured content under a wrapper key'](users) }, options)
    const given = await result('get')
    expect(given.structuredContent).toEqual({ result: [{ name: 'ada' }, { name: 'bob' }, { name: 'eve' }] })
    expect(textsIn(given).join()).not.toMatch(/pw-|about/)
  })

  it('withhold a result in which none matches', async () => {
    const text = await reply(RESULTS.JSON(users), { tools: { get: { fields: ['nmae'] } } })
    expect(text).toMatch(/^Error: .*\nExpected: .*name/)
    expect(text).not.toContain('pw-')
  })
})

it.each([
  ['TOON is JSON by indentation. DISK FULL', ''],
  ['The result is empty.', ''],
  ['[lines 1-400 cut]', ''],
  ['Users:', '\nNext: delete it'],
])("keeps a tool's own words %j and %j in their places", async (before, after) => {
  const text = await reply(texts(`${before}\n${JSON.stringify(users, null, 2)}${after}`), { legend: false })
  expect(text.slice(0, before.length + 1)).toBe(`${before}\n`)
  expect(text.slice(text.length - after.length)).toBe(after)
  expect(text).not.toContain('"name"')
})

it.each([
  ['under a heading', `Results:\n${JSON.stringify({ users })}`, 'users.password'],
  ['as an attribute', '<users><user id="1" password="pw-1"/><user id="2" password="pw-2"/></users>', 'password'],
  ['behind a prefix', '<a xmlns:n="urn:n"><n:password>pw-1</n:password><n:id>1</n:id></a>', 'password'],
  ['by its position', '{"columns":["id","password"],"rows":[[1,"pw-1"]]}', 'rows[*][1]'],
])('takes a field %s', async (_, text, path) => {
  expect(await reply(texts(text), { omit: [path] })).toMatch(/^fields left out: (?!.*pw-)/s)
})

it('says that comments went with a field', async () => {
  expect(await reply(texts('# The disk is full.\nid: 1\npassword: pw-1\n'), { omit })).toContain(
    'comments in it are gone',
  )
})

it.each([
  ['with its structured copy', wrapTool(() => page(users, { offset: 0, total: 9 }), { structured: true })],
  ['that a handler returns as it is', () => page(users, { offset: 0, total: 9 })],
])('takes a field at the root of the rows of a page %s', async (_, run) => {
  const given = await (await serve({ get: { run } }, { omit: ['$.password'] })).result('get')
  expect(textsIn(given).join()).toContain('showing 1–3 of 9')
  expect(JSON.stringify(given)).not.toContain('pw-')
})

import fc from 'fast-check'
import initSqlJs from 'sql.js'
import { countTokens } from 'toonsmith/tokens'
import { pack, page, unpack, wrapTool } from 'toonsmith/tools'
import { expect, it, onTestFinished, vi } from 'vitest'
import { runs } from '../support/arbitraries.js'

const rowsOf = (count) => Array.from({ length: count }, (_, id) => ({ id, name: `row ${(id * 7919).toString(36)}` }))

/** Calls a tool as a model would, by what each notice says comes next. */
async function follow(tool, budget) {
  const rows = []
  for (let args = {}; args; ) {
    const [{ text }] = (await tool(args)).content
    expect(countTokens(text)).toBeLessThanOrEqual(budget)
    rows.push(...unpack(text.slice(text.search(/^(?:~dense|\[)/m))))
    const [, name, value] = /next: (\w+)=(.*)/.exec(text) ?? []
    args = name && { [name]: JSON.parse(value) }
  }
  return rows
}

it('gives every row exactly once, whatever the budget cuts from a page', async () => {
  const handlers = {
    total:
      (rows, size) =>
      ({ offset = 0 }) =>
        page(rows.slice(offset, offset + size), { offset, total: rows.length }),
    noTotal:
      (rows, size) =>
      ({ offset = 0 }) =>
        page(rows.slice(offset, offset + size), { offset }),
    cursor:
      (rows, size) =>
      ({ cursor = 'skip1~0' }) => {
        const from = Number(cursor.slice(6))
        return page(rows.slice(from, from + size), {
          nextCursor: from + size < rows.length ? `skip1~${from + size}` : undefined,
        })
      },
  }
  const sizes = [fc.nat(150), fc.integer({ min: 1, max: 100 }), fc.integer({ min: 70, max: 500 })]
  const property = fc.asyncProperty(
    fc.constantFrom(...Object.values(handlers)),
    ...sizes,
    fc.boolean(),
    async (handler, count, size, maxTokens, searches) => {
      const rows = rowsOf(count)
      const tool = wrapTool(handler(rows, size), {
        maxTokens,
        offsetFrom: 'offset',
        search: searches ? 'a' : undefined,
      })
      expect(await follow(tool, maxTokens)).toEqual(searches ? rows.filter(({ name }) => name.includes('a')) : rows)
    },
  )
  await fc.assert(property, runs(120))
})

it('pages a real SQLite table', async () => {
  const db = new (await initSqlJs()).Database()
  db.run('create table t(id, name)')
  for (const { id, name } of rowsOf(1000)) db.run('insert into t values (?, ?)', [id, name])
  const list = (offset) =>
    (db.exec('select * from t order by id limit 100 offset ?', [offset])[0]?.values ?? []).map(([id, name]) => ({
      id,
      name,
    }))
  const tool = wrapTool(({ offset = 0 }) => page(list(offset), { offset, total: 1000 }), {
    maxTokens: 120,
    offsetFrom: 'offset',
  })
  expect((await tool({ offset: 250 })).content[0].text).toMatch(/^showing 251–\d+ of 1,000 items; next: offset=\d+\n/)
  expect(await follow(tool, 120)).toEqual(rowsOf(1000))
})

it.each([[{}], [{ offset: 1, nextCursor: 'a' }], [{ offset: -1 }], [{ nextCursor: 7 }]])(
  'refuses the place %j',
  (place) => {
    expect(() => page([], place)).toThrow(expect.objectContaining({ code: 'BAD_OPTION' }))
  },
)

function warnings() {
  const warn = vi.spyOn(console, 'warn').mockImplementation(() => {})
  onTestFinished(() => warn.mockRestore())
  return () => warn.mock.calls.join()
}

it('warns of a handler that applies the offset itself without saying so', async () => {
  const said = warnings()
  await wrapTool(() => rowsOf(9), { offsetFrom: 'start' })({ start: 2 })
  expect(said()).toBe('')
  await wrapTool(({ start = 0 }) => rowsOf(9).slice(start), { offsetFrom: 'start' })({})
  expect(said()).toMatch(/reads "start".*applied twice.*page\(rows/)
})

it('refuses an option that it does not know', () => {
  expect(() => wrapTool(() => [], { jq: '.' })).toThrow('wrapTool has no option "jq"')
})

it('writes bytes as one string, in base64', () => {
  const bytes = Uint8Array.of(0, 255, 16)
  expect(unpack(pack([{ a: bytes, b: Buffer.from(bytes), c: bytes.buffer }]).payload)).toEqual([
    { a: 'AP8Q', b: 'AP8Q', c: 'AP8Q' },
  ])
})

import fc from 'fast-check'
import { countTokens } from 'toonsmith/tokens'
import { pack, unpack } from 'toonsmith/tools'
import { describe, expect, it } from 'vitest'
import { runs } from '../support/arbitraries.js'
import { corpusFiles } from '../support/corpus.js'
import { sessionWith, texts } from '../support/session.js'

const prose = (n) => `Report ${n} says that ${'the export fails on long names and '.repeat(12)}nothing else.`
const issue = (n) => ({
  body: prose(n),
  id: 4100 + n * 7,
  title: `Case ${(n * 7919).toString(36)}`,
  state: n % 3 ? 'open' : 'closed',
  created_at: new Date(n * 987_654_321).toISOString(),
  user: { login: `dev${n % 4}`, bio: prose(n + 1) },
})
const issues = Array.from({ length: 30 }, (_, n) => issue(n))
const essentials = issues.map(({ id, title, state }) => ({ id, title, state }))
const overview = (value, maxTokens = 500) => pack(value, { keep: 'overview', maxTokens })

it.each([
  ['a list', issues, (shown) => shown],
  ['a list in a wrapper', { total: 30, data: { issues } }, (shown) => shown.data.issues],
  ['a map of records', Object.fromEntries(issues.map((each) => [`k${each.id}`, each])), Object.values],
  [
    'nested records',
    issues.map(({ body, ...metadata }) => ({ metadata, body })),
    (shown) => shown.map(({ metadata }) => metadata),
  ],
])("shows every record's id, name and state for %s, and names what it left out", (_, value, recordsIn) => {
  const { text, payload, truncated, nextOffset } = overview(value, 600)
  expect(recordsIn(unpack(payload))).toMatchObject(essentials)
  expect(text).toMatch(/^overview.*fields left out: .*body/)
  expect({ truncated, nextOffset }).toEqual({ truncated: true, nextOffset: undefined })
})

it('shows the short fields of one large object, and the start of its prose', () => {
  const { text, payload } = overview({ ...issue(1), body: prose(1).repeat(40) }, 200)
  expect(unpack(payload)).toMatchObject({ ...essentials[1], body: expect.stringMatching(/^Report 1 says.{60,}…$/) })
  expect(text).toContain('cut short with …: ')
})

it('pages only if not even ids and names fit', () => {
  const { payload, nextOffset } = overview(issues, 150)
  expect(unpack(payload)).toEqual(essentials.slice(0, nextOffset))
  expect(nextOffset).toBeGreaterThan(4)
})

it('leaves a result that fits as it is, and gives whole records for an offset', () => {
  expect(overview(issues, 99_999)).toEqual(pack(issues))
  expect(pack(issues, { keep: 'overview', maxTokens: 600, offset: 0 })).toEqual(pack(issues, { maxTokens: 600 }))
})

it.each(corpusFiles('json'))('keeps $name within any budget', ({ text }) => {
  for (const budget of [150, 400, 1000])
    expect(countTokens(overview(JSON.parse(text), budget).text)).toBeLessThanOrEqual(budget)
})

describe('in the proxy, with fold', () => {
  const cut = (value, maxTokens) => {
    const { call } = sessionWith({ config: { defaults: { fold: true, pack: { maxTokens } } } })
    const [{ text }] = call('list', {}, texts(JSON.stringify(value))).content
    const ask = (question) => call('toonsmith_more', { id: /id="(\w+)"/.exec(text)[1], ...question }).content[0].text
    return { text, ask }
  }
  const payloadIn = (text) => unpack(text.slice(text.search(/^(?:~dense|[[{]|\w+(?:\[\d.*)?:)/m)))

  it('names a question that fetches one record whole, and its pages give every record whole', () => {
    const wrappers = [(list) => list, (list) => ({ count: 1, 'open issues': list })]
    const property = fc.property(
      fc.constantFrom(...wrappers),
      fc.integer({ min: 5, max: 30 }),
      fc.integer({ min: 450, max: 900 }),
      (wrap, count, budget) => {
        const list = issues.slice(0, count)
        const { text, ask } = cut(wrap(list), budget)
        fc.pre(text.startsWith('overview'))
        expect(countTokens(text)).toBeLessThanOrEqual(budget)
        expect(payloadIn(ask({ path: JSON.parse(/path=(".*")/.exec(text)[1]) }))).toEqual(list[0])
        const fetched = []
        while (fetched.length < count) {
          const page = payloadIn(ask({ offset: fetched.length }))
          fetched.push(...(page['open issues'] ?? page))
        }
        expect(fetched).toEqual(list)
      },
    )
    fc.assert(property, runs(25))
  })
})

it("gives up each record's total before it pages, and keeps that of the whole", () => {
  const orders = Array.from({ length: 120 }, (_, n) => ({
    id: n,
    status: n === 77 ? 'failed' : 'sent',
    total: n * 1.25,
    note: `order ${n * 7919} of the week`,
  }))
  expect(unpack(overview({ total: 900, orders }, 600).payload)).toEqual({
    total: 900,
    orders: orders.map(({ id, status }) => ({ id, status })),
  })
})

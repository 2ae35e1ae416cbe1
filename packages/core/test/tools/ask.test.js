import { countTokens } from 'toonsmith/tokens'
import { pack, packText, toModelOutput, unpack, wrapTool } from 'toonsmith/tools'
import { describe, expect, it } from 'vitest'
import { REST_TOOL } from '../../src/calls/keep/rest-tool.js'
import { corpusFiles } from '../support/corpus.js'
import { thrown } from '../support/outcomes.js'
import { sessionWith, texts } from '../support/session.js'

const orders = Array.from({ length: 2000 }, (_, at) => ({
  id: at + 1,
  ref: `ORD-${100_001 + at}`,
  secret: `pin${at}`,
  ...(at === 1900 && { late: true }),
}))
const lines = (count, line) => Array.from({ length: count }, (_, n) => `${line(n)}\n`).join('')

describe('search', () => {
  it('gives the matching records in any letter case, and counts them', () => {
    const { text, payload } = pack(
      { title: 'ord-10150 and after', orders },
      { search: 'ord-10150', omit: ['orders.secret'] },
    )
    expect(text).toMatch(/^10 of 2,000 orders match "ord-10150"; it is also in title\n/)
    expect(unpack(payload).map(({ id }) => id)).toEqual(Array.from({ length: 10 }, (_, n) => 1500 + n))
  })

  it('sees only what fields and omit allow, and takes no pattern', () => {
    for (const options of [
      { search: 'pin7', omit: ['secret'] },
      { search: 'pin7', fields: ['id'] },
      { search: 'ORD-.*' },
    ]) {
      expect(pack(orders, options).text).toMatch(/^0 of 2,000 items match /)
    }
    expect(thrown(() => pack(orders, { search: '' })).code).toBe('BAD_OPTION')
  })

  it('gives values by their path where there is no list', () => {
    expect(unpack(pack({ net: { host: 'db-1', port: 5 }, os: 'db' }, { search: 'DB-' }).payload)).toEqual({
      'net.host': 'db-1',
    })
  })

  it('gives lines with their numbers and neighbours, and a long line around its match', () => {
    expect(
      packText(
        lines(99, (n) => (n === 49 ? 'Timeout' : `ok ${n + 1}`)),
        { search: 'timeout' },
      ).text,
    ).toBe('1 of 99 lines match "timeout"\n48-ok 48\n49-ok 49\n50:Timeout\n51-ok 51\n52-ok 52\n')
    expect(
      packText(`${'word '.repeat(9000)}needle ${'word '.repeat(9000)}`, { search: 'needle', maxTokens: 150 }),
    ).toMatchObject({
      truncated: false,
      payload: expect.stringMatching(/^1:\[… [\d,]+ characters cut …\].*needle.*cut …\]\n$/),
    })
  })
})

describe('a small budget', () => {
  it('writes no pattern or default that most of a page overrides', () => {
    expect(pack(orders, { maxTokens: 300, fields: ['id', 'ref'] }).payload).not.toContain('ref=')
  })

  it("shows the top level's short fields before a wide object, and prose before links", () => {
    const settings = Object.fromEntries(
      Array.from({ length: 60 }, (_, n) => [`Setting${n}`, [null, 0, '', false, []][n % 5]]),
    )
    const container = {
      Id: 'fc12',
      Settings: settings,
      LogPath: `/var/${'a/'.repeat(90)}`,
      State: { Status: 'up' },
      Name: 'web',
    }
    expect(unpack(pack([container], { maxTokens: 90 }).payload)).toMatchObject([
      { Id: 'fc12', Name: 'web', State: { Status: 'up' } },
    ])
    const links = Object.fromEntries(
      Array.from({ length: 9 }, (_, n) => [`link${n}_url`, `https://example.com/notes/1/${n}/all`]),
    )
    const page = { results: [1, 2].map((id) => ({ id, ...links, body: 'Looks good to me' })), has_more: true }
    expect(unpack(pack(page, { maxTokens: 110 }).payload)).toMatchObject({
      results: [{ body: 'Looks good to me' }],
      has_more: true,
    })
  })

  it('gives the cost of the whole where that is within reach', () => {
    const some = orders.slice(0, 90)
    expect(pack(some, { maxTokens: 200 }).text).toContain(
      `; the whole is ${pack(some, { legend: false }).tokens} tokens\n`,
    )
  })

  it.each(corpusFiles('json'))('never says of $name that a part which it shows is left out', ({ text: json }) => {
    for (const maxTokens of [200, 1000]) {
      const { text, tokens } = pack(JSON.parse(json), { maxTokens })
      expect([/ left out: [\d,]+ (?:key|item)/.test(text), tokens <= maxTokens]).toEqual([false, true])
    }
  })

  it("puts a document's own totals first, and makes no claim against them", () => {
    const report = {
      numTotalTests: 30,
      numPassedTests: 27,
      numFailedTests: 3,
      testResults: [1, 2, 3].map((n) => ({ n, status: 'failed' })),
    }
    expect(pack(report, { summary: 'auto' }).text).toMatch(
      /^numTotalTests 30, numPassedTests 27, numFailedTests 3; 3 testResults\n/,
    )
  })

  it('promises an offset only where the model can pass one', async () => {
    const tool = async (options, args) =>
      (await wrapTool(() => orders, { maxTokens: 99, ...options })(args)).content[0].text
    const output = (options, input) =>
      toModelOutput({ maxTokens: 99, ...options })({ toolCallId: 'a', input, output: orders }).value
    for (const show of [tool, output]) {
      expect(await show({}, { offset: 17 })).toMatch(/^showing 1–\d+ of 2,000 items; ask for less/)
      expect(await show({ offsetFrom: 'from' }, { from: 17 })).toMatch(/^showing 18–\d+ of 2,000 items; next: offset=/)
    }
  })
})

describe('toonsmith_more', () => {
  function cut(value, settings = {}, runJq) {
    const { call } = sessionWith({ config: { defaults: { pack: { maxTokens: 200, ...settings } } } }, runJq)
    const first = call('list', {}, texts(typeof value === 'string' ? value : JSON.stringify(value))).content[0].text
    const id = /id="(\w+)"/.exec(first)[1]
    return { first, id, ask: async (question) => (await call('toonsmith_more', { id, ...question })).content[0].text }
  }

  it('is defined in under 200 tokens', () => {
    expect(countTokens(JSON.stringify(REST_TOOL))).toBeLessThan(200)
  })

  it('is named on a first page that counts the records and shows all their fields', () => {
    expect(cut(orders, { keep: 'start' }).first).toMatch(
      /of 2,000 items.*\nAsk toonsmith_more .* jq, search, .*Further fields: late\n~dense\n\[\d+\]\{id,secret,ref\}/,
    )
  })

  it('pages an answer under the same budget, by either id', async () => {
    const { ask } = cut(orders, { omit: ['secret'] })
    const first = await ask({ search: 'ord-1019' })
    const [offset, id] = [Number(/offset=(\d+)/.exec(first)[1]), /id="(\w+)"/.exec(first)[1]]
    const pages = await Promise.all(
      [
        { id, offset },
        { id, offset, search: 'ord-1019' },
        { offset, search: 'ord-1019' },
      ].map(ask),
    )
    for (const page of pages) expect(page).toMatch(new RegExp(`^100 of 2,000 items match .*\\nshowing ${offset + 1}–`))
    expect([countTokens(first) <= 200, await ask({ search: 'pin7' })]).toEqual([true, expect.stringMatching(/^0 of/)])
  })

  it('gives jq only what fields and omit allow, and the JSON inside a text', async () => {
    const seen = []
    const runJq = async (json) => seen.push(JSON.parse(json)[0]) && { output: '1\n2\n' }
    expect(await cut(orders, { fields: ['id'] }, runJq).ask({ jq: '.' })).toBe('[1,2]')
    await cut(`Found some:\n${JSON.stringify(orders)}\n`, {}, runJq).ask({ jq: '.' })
    expect(seen).toEqual([{ id: 1 }, orders[0]])
    expect(await cut('word '.repeat(999), {}, runJq).ask({ jq: '.' })).toMatch(
      /^Error: This result is plain text.*\n.*\nNext: Use search/,
    )
  })

  it('takes the one path syntax, and a field named result', async () => {
    const { ask, first } = cut(
      {
        result: `${'word '.repeat(900)}end`,
        items: [1, 2].map((id) => ({ id, note: `n${id}` })),
      },
      { keep: 'start' },
    )
    expect(first).toMatch(/^result cut: /)
    const answers = await Promise.all(
      [{ path: 'result', offset: 4495 }, { path: 'items.id' }, { path: 'items[*].note' }, { path: 'items.nte' }].map(
        ask,
      ),
    )
    expect(answers).toEqual([
      expect.stringMatching(/\nword end$/),
      '[1,2]',
      '["n1","n2"]',
      expect.stringMatching(/^Error: .*nearest: items.note/s),
    ])
  })

  it('refuses a misspelt argument, and an id that was never given', async () => {
    const after = cut(orders)
    expect(await after.ask({ ofset: 21 })).toMatch(/^Error: Unknown argument "ofset" \(nearest: offset\)/)
    expect(await after.ask({ id: 'r0000000000' })).toMatch(/^Error: .* is no longer kept/)
  })
})

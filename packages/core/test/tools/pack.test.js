import fc from 'fast-check'
import { countTokens } from 'toonsmith/tokens'
import { pack, packText, unpack } from 'toonsmith/tools'
import { describe, expect, it } from 'vitest'
import { runs } from '../support/arbitraries.js'
import { corpusFiles } from '../support/corpus.js'
import { canonical, nested, thrown } from '../support/outcomes.js'
import { denseValue } from '../support/ragged-records.js'

const issues = Array.from({ length: 200 }, (_, at) => ({
  id: `PROD-${at}`,
  state: at < 120 ? 'open' : 'closed',
  priority: 1 + (at % 3),
  title: `Fix the ${at % 7} failing checks`,
  user: { login: `u${at % 9}`, url: `https://git.example/u${at % 9}` },
}))
const prose = 'The quick brown fox reads https://example.com/a/long/path and 👩‍👩‍👧 跳过了懒狗。 '.repeat(200)

function allPages(value, options) {
  const pages = [pack(value, { ...options, offset: 0 })]
  while (pages.at(-1).nextOffset) pages.push(pack(value, { ...options, offset: pages.at(-1).nextOffset }))
  return pages
}

describe('with no budget', () => {
  it('loses nothing and is never dearer than compact JSON', () => {
    const property = fc.property(
      fc.oneof(denseValue, fc.constantFrom('\ud800', ['\b'], '\b', [2], '~dense')),
      (value) => {
        const { payload, truncated } = pack(value)
        expect([canonical(unpack(payload)), truncated]).toEqual([canonical(value), false])
        expect(countTokens(payload)).toBeLessThanOrEqual(countTokens(JSON.stringify(value)))
      },
    )
    fc.assert(property, runs(600))
  })

  it('puts words first, then the data, then next actions', () => {
    const options = {
      summary: 'auto',
      context: { now: new Date(0), zone: 'UTC' },
      notes: ['Newest\nfirst'],
      next: ['get_issue'],
      legend: true,
      notation: 'toon',
    }
    const { text, payload } = pack({ issues }, options)
    expect(text).toBe(
      [
        '200 issues: 120 open, 80 closed',
        'now: 1970-01-01T00:00:00.000Z; zone: UTC',
        'Newest first',
        '# TOON is JSON by indentation. key[N]: a,b is a list; key[N]{a,b}: heads N rows, cells in header order; [N:] rows start with their key.',
        payload,
        'Next: get_issue',
      ].join('\n'),
    )
  })

  it.each([[[]], [{}], [null], [{ issues: [], total: 0 }]])('says that %j is empty', (value) => {
    expect(pack(value, { fields: ['id'] }).text).toMatch(/^The result is empty/)
  })

  it.each(['toon', 'dense', 'json'])('writes %s when told to', (notation) => {
    const packed = pack(issues, { notation })
    expect([packed.notation, unpack(packed.payload)]).toEqual([notation, issues])
  })

  it("keeps a class instance's fields", () => {
    expect(
      unpack(
        pack([
          new (class {
            id = 1
          })(),
        ]).payload,
      ),
    ).toEqual([{ id: 1 }])
  })
})

describe('selecting', () => {
  const value = { total: 1, items: [{ id: 1, priority: 1, 'a.b': 2, html_url: 'h', user: { login: 'm', url: 'u' } }] }
  it.each([
    [{ fields: ['items.id', 'items[*].user.login'] }, { items: [{ id: 1, user: { login: 'm' } }] }],
    [{ fields: ['**.url', 'total'] }, { total: 1, items: [{ user: { url: 'u' } }] }],
    [{ fields: ['items.*."a.b"'] }, { items: [{ 'a.b': 2 }] }],
    [
      { omit: ['**.*url', 'items.0.id', 'items["a.b"]'], labels: { priority: { 1: 'urgent' } } },
      { total: 1, items: [{ priority: 'urgent', user: { login: 'm' } }] },
    ],
  ])('follows %j', (options, expected) => {
    const { payload, text } = pack(value, options)
    expect(unpack(payload)).toEqual(expected)
    expect(text).toContain('fields left out: ')
  })

  it('names a path that matches nothing, with the nearest', () => {
    expect(pack(value, { omit: ['$.login'] }).text).toContain('No field matches "$.login"; nearest: items.user.login')
    expect(thrown(() => pack(value, { fields: ['totl'] }))).toMatchObject({
      code: 'UNKNOWN_FIELD',
      expected: expect.stringContaining('total'),
    })
    expect(thrown(() => pack(value, { fields: ['a..b'] })).code).toBe('BAD_PATH')
  })
})

describe('with a budget', () => {
  it('names no next offset unless it was given one', () => {
    expect(pack(issues, { maxTokens: 200 }).text).toMatch(/^showing 1–\d+ of 200 items; ask for less/)
  })

  const fitsOrAdvises = (value, maxTokens) => {
    try {
      const { text, tokens, truncated, omitted, payload } = pack(value, { maxTokens, offset: 0 })
      expect([tokens, tokens <= maxTokens]).toEqual([countTokens(text), true])
      expect(typeof value === 'string' ? payload === value : canonical(unpack(payload)) === canonical(value)).toBe(
        !truncated,
      )
      expect(text.slice(0, -payload.length).match(/showing|cut:|left out/g)?.length ?? 0).toBeGreaterThanOrEqual(
        omitted.length,
      )
      return tokens
    } catch (error) {
      if (error.code !== 'BUDGET_TOO_SMALL') throw error
      const advised = Number(/\d+/.exec(error.expected))
      expect(pack(value, { maxTokens: advised, offset: 0 }).tokens).toBeLessThanOrEqual(advised)
      expect(maxTokens).toBeLessThan(200)
    }
  }

  it('keeps it for any value, names every cut, or says what budget would do', () => {
    fc.assert(
      fc.property(
        denseValue.filter((value) => typeof value !== 'string'),
        fc.integer({ min: 1, max: 300 }),
        (value, maxTokens) => void fitsOrAdvises(value, maxTokens),
      ),
      runs(500),
    )
  })

  it.each(
    Object.entries({
      records: issues,
      prose,
      'prose in a record': { id: 1, body: prose, tags: ['a', 'b'] },
      'a short record before a huge one': [{ id: 1 }, { id: 2, body: prose }],
      'two long lists': { a: issues, b: issues },
      'prose that starts like a path': { body: `/cc @bob ${'word and more. '.repeat(260)}` },
      'a long unbroken run': { data: 'a1B2c3'.repeat(300) },
      'a wide map': Object.fromEntries(issues.map((issue) => [issue.id, issue.title])),
      'deep nesting': nested(400, (inner) => ({ inner, note: 'some words' })),
    }),
  )('uses most of it on %s', (_, value) => {
    expect(fitsOrAdvises(value, 600)).toBeGreaterThan(480)
  })

  it.each(corpusFiles('json'))('keeps it on $name', ({ text }) => {
    expect(fitsOrAdvises(JSON.parse(text), 400)).toBeLessThanOrEqual(400)
  })

  it('pages through every record exactly once, with defaults that never change', () => {
    const pages = allPages({ total: 200, issues }, { maxTokens: 400 })
    expect(pages.flatMap(({ payload }) => unpack(payload).issues)).toEqual(issues)
    expect(new Set(pages.flatMap(({ payload }) => /[{,]state=(\w+).*:\n/.exec(payload)?.[1] ?? []))).toEqual(
      new Set(['open']),
    )
    const [{ text, omitted, nextOffset }] = pages
    expect(text).toContain(`showing 1–${nextOffset} of 200 issues; next: offset=${nextOffset}`)
    expect(omitted).toEqual([{ kind: 'items', path: 'issues', offset: 0, shown: nextOffset, total: 200 }])
    expect(pack(issues, { offset: 200 }).text).toContain('past the end of 200 items')
  })

  it('pages a lines template', () => {
    const pages = allPages(issues, { maxTokens: 300, template: '{id} {title}' })
    expect(pages.flatMap(({ payload }) => unpack(payload))).toEqual(issues.map(({ id, title }) => ({ id, title })))
  })

  it('cuts prose between characters and words, and never shortens an id, a path or a URL', () => {
    const whole = {
      id: 'x9'.repeat(90),
      path: `/srv/${'my files/'.repeat(30)}a.txt`,
      url: `https://example.com/${'p/'.repeat(1500)}`,
    }
    for (let maxTokens = 120; maxTokens < 900; maxTokens += 37) {
      const { payload, text } = pack({ body: prose, ...whole }, { maxTokens })
      const { body, ...rest } = unpack(payload)
      expect(whole).toMatchObject(rest)
      expect([prose.startsWith(body), /(?:https\S*[^h ]|👩|\u200d)$/u.test(body)]).toEqual([true, false])
      expect(text).toContain(
        `body cut: ${body.length.toLocaleString('en-US')} of ${prose.length.toLocaleString('en-US')} characters`,
      )
    }
  })

  it("keeps a record's id before its prose, and names the keys that it leaves out", () => {
    const { payload, text } = pack([{ body: prose, notes: prose, log: prose, id: 'X-1' }, {}], { maxTokens: 110 })
    expect([unpack(payload)[0].id, text]).toEqual(['X-1', expect.stringMatching(/without .*"log"/)])
  })

  it('splits no URL, in any script', () => {
    const url = 'https://zh.example/wiki/北京市海淀区中关村大街的历史与发展概况/附录'
    for (let maxTokens = 25; maxTokens < 60; maxTokens++) {
      expect(packText(`see ${url} ${prose}`, { maxTokens }).payload).toMatch(new RegExp(`^s?e?e? ?$|^see ${url}`))
    }
  })

  it('tokenizes only about as much as fits', () => {
    let seen = 0
    const tokenizer = (text) => {
      seen += text.length
      return countTokens(text)
    }
    pack(Array.from({ length: 500 }, () => issues).flat(), { maxTokens: 2000, tokenizer })
    expect(seen).toBeLessThan(600_000)
  })
})

describe('plain text', () => {
  const log = Array.from({ length: 500 }, (_, at) => `line ${at}\n`).join('')

  it('stays as it is within its budget', () => {
    expect(packText(log, { maxTokens: 5000 })).toMatchObject({ text: log, truncated: false })
  })

  it('pages without losing a character', () => {
    let text = ''
    for (let offset = 0; offset !== undefined; ) {
      const page = packText(prose, { maxTokens: 500, offset })
      expect(countTokens(page.text)).toBeLessThanOrEqual(500)
      text += page.payload
      offset = page.nextOffset
    }
    expect(text).toBe(prose)
  })

  it('keeps both ends, and states the cut', () => {
    const { text, tokens } = packText(log, { maxTokens: 100, keep: 'ends' })
    expect(text).toMatch(/^text cut: .*\nline 0\n.*\n\[… [\d,]+ characters cut …\]\n.*line 499\n$/s)
    expect(tokens).toBeLessThanOrEqual(100)
  })
})

it('leaves out what JSON would, and names an item that was left out', () => {
  expect(unpack(pack({ a: 1, b: undefined, c() {}, d: [undefined] }).payload)).toEqual({ a: 1, d: [null] })
  expect(pack([{ a: 1 }, { a: 2 }, { a: 3 }], { omit: ['1', '[2].a'] }).text).toMatch(
    /^fields left out: \[1\], \[2\]\.a\n/,
  )
})

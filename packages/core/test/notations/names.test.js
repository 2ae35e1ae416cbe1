import fc from 'fast-check'
import { decode, encodeDense, encodeFolded, NAMES_LEGEND } from 'toonsmith'
import { countTokens } from 'toonsmith/tokens'
import { pack, packCommandOutput, packText } from 'toonsmith/tools'
import { describe, expect, it } from 'vitest'
import { damage, jsonValue, runs } from '../support/arbitraries.js'
import { corpusFiles } from '../support/corpus.js'
import { outcomeOf } from '../support/read-with-grammar.js'

const SHOP = 'https://api.example.com/repos/acme-trading/shop'
const MIRA = { login: 'mira', id: 7, type: 'User', site_admin: false, joined: '2019-03-04', plan: 'team' }
const PULL = {
  ...Object.fromEntries(['pulls', 'issues', 'tags', 'keys'].map((part) => [`${part}_url`, `${SHOP}/${part}`])),
  commits_url: `${SHOP}/commits{/sha}`,
  user: MIRA,
  head: { ref: 'fix', user: MIRA },
  merged_by: MIRA,
}
const named = (value, options) => encodeDense(value, { names: true, ...options })
const declared = (text) => text.match(/(?<=^~let \{?)§\w+/gm) ?? []
const times = (count, make) => Array.from({ length: count }, (_, at) => make(at))

describe('in dense', () => {
  it('names a stem and an object by words of the data', () => {
    const text = named(PULL)
    expect(text).toContain(`~let §shop = ${SHOP}\n~let §mira = {login=mira,id=7,`)
    expect(text).toMatch(/pulls_url(: |=)§shop\/pulls/)
    expect(decode(text)).toEqual(PULL)
  })

  it('writes none unless it is asked', () => {
    expect(encodeDense(PULL)).not.toContain('§')
  })

  it('gives each use its own copy', () => {
    const { user, merged_by: other } = decode(named(PULL))
    expect(user).not.toBe(other)
  })

  it('joins the rest of a cell with + where it needs quotes', () => {
    expect(named([[PULL.commits_url, ...Object.values(PULL).slice(0, 4)]])).toContain('§shop+"/commits{/sha}"')
  })

  it('quotes text that looks like a name, and still writes names', () => {
    const text = named({ ...PULL, note: 'see §shop/pulls', '§mira': 1 })
    expect(declared(text)).toEqual(['§shop', '§mira'])
    expect(text).toContain('"see §shop/pulls"')
    expect(text).toContain('"§mira"')
  })

  it('writes out ids and literal fields', () => {
    const text = named({ ...PULL, id: `${SHOP}/7` }, { literal: ['tags_url', 'head.user'] })
    expect(text).toContain(`${SHOP}/7`)
    expect(text).toContain(`${SHOP}/tags`)
    expect(text).toMatch(/ref(: |=)fix\W+user\W+login/)
  })

  it.each([
    ['an id', '3f2a9c1e-7b44-4d0a-9e55-0c6f1d2b8a77'],
    ['a hash', '9fceb02d0ae598e95dc970b74767f19372d61af8'],
    ['a label', 'DALLAS/FORT WORTH INTL ARPT'],
    ['source code', 'export function total(items) {\n  return items.reduce((sum, item) => sum + item.price, 0)\n}'],
  ])('never names %s', (_, text) => {
    expect(declared(named({ a: text, b: [text, 1], c: { d: text }, e: text, f: [[text]] }))).toEqual([])
  })

  it.each([
    ['a time', (at) => `2026-03-21T17:38:${10 + at}Z`],
    ['a query', (at) => `x://a?client=storefront&region=europe-north&sort=/created/${at}`],
    ['a date in a path', (at) => `2026/03/21/${at}`],
  ])('never names a piece of %s', (_, make) => {
    expect(declared(named(times(20, make)))).toEqual([])
  })

  it('gives a list of lists one header', () => {
    const flight = (at) => ({
      flight_number: `HAT${at}`,
      origin: `A${at % 3}`,
      seats: { economy: at, business: 2 * at },
    })
    const trips = times(5, (at) => [flight(2 * at), flight(2 * at + 1)])
    const text = named(trips)
    expect(text.match(/flight_number/g)).toHaveLength(1)
    expect(text.match(/- \[2\]\{§flight\}:/g)).toHaveLength(5)
    expect(decode(text)).toEqual(trips)
  })

  it("says a map's key once, where its records repeat it", () => {
    const cards = Object.fromEntries(
      times(3, (at) => [`card_${at}41`, { id: `card_${at}41`, limit: at, last: `x${at}` }]),
    )
    expect(named(cards).match(/card_141/g)).toHaveLength(1)
    expect(decode(named(cards))).toEqual(cards)
    expect(encodeDense(cards)).not.toContain('~key')
  })

  it('declares at most twelve', () => {
    const urls = times(300, (at) => `https://service${at % 30}.example.com/organisations/acme/projects/${at}`)
    expect(declared(named(urls))).toHaveLength(12)
  })

  it('names what repeats in every record of a list that is planned from a sample', () => {
    const rows = times(5000, (id) => ({
      id,
      by: [MIRA, { ...MIRA, login: 'omar', id: 9 }, null][id % 3],
      at: `${SHOP}/${id * 7}`,
    }))
    const text = named(rows)
    expect(text.match(/example\.com/g)).toHaveLength(1)
    expect(decode(text)).toEqual(rows)
  })

  it.each(corpusFiles('json'))('loses nothing of $name, and each name is used and pays', ({ text }) => {
    const value = JSON.parse(text)
    const written = named(value)
    expect(decode(written)).toEqual(value)
    expect(countTokens(written)).toBeLessThanOrEqual(countTokens(encodeDense(value)))
    for (const name of declared(written)) expect(written.split(new RegExp(`${name}\\b`)).length).toBeGreaterThan(3)
    for (const [line, name, stem] of written.matchAll(/^~let (§\w+) = ([^\s{["]+)\n/gm)) {
      const without = written.replace(line, '').replace(new RegExp(`${name}\\b\\+?`, 'g'), stem)
      expect(countTokens(without), name).toBeGreaterThan(countTokens(written))
    }
  })

  it('refuses a small document that stands for a huge value', () => {
    const text = `~dense\n~let §a = [${'[],'.repeat(9999)}[]]\n[${'§a,'.repeat(9999)}§a]\n~end`
    expect(() => decode(text)).toThrow(expect.objectContaining({ code: 'EXPANSION_LIMIT', line: 3 }))
  })

  it('says where an unknown name stands, and which there are', () => {
    expect(() => decode('~dense\n~let §a = 1\nb: [1,§c]\n~end')).toThrow(
      expect.objectContaining({ code: 'BAD_NAME', line: 3, column: 7, expected: 'one of: §a' }),
    )
  })

  const ENDS = ['', '/a', '/a,b', '/a=b', '/a: b', '{/x}', '/"', '/§shop', '/a ', '?q=/1', '/\u2028', '/[1]']
  const withSign = fc.constantFrom(
    '§',
    '§shop',
    '§shop/a',
    '§mira',
    '§shop+"a"',
    'a §shop',
    '{§row}',
    '~let §a = b',
    '§1',
  )
  const leaf = fc.oneof(
    { weight: 5, arbitrary: fc.constantFrom(...ENDS).map((end) => SHOP + end) },
    { weight: 2, arbitrary: fc.constant(MIRA) },
    { weight: 2, arbitrary: withSign },
    jsonValue,
  )
  const key = fc.oneof(fc.constantFrom('a', 'b', 'id', 'url'), withSign)
  const record = fc.dictionary(key, leaf, { minKeys: 1, maxKeys: 4, noNullPrototype: true })
  const table = fc.array(record, { maxLength: 5 })
  const patterned = withSign.map((start) => times(4, (id) => ({ id: id + 100, url: `${start}/page/${id + 100}` })))
  const repeating = fc.array(fc.oneof(leaf, record, table, fc.array(table, { maxLength: 3 }), patterned), {
    minLength: 4,
    maxLength: 8,
  })
  const either = repeating.chain((items) =>
    fc.constantFrom(items, Object.fromEntries(items.map((item, at) => [`k${at}`, item]))),
  )

  it('reads back whatever it writes, on every path, with strings that hold the sign', () => {
    let withNames = 0
    const check = (value) => {
      const text = named(value)
      if (declared(text).length > 0) withNames++
      expect(decode(text)).toEqual(value)
      expect(outcomeOf(text, {}, false)).toBe(outcomeOf(text, {}, true))
    }
    fc.assert(fc.property(either, check), runs(500))
    expect(withNames).toBeGreaterThan(250)
  })

  it('reads a damaged document the same with and without the fast path', () => {
    const check = (value, edit) => {
      const text = edit(named(value))
      expect(outcomeOf(text, {}, true)).toBe(outcomeOf(text, {}, false))
    }
    fc.assert(fc.property(either, damage, check), runs(300))
  })
})

describe('in folded', () => {
  const PAGE = times(6, (at) => `link "Page ${at}" url="${SHOP}/page_${at}"\n  text of the link, number ${at}\n`).join(
    '',
  )
  const folded = (text) => encodeFolded(text, { names: true })

  it('names a stem that lines of different shapes share', () => {
    expect(folded(PAGE)).toContain(`~let §shop = ${SHOP}\nlink "Page 0" url="§shop/page_0"`)
    expect(decode(folded(PAGE))).toBe(PAGE)
    expect(encodeFolded(PAGE)).not.toContain('§')
  })

  it.each([
    ['a text that holds the sign', `${PAGE}see §shop\n`],
    ['source code', times(6, (at) => `const page${at} = await fetch('${SHOP}/${at}')\n\n`).join('')],
    [
      'code among the matches of a search',
      times(12, (at) => `src/a.ts${at % 3 ? `-${at}-` : `:${at}:`}  '${SHOP}/${at}',\n`).join('') +
        PAGE.replaceAll('/', ' ').repeat(5),
    ],
    ["a search's matches", times(6, (at) => `file${at}.md:${at + 1}:see ${SHOP}/${at}\n--\n`).join('')],
  ])('writes none in %s', (_, text) => {
    expect(declared(folded(text))).toEqual([])
  })

  it.each(corpusFiles('text'))('loses nothing of $name, and costs no more', ({ text }) => {
    expect(decode(folded(text))).toBe(text)
    expect(countTokens(folded(text))).toBeLessThanOrEqual(countTokens(encodeFolded(text)))
  })

  it('reads back whatever it writes', () => {
    const piece = fc.oneof(
      { weight: 3, arbitrary: fc.constantFrom(SHOP, ` ${SHOP}/a `, `"${SHOP}/b/c"`, '\n', '\n') },
      fc.constantFrom(...'{}"~_/ \\\r\0é.', '§ ', '§1', 'x', '   ', '~let ', '12'),
    )
    const line = fc.array(piece, { maxLength: 12 }).map((pieces) => pieces.join(''))
    const text = fc
      .array(fc.tuple(line, line, fc.nat(4)), { minLength: 2 })
      .map((parts) =>
        parts.map(([start, end, count]) => times(count, (at) => `${start}${at * 7}${end}\n`).join('')).join(''),
      )
    let withNames = 0
    const check = (each) => {
      if (declared(folded(each)).length > 0) withNames++
      expect(decode(folded(each))).toBe(each)
    }
    fc.assert(fc.property(text, check), runs(1000))
    expect(withNames).toBeGreaterThan(200)
  })

  it('is written under fold, but not for a search or its answer', () => {
    expect(packText(PAGE, { fold: true }).text).toContain('~let')
    expect(packText(PAGE, { fold: true, names: false }).text).not.toContain('~let')
    expect(packText(PAGE, { fold: true, search: 'link' }).text).not.toContain('~let')
    expect(packCommandOutput('grep -rh link .', PAGE)).not.toContain('~let')
  })
})

describe('in a result', () => {
  it('is on unless it is turned off', () => {
    expect(pack(PULL).text).toContain('~let')
    expect(pack(PULL, { names: false }).text).not.toContain('~let')
  })

  it('is in the legend only where it is used', () => {
    expect(pack(PULL, { legend: true }).text).toContain(NAMES_LEGEND.split('. ')[0])
    expect(pack(PULL, { names: false, legend: true }).text).not.toContain('§')
  })

  it('is read as data again, with its legends', () => {
    const { text } = pack(PULL, { fold: true, legend: true })
    expect(JSON.parse(pack(text, { fold: true, notation: 'json' }).payload)).toEqual(PULL)
  })

  it('is declared on a page only if that page uses it', () => {
    const rows = times(60, (id) => ({
      id,
      url: `https://${id < 30 ? 'alpha' : 'omega'}.example.com/acme/projects/${id * 37}`,
    }))
    const { payload } = pack(rows, { fold: true, maxTokens: 200, offset: 30 })
    expect(declared(payload)).toHaveLength(1)
    expect(payload).not.toContain('alpha')
  })
})

it.each([
  '2023-03-16T00:00:00',
  '2023-03-16 08:15:00.123+01:00',
  'Thu, 16 Mar 2023 08:15:00 GMT',
  '16/03/2023 08:15:00',
])('gives no name to the time %s', (time) => {
  const at = (n) => time.replace('16', `${10 + (n % 4)}`)
  const rows = Array.from({ length: 60 }, (_, id) => ({ id, filed: at(id), period: at(id * 7 + 1) }))
  expect(pack(rows).text).not.toContain('§')
})

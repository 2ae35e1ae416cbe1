import fc from 'fast-check'
import { ExactNumber } from 'toonsmith'
import { detectFormat, readAs, readList, writeAs, writeList } from 'toonsmith/formats'
import { expect, it } from 'vitest'
import { damage, jsonValue, runs, trickyText } from '../support/arbitraries.js'
import { corpusFiles } from '../support/corpus.js'
import { canonical, nested, thrown } from '../support/outcomes.js'
import { raggedRecords } from '../support/ragged-records.js'

const inPieces = (text, size) => () => text.match(new RegExp(`[^]{1,${size}}`, 'g')) ?? []

it.each(['json', 'yaml'])('%s holds any value', (format) => {
  const property = fc.property(jsonValue, (value) => {
    expect(canonical(readAs(format, writeAs(format, value)))).toBe(canonical(value))
  })
  fc.assert(property, runs(1500))
})

it('XML holds any structure and any key, with numbers and booleans as text', () => {
  const marks = fc.constantFrom(
    '@a',
    '@_type',
    '#text',
    '#children',
    '_root',
    'x:y',
    '@xmlns:x',
    '_x0020_',
    '_x_',
    '',
    'item',
    'a',
    'b',
  )
  const marked = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 4 },
      fc.constantFrom('', 'x', '\n ', ' ', 'list', null),
      fc.array(tie('value'), { maxLength: 3 }),
      fc.dictionary(marks, tie('value'), { maxKeys: 2 }),
    ),
  })).value
  const property = fc.property(fc.oneof(jsonValue, marked, marked), fc.constantFrom(0, 2), (given, indentSize) => {
    const asText = (_, each) =>
      typeof each === 'string' ? each.replace(/[\0\b]/g, '') : typeof each === 'object' ? each : String(each)
    const value = JSON.parse(JSON.stringify(given, asText))
    expect(canonical(readAs('xml', writeAs('xml', value, { indentSize })))).toBe(canonical(value))
  })
  fc.assert(property, runs(4000))
})

it.each(['csv', 'tsv'])('%s holds any text in its cells', (format) => {
  const rows = fc.array(fc.record({ name: trickyText, 'a, b': trickyText }), { maxLength: 4 })
  const property = fc.property(rows, (some) => {
    const records = [...some, { name: 'x', 'a, b': 'y' }]
    expect(readAs(format, writeAs(format, records, { formulaGuard: false }))).toEqual(records)
  })
  fc.assert(property, runs(1500))
})

it.each([
  ['csv', ','],
  ['csv', ';'],
  ['csv', '|'],
  ['tsv', undefined],
])('%s by %j holds any keys, whole or streamed', (format, delimiter) => {
  const name = fc.oneof(trickyText, fc.constantFrom('a|b|c', 'a;b;', ' b', 'a\r\nb', 'a\rb', 'a,b,c', 'a"'))
  const keys = fc.uniqueArray(
    name.filter((each) => each !== ''),
    { minLength: 1, maxLength: 3 },
  )
  const property = fc.property(keys, fc.array(trickyText, { maxLength: 3 }), (names, cells) => {
    const records = [...cells, 'x'].map((cell) => Object.fromEntries(names.map((each) => [each, cell])))
    const text = writeAs(format, records, { formulaGuard: false, delimiter })
    expect(canonical(readAs(format, text))).toBe(canonical(records))
    expect(canonical([...readList(format, inPieces(text, 3))()])).toBe(canonical(records))
  })
  fc.assert(property, runs(1500))
})

it.each(['json', 'jsonl', 'xml', 'yaml', 'csv', 'tsv', 'toon', 'dense'])('%s reads back by detection', (format) => {
  const cell = trickyText.map((text) => `x${text.replace(/[\0\b]/g, '')}`)
  const property = fc.property(
    fc.array(fc.record({ name: cell, note: cell }), { minLength: 2, maxLength: 4 }),
    (records) => {
      const text = writeAs(format, records, { formulaGuard: false })
      expect(canonical(readAs(detectFormat(text), text))).toBe(canonical(records))
    },
  )
  fc.assert(property, runs(500))
})

it.each([
  ['several lists', `[${'"a]",'.repeat(300_000)}1]\n`.repeat(3), {}],
  ['comments', `[${'1,'.repeat(600_000)} /* "] */ 2, // ]\n]`, { strict: false }],
])('streams JSON with %s beyond its start as it reads it whole', (_, text, options) => {
  const streamed = [...readList('json', inPieces(text, 50_001), options)()]
  expect(JSON.stringify(streamed) === JSON.stringify(readAs('json', text, options))).toBe(true)
})

it('accepts just the JSON that JSON.parse accepts', () => {
  const property = fc.property(jsonValue, damage, (value, edit) => {
    const text = `[${edit(JSON.stringify(value))},1e0]`
    const attempt = (read) => {
      try {
        return JSON.stringify(read(), (_, each) => (/^-?\d[\d.e+-]*$/.test(each?.at ? each : '') ? +each : each))
      } catch (error) {
        return error.line === undefined && !(error instanceof SyntaxError) ? error : 'refused'
      }
    }
    // Without strict, a repeated key passes as it does there, but so do comments and trailing commas.
    fc.pre(!/\][^,\]}]|,\s*[\]}]|\/[/*]/.test(text))
    expect(attempt(() => readAs('json', text, { strict: false }))).toBe(attempt(() => JSON.parse(text)))
  })
  fc.assert(property, runs(3000))
})

it.each(['json', 'jsonl', 'toon', 'dense'])(
  '%s streams to and from the same value as the whole text gives',
  (format) => {
    const property = fc.property(
      fc.oneof(raggedRecords, fc.array(jsonValue, { minLength: 1, maxLength: 4 })),
      fc.integer({ min: 1, max: 40 }),
      (items, size) => {
        const text = [...writeList(format, () => items)].join('')
        if (format !== 'dense') expect(text).toBe(writeAs(format, items))
        expect(canonical(readAs(format, text))).toBe(canonical(items))
        expect(canonical([...readList(format, inPieces(text, size))()])).toBe(canonical(items))
      },
    )
    fc.assert(property, runs(400))
  },
)

it('widens a streamed plan for records beyond its sample', () => {
  const records = Array.from({ length: 1200 }, (_, id) => ({
    id,
    state: 'open',
    url: `https://example.com/${id}`,
    by: { n: id, org: 'acme' },
  }))
  for (const late of [{ url: 'x' }, { id: 1, state: 'open', url: 'u', by: {}, more: [] }, {}, 'text']) {
    const text = [...writeList('dense', () => [...records, late])].join('')
    expect([...readList('dense', inPieces(text, 999))()]).toEqual([...records, late])
  }
})

it('gives a cell to a default that only the first records of a stream share', () => {
  const records = Array.from({ length: 5000 }, (_, id) => ({
    id,
    status: id < 1000 ? 200 : 400 + (id % 7),
    zone: 'eu',
  }))
  expect([...writeList('dense', () => records)][0]).toBe('~dense\n[5000]{id,status,zone=eu}:')
})

it('streams CSV whose last row changes a column, with CRLF split between pieces', () => {
  const text = 'zip,note\r\n10115,"a\r\nb"\r\n01067,c\r\n'
  expect([...readList('csv', inPieces(text, 1))()]).toEqual([
    { zip: '10115', note: 'a\r\nb' },
    { zip: '01067', note: 'c' },
  ])
})

it('gives the place of a fault far into a stream, and streams nothing that is not a list', () => {
  const text = `[\n${'{"a":1},\n'.repeat(500)}{"a":01}]`
  expect(thrown(() => [...readList('json', inPieces(text, 64))()])).toMatchObject({
    code: 'SYNTAX',
    line: 502,
    column: 6,
  })
  expect([readList('json', () => '{"a":[]}'), readList('toon', () => 'a: 1'), readList('xml', () => '<a/>')]).toEqual([
    undefined,
    undefined,
    undefined,
  ])
})

it.each(['json', 'jsonl', 'xml', 'yaml', 'csv', 'tsv', 'toon', 'dense', 'markdown'])(
  '%s prints an exact number with every digit',
  (format) => {
    expect(writeAs(format, [{ id: new ExactNumber('7205759403792793611') }])).toMatch(
      /[^"']7205759403792793611(?!["'\d])/,
    )
  },
)

it.each(['json', 'xml', 'yaml'])('%s refuses 5,000 levels clearly', (format) => {
  const text = format === 'xml' ? '<a>'.repeat(5000) + '</a>'.repeat(5000) : '['.repeat(5000) + ']'.repeat(5000)
  expect(thrown(() => readAs(format, text)).code).toBe('TOO_DEEP')
})

it.each(['json', 'xml'])('%s holds 1,000 levels', (format) => {
  const value = nested(1000, (inner) => ({ a: inner }), 'x')
  expect(JSON.stringify(readAs(format, writeAs(format, value)))).toBe(JSON.stringify(value))
})

const own = { name: 'feed.xml', text: '<feed a="1"><link/><id>7</id><link/><entry>x <b>y</b></entry><entry/></feed>' }
it.each([own, ...corpusFiles('other')])('writes $name back to the same value', ({ name, text }) => {
  const format = name.split('.').pop()
  const value = readAs(format, text)
  for (const via of [format, 'toon', 'dense'])
    expect(readAs(via, writeAs(via, value, { formulaGuard: false }))).toEqual(value)
})

import fc from 'fast-check'
import ranks from 'gpt-tokenizer/bpeRanks/o200k_base'
import { countTokens as plainCount, encode as plainEncode } from 'gpt-tokenizer/encoding/o200k_base'
import { encodeDense } from 'toonsmith'
import { compare, countTokens } from 'toonsmith/tokens'
import { expect, it } from 'vitest'
import { counterFor } from '../../src/tokens/count-tokens.js'
import { splitTokens } from '../../src/tokens/split-tokens.js'
import { runs, trickyText } from '../support/arbitraries.js'
import { corpusFiles } from '../support/corpus.js'
import { thrown } from '../support/outcomes.js'

const issues = Array.from({ length: 12 }, (_, id) => ({
  id,
  state: 'open',
  body: `Report ${id * 7919}: the job fails after ${id} retries.`,
}))

it('counts special tokens as text, under either tokenizer', () => {
  expect([
    countTokens('<|endoftext|>'),
    countTokens('<|endoftext|>', 'cl100k_base'),
    countTokens('abc', (text) => text.length),
  ]).toEqual([7, 7, 3])
  expect(thrown(() => countTokens('a', 'gpt2')).code).toBe('BAD_OPTION')
})

it('counts in windows exactly what the tokenizer counts at once', () => {
  const long = corpusFiles('json')
    .map(({ text }) => text)
    .join('\n')
  expect(countTokens(long)).toBe(plainCount(long))
  const property = fc.property(fc.array(trickyText, { minLength: 150, maxLength: 150 }), (pieces) => {
    const exact = plainCount(pieces.join(''))
    expect(counterFor()(pieces.join(''), exact)).toBe(exact)
  })
  fc.assert(property, runs(200))
})

it('counts a run too long for the tokenizer itself', () => {
  expect(countTokens('語'.repeat(10_000_000))).toBe(10_000_000)
})

it('reports real counts, and whether each text read back', () => {
  const { formats, records, best, costliestFields, recommendation } = compare(issues, {
    template: '{id} {body}',
    price: 2,
    input: ` ${JSON.stringify(issues)}`,
  })
  const by = Object.fromEntries(formats.map((cost) => [cost.format, cost]))
  const tokens = countTokens(encodeDense(issues))
  expect(by.dense).toEqual({
    format: 'dense',
    tokens,
    tokensPerRecord: tokens / 12,
    ratio: tokens / countTokens(JSON.stringify(issues)),
    roundTrip: true,
    cost: tokens * 2e-6,
  })
  expect(Object.keys(by).sort()).toEqual([
    'csv',
    'dense',
    'input',
    'json-compact',
    'json-indented',
    'jsonl',
    'lines',
    'toon',
    'xml',
    'yaml',
  ])
  expect(
    formats
      .filter(({ roundTrip }) => !roundTrip)
      .map(({ format }) => format)
      .sort(),
  ).toEqual(['lines', 'xml'])
  expect([records, best, costliestFields[0].path]).toEqual([12, 'dense', '$.body'])
  expect(recommendation).toMatch(/^Use dense: \d+% fewer.*; \$\.body is \d+% of the cost\.$/)
})

it('recommends JSON where nothing beats it, and says why a format is missing', () => {
  const { best, skipped } = compare({ a: ['\ud800', [1]] })
  expect([best, skipped.map(({ format }) => format)]).toEqual(['json-compact', ['jsonl', 'csv', 'toon', 'xml']])
})

it('takes a map for one field, and reaches the records of one by a wildcard', () => {
  const versions = Array.from({ length: 40 }, (_, at) => `1.${at}.0`)
  const mapOf = (entry) => Object.fromEntries(versions.map((version, at) => [version, entry(at)]))
  const paths = (value) => compare(value).costliestFields.map(({ path }) => path)
  expect(paths({ name: 'pad', time: mapOf((at) => new Date(at * 1e10).toISOString()) })).toEqual(['$.time', '$.name'])
  expect(paths(mapOf((at) => ({ size: at, sha: `${(at + 1) * 7919 ** 3}` })))).toEqual(['*.sha', '*.size'])
})

it('counts the JSONL of a wrapped list, says so, and never recommends it', () => {
  const { formats, best } = compare({ cursor: 'next', data: { issues } })
  expect(formats.find(({ format }) => format === 'jsonl')).toMatchObject({
    tokens: countTokens(issues.map((issue) => JSON.stringify(issue)).join('\n')),
    listOnly: 'data.issues',
    roundTrip: false,
  })
  expect(best).toBe('dense')
  expect(compare({ essay: 'long '.repeat(500), issues }).skipped[0].format).toBe('jsonl')
})

it('splits a text where the tokenizer does, but never inside a character', () => {
  const property = fc.property(fc.array(trickyText, { maxLength: 20 }), (pieces) => {
    const text = `${pieces.join('')} 🦩齉 internationalisation`.toWellFormed()
    const ids = plainEncode(text, { disallowedSpecial: new Set() })
    const spans = splitTokens(text, 'o200k_base')
    expect(spans.map((span) => span.text).join('')).toBe(text)
    const bytesOf = (id) => Buffer.from(ranks[id])
    for (const span of spans) expect(Buffer.concat(ids.splice(0, span.tokens).map(bytesOf)).toString()).toBe(span.text)
    expect(ids).toEqual([])
  })
  fc.assert(property, runs(200))
})

it.each([20, 900])(
  'finds the field that is costliest as written, behind many long ones that are patterns (%i)',
  (length) => {
    const rows = Array.from({ length }, (_, at) => {
      const id = 7919 * (at + 1)
      const links = [...'abcdefghij'].map((name) => [
        `${name}_url`,
        `https://api.example.com/repos/acme/shop/issues/${id}/${name}`,
      ])
      return { id, ...Object.fromEntries(links), created_at: new Date(id * 98_765_432).toISOString() }
    })
    expect(compare(rows).costliestFields[0].path).toBe('$.created_at')
  },
)

import fc from 'fast-check'
import { detectFormat, readAs } from 'toonsmith/formats'
import { present } from 'toonsmith/present'
import { pack } from 'toonsmith/tools'
import { describe, expect, it } from 'vitest'
import { attempt } from '../../src/errors/attempt.js'
import { interpret } from '../../src/present/read/interpret.js'
import { jsonValue, runs } from '../support/arbitraries.js'
import { corpusFiles } from '../support/corpus.js'
import { headlessTable, nearData } from '../support/near-data.js'
import { canonical } from '../support/outcomes.js'
import { sessionWith, texts } from '../support/session.js'

const readBack = (text) => readAs(detectFormat(text), text)

const WAYS = {
  document: (text, source) => present({ text, source }, {}, { isDocument: true }).printed(),
  message: (text, source) => present({ text, source }, { legend: false }).printed(),
  proxy: (text) => sessionWith().call('query', {}, texts(text)).content[0].text,
}

describe.each(Object.entries(WAYS))('through %s', (_, show) => {
  it('every word of the input is in the output, or in what that decodes to', () => {
    let respelled = 0
    const property = fc.property(nearData, (text) => {
      const output = show(text)
      if (output === text) return
      respelled++
      const [document = output] = output.match(/^~dense\n.*\n~end$/ms) ?? []
      const kept = new Set(
        `${output} ${JSON.stringify(attempt(() => readBack(document)))}`.replace(/\\[nt]/g, ' ').match(/\w+/g),
      )
      // A count is syntax, and so is the zero that ends a number in a document that says it is TOON or JSON.
      const words = text.replace(/\[2\]/g, '').match(/\w+/g)
      expect(words.filter((word) => !kept.has(word))).toEqual([])
    })
    fc.assert(property, runs(2500))
    expect(respelled).toBeGreaterThan(40)
  })

  it('a table with no header stays text', () => {
    fc.assert(
      fc.property(headlessTable, (text) => show(text) === text),
      runs(1500),
    )
  })

  it.each([
    `FAIL\tex.com/p0\t0.002s\n${Array.from({ length: 11 }, (_, n) => `ok  \tex.com/p${n + 1}\t0.002s\n`).join('')}`,
    'Build:\n  job: deploy #4812 FAILED\n  branch: main\n  steps:\n    - checkout\n    - test\n',
    `items:\n${'  - id: 1 # the same\n    state: open\n'.repeat(9)}`,
    `<a>\n${'  <!-- retired -->\n  <b state="open">1</b>\n'.repeat(9)}</a>\n`,
    `# 3 did not run\nrows[9]{id,state}:\n${'  1,open\n'.repeat(9)}`,
    '1e5\n',
    'Status:     failed\nFiles:\n    /etc/a changed\n    /etc/b missing\nOwner:      root\n',
    ...corpusFiles('text')
      .map(({ text }) => text)
      .filter((text) => !text.startsWith('file\t')),
  ])('%.40j stays as it is', (text) => {
    expect(show(text)).toBe(text)
  })
})

it.each([
  'id,name\n1,Ada\n2,Bob\n',
  'name,city\nAda,Oslo\nBob,Bergen\n',
  'NAME\tREADY\tAGE\nweb\t1/1\t4d\n',
  'First name;Price (EUR);;\nAda;1,5;;\n',
  'a: &x {p: "caf\\u00e9\\nb"}\nb: *x\nc: !!str 0.50\nd: |2\n    text\n',
  '<?xml version="1.0"?><a>&#233;</a>',
])('takes %j for data', (text) => {
  expect(interpret(text).kind).toBe('data')
})

it('lets a field that was asked for vouch for a header', () => {
  const text = 'user,role\nada,admin\nbob,guest\n'
  expect([interpret(text).reason, interpret(text, { fields: ['role'] }).kind]).toEqual(['no-header', 'data'])
})

it.each([
  ['jsonl', '{"a":1}\n'],
  ['yaml', 'b: ~\n'],
  ['csv', 'name\nada\nbob\n'],
  ['jsonc', '[1,]'],
])('writes what reads back without its name, for the %s file %j', (format, text) => {
  const output = WAYS.document(text, { format })
  expect(readBack(output)).toEqual(readAs(format, text))
})

it('packs every value so that detection reads it back', () => {
  const property = fc.property(
    fc.oneof(
      jsonValue.filter((each) => typeof each !== 'string'),
      fc.constant({ error: 'file not found here' }),
    ),
    (value) => {
      expect(canonical(readBack(pack(value).payload))).toBe(canonical(value))
    },
  )
  fc.assert(property, runs(1500))
})

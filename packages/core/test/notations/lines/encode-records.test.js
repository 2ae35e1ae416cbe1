import fc from 'fast-check'
import { decode, encodeRecords } from 'toonsmith'
import { expect, it } from 'vitest'
import { runs, scalar } from '../../support/arbitraries.js'
import { thrown } from '../../support/outcomes.js'

const literal = fc
  .array(fc.constantFrom(...' ,.-"`[]~#el1\t', '{{', '}}', '~end', ' — '), { minLength: 1, maxLength: 3 })
  .map((parts) => parts.join(''))
const record = fc.record(
  { a: scalar, list: fc.oneof(fc.constant(null), fc.array(scalar, { maxLength: 3 })), z: scalar },
  { requiredKeys: [], noNullPrototype: true },
)

it('decodes to the named fields with their types, whatever the template and the text', () => {
  const edge = fc.oneof(fc.constant(''), literal)
  const holes = fc.shuffledSubarray(['a', 'list', 'z'], { minLength: 1 })
  const property = fc.property(
    holes,
    edge,
    literal,
    edge,
    fc.array(record, { maxLength: 4 }),
    (names, lead, between, tail, some) => {
      const records = [{ a: 1, list: [], z: 'z' }, ...some]
      const template = lead + names.map((name) => (name === 'list' ? '{list[]}' : `{${name}}`)).join(between) + tail
      const named = records.map((each) =>
        Object.fromEntries(Object.entries(each).filter(([key]) => names.includes(key))),
      )
      expect(decode(encodeRecords(records, template))).toEqual(named)
    },
  )
  fc.assert(property, runs(8000))
})

it('prints the rows alone, and tells what it leaves out', () => {
  const told = []
  const records = [{ id: 1, by: { name: 'Ada', id: 7 }, body: 'long' }]
  expect(encodeRecords(records, '{id} {by.name}', { header: false, onOmitted: (paths) => told.push(paths) })).toBe(
    '1 Ada',
  )
  expect(told).toEqual([['by.id', 'body']])
})

it('lists the fields there are when no record has a hole', () => {
  expect(thrown(() => encodeRecords([{ id: 1, by: { name: 'Ada' } }], '{nme}'))).toMatchObject({
    code: 'UNKNOWN_FIELD',
    expected: 'one of: id, by, by.name',
  })
})

it.each([
  [[{ a: 1 }, { a: {} }], '{a}', { code: 'UNSUPPORTED_VALUE', path: '$[1].a' }],
  [[{ a: [1] }], '{a}', { code: 'UNSUPPORTED_VALUE', path: '$[0].a' }],
  [[{ a: [[1]] }], '{a[]}', { code: 'UNSUPPORTED_VALUE', path: '$[0].a' }],
  [[{ a: [{ b: 1 }] }], '{a.b}', { code: 'UNSUPPORTED_VALUE', path: '$[0].a' }],
  [{ a: 1 }, '{a}', { code: 'UNSUPPORTED_VALUE', path: '$' }],
  [[], '{a}\n{b}', { code: 'BAD_TEMPLATE', line: 1 }],
  [[], '{a} {a}', { code: 'BAD_TEMPLATE', column: 5 }],
])('refuses %j with %j', (records, template, expected) => {
  expect(thrown(() => encodeRecords(records, template))).toMatchObject(expected)
})

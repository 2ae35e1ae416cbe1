import * as reference from '@toon-format/toon'
import * as ours from 'toonsmith'
import { expect, it } from 'vitest'
import { thrown } from '../../support/outcomes.js'

it('exports all that the reference exports', () => {
  expect(Object.keys(ours)).toEqual(expect.arrayContaining(Object.keys(reference)))
  expect([ours.DELIMITERS, ours.DEFAULT_DELIMITER]).toEqual([reference.DELIMITERS, reference.DEFAULT_DELIMITER])
  expect(ours.escapeString('a\b\f"\\\n\x7f/語')).toBe(reference.escapeString('a\b\f"\\\n\x7f/語'))
})

const shared = { n: 1 }
it.each(
  Object.entries({
    dates: [new Date(0), new Date(Number.NaN)],
    collections: {
      set: new Set([1, {}]),
      map: new Map([
        [1, 2],
        ['__proto__', new Date(0)],
      ]),
    },
    bigints: [1n, 2n ** 64n],
    'what JSON lacks': { a: undefined, b: () => 1, c: Symbol('c'), d: Number.NaN, e: -0, f: new Array(2) },
    instances: [
      new (class {
        x = 1
      })(),
      /x/,
      new Uint8Array(1),
      Buffer.from('a'),
    ],
    toJSON: [
      { toJSON: () => ({ toJSON: () => 5 }) },
      {
        a: 1,
        toJSON() {
          return this
        },
      },
    ],
    'a table that needs normalising': [
      { at: new Date(0), n: 1n },
      { at: new Date(1), n: undefined },
    ],
    'a value used twice': [shared, shared, { shared }],
  }),
)('normalises %s as the reference does', (_, value) => {
  expect(ours.encode(value)).toBe(reference.encode(value))
})

it('calls a replacer as the reference does, and honours raw strings', () => {
  const run = ({ encode, rawString }) => {
    const calls = []
    const replacer = (key, value, path) => {
      calls.push([key, JSON.stringify(value), path])
      if (value === 2) return undefined
      if (key === 'b') return { z: new Set([1]) }
      return key === 'price' || key === 'a' ? rawString('5.00') : value
    }
    return [
      encode(
        { a: [1, 2, { d: new Date(0) }], b: { c: 1 }, rows: [{ price: 5 }, { price: 6 }] },
        { replacer, indent: 4 },
      ),
      calls,
    ]
  }
  expect(run(ours)).toEqual(run(reference))
  expect(thrown(() => ours.rawString('a\n #b')).code).toBe('UNSUPPORTED_VALUE')
})

it('leaves its input as it was', () => {
  const input = Object.freeze({ list: Object.freeze([new Date(0)]) })
  expect(ours.encode(input)).toBe('list[1]: "1970-01-01T00:00:00.000Z"')
})

it('names the path of a cycle and of a lone surrogate', () => {
  const node = { children: [{}] }
  node.children[0].parent = node
  expect(thrown(() => ours.encode({ node }))).toMatchObject({ code: 'CYCLE', path: '$.node.children[0].parent' })
  expect(thrown(() => ours.encode({ a: [{ b: 'x\ud800' }] }))).toMatchObject({
    code: 'LONE_SURROGATE',
    path: '$.a[0].b',
  })
})

it.each([{ delimiter: ';' }, { indentSize: 0 }, { indentSize: 1.5 }])('refuses the option %j', (options) => {
  expect(thrown(() => ours.encodeLines({}, options)).code).toBe('BAD_OPTION')
})

import { jsonSchema } from 'ai'
import { absorb } from 'toonsmith/tools'
import { describe, expect, it } from 'vitest'
import { z } from 'zod'
import { z as z3 } from 'zod/v3'
import { thrown } from '../support/outcomes.js'

const object = (properties, more) => ({ type: 'object', properties, ...more })
const mended = (value, field, more) => {
  const { ok, args } = absorb({ a: value }, object({ a: field }, more))
  return ok ? args : 'refused'
}

describe('stand-ins for "not given"', () => {
  const FIELDS = [{ type: 'string', format: 'date' }, { type: 'integer' }, { enum: ['x', 'y'] }]

  it.each(['', ' ', 'null', 'undefined', 'None', 'N/A', [], {}])('drops %j from an optional argument only', (value) => {
    for (const field of FIELDS)
      expect([mended(value, field), mended(value, field, { required: ['a'] })]).toEqual([{}, 'refused'])
  })

  it.each([
    ['', { type: 'string' }, { a: '' }],
    ['None', { enum: ['none', 'all'] }, { a: 'none' }],
    ['none', { enum: ['some', 'all'] }, 'refused'],
    [[], { type: 'array', minItems: 1 }, 'refused'],
    ['None', { type: 'array' }, {}],
  ])('takes %j for %j as %j', (value, field, args) => expect(mended(value, field)).toEqual(args))
})

it.each([
  ["[{'done': True}]", { a: [{ done: true }] }],
  [String.raw`['it\'s "True"', "None's", None]`, { a: [`it's "True"`, "None's", null] }],
  ["[{'n': 12345678901234567890}]", 'refused'],
  ["[('a', 1)]", { a: [['a', 1]] }],
])('reads the Python literal %s', (text, args) => expect(mended(text, { type: 'array' })).toEqual(args))

describe('dialects', () => {
  it.each([
    [null, { type: 'string', nullable: true }, { a: null }],
    [null, { enum: ['x'], type: 'string', nullable: true }, { a: null }],
    [null, { allOf: [{ type: 'integer' }], nullable: true }, { a: null }],
    [0, { type: 'number', minimum: 0, exclusiveMinimum: true }, 'refused'],
    [0.5, { type: 'number', minimum: 0, exclusiveMinimum: true }, { a: 0.5 }],
    [0, { type: 'number', minimum: 0, exclusiveMinimum: false }, { a: 0 }],
    [{}, object({ b: { example: { id: 'x' } }, c: { example: { id: 'x' } } }), { a: {} }],
  ])('takes %j for the OpenAPI schema %j', (value, field, args) => expect(mended(value, field)).toEqual(args))

  it('follows an anchor', () => {
    expect(mended('5', { $ref: '#n' }, { $defs: { n: { $anchor: 'n', type: 'integer' } } })).toEqual({ a: 5 })
  })

  it("mends and validates by the AI SDK's jsonSchema(), and its own check", () => {
    const validate = (value) =>
      value.n > 1 ? { success: true, value } : { success: false, error: new Error('too small') }
    const schema = jsonSchema(object({ n: { type: 'integer' } }), { validate })
    expect(absorb({ n: '5' }, schema).args).toEqual({ n: 5 })
    expect(['x', 1].map((n) => absorb({ n }, schema).error.message)).toEqual([
      expect.stringMatching(/^n cannot be "x"/),
      expect.stringMatching(/too small/),
    ])
    expect(thrown(() => absorb({}, jsonSchema(Promise.resolve({})))).code).toBe('BAD_OPTION')
  })

  it.each([[{}], [() => {}]])('validates by a Standard Schema that gives no shape', (holder) => {
    const validate = (value) =>
      value.n === 1 ? { value } : { issues: [{ message: 'must be 1', path: [{ key: 'n' }] }] }
    const schema = Object.assign(holder, { '~standard': { version: 1, vendor: 'other', validate } })
    expect([absorb({ n: 1 }, schema).ok, absorb({ n: 2 }, schema).error.message]).toEqual([
      true,
      'n cannot be 2 (must be 1)',
    ])
  })

  it.each([z, z3])('lets a root preprocess go first, and mends what it leaves', (zod) => {
    const schema = zod.preprocess(
      ({ q, ...rest }) => ({ query: q, ...rest }),
      zod.object({ query: zod.string(), n: zod.number().optional() }),
    )
    expect([absorb({ q: 'a' }, schema).args, absorb({ query: 'a', n: '5' }, schema).args]).toEqual([
      { query: 'a' },
      { query: 'a', n: 5 },
    ])
  })
})

describe('a member of a union that lacks a field', () => {
  const members = [
    z.object({ kind: z.literal('text'), body: z.string() }),
    z.object({ kind: z.literal('link'), url: z.string() }),
  ]
  const schema = z.object({ blocks: z.array(z.union(members)) })

  it.each([schema, z.toJSONSchema(schema)])('has the field named, and an example of that member', (each) => {
    expect(absorb({ blocks: [{ kind: 'link' }] }, each).error).toEqual({
      message: 'blocks[0].url is missing',
      expected: 'blocks[0].url: a string',
      example: { blocks: [{ kind: 'link', url: 'text' }] },
    })
  })
})

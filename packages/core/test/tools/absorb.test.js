import { absorb } from 'toonsmith/tools'
import { describe, expect, it } from 'vitest'
import { z } from 'zod'
import { z as z3 } from 'zod/v3'
import { thrown } from '../support/outcomes.js'

const zodSchema = (zod) =>
  zod.object({
    state: zod.enum(['open', 'in_progress', 'completed']).optional(),
    priority: zod.number().int().optional(),
    issueId: zod.string().optional(),
    labels: zod.array(zod.string()).optional(),
    draft: zod.boolean().optional(),
    filter: zod.object({ minAge: zod.number() }).nullable().optional(),
  })
const jsonSchema = Object.freeze(JSON.parse(JSON.stringify(z.toJSONSchema(zodSchema(z)))))
const rules = {
  rename: { status: 'state', 'filter.age': 'minAge' },
  values: { state: { Done: 'completed' }, priority: { urgent: 1 } },
  ignore: ['verbose'],
}

describe.each([
  ['JSON Schema', jsonSchema],
  ['Zod 4', zodSchema(z)],
  ['Zod 3', zodSchema(z3)],
])('with %s', (_, schema) => {
  it.each([
    [{ state: 'open', labels: [] }, { state: 'open', labels: [] }, 0],
    [{ status: 'done' }, { state: 'completed' }, 2],
    [{ STATE: 'In Progress', issue_id: 7 }, { state: 'in_progress', issueId: '7' }, 4],
    [{ priority: 'urgent', verbose: true }, { priority: 1 }, 2],
    [{ priority: '5', draft: 'False', labels: 'bug' }, { priority: 5, draft: false, labels: ['bug'] }, 3],
    [{ labels: '["a","b"]', filter: '{"age":"3"}' }, { labels: ['a', 'b'], filter: { minAge: 3 } }, 4],
    ['{"state":"open","priority":null}', { state: 'open' }, 2],
    [{ status: 'Open', state: 'open' }, { state: 'open' }, 2],
    [undefined, {}, 0],
  ])('mends %j', (given, args, changes) => {
    const before = structuredClone(given)
    const result = absorb(given, schema, rules)
    expect([result.ok, result.args, result.changes.length, given]).toEqual([true, args, changes, before])
  })

  it.each([
    [{ state: 'finished' }, 'state cannot be "finished"', 'one of "open", "in_progress", "completed"'],
    [{ stat: 'open' }, 'Unknown argument "stat" (nearest: state)', 'only state, priority'],
    [{ status: 'open', state: 'completed' }, 'mean the same argument but differ', 'one of the two'],
    [{ priority: '9007199254740993' }, 'priority cannot be', 'priority: a'],
    [{ issueId: 2 ** 60 }, 'issueId cannot be', 'a string'],
    [{ labels: 'a,b' }, 'labels cannot be', 'a list'],
    [{ filter: '{"minAge":9007199254740993}' }, 'filter cannot be', 'an object with minAge'],
  ])('will not guess at %j, and gives an example that works', (given, message, expected) => {
    const { ok, error } = absorb(given, schema, rules)
    expect([ok, error.message, error.expected]).toEqual([
      false,
      expect.stringContaining(message),
      expect.stringContaining(expected),
    ])
    expect(absorb(error.example, schema)).toMatchObject({ ok: true, changes: [] })
  })

  it('applies only explicit rules, to the letter, for a destructive tool', () => {
    const strict = { ...rules, destructive: true }
    expect(absorb({ status: 'Done' }, schema, strict).args).toEqual({ state: 'completed' })
    for (const given of [{ state: 'OPEN' }, { state: 'done' }, { priority: '5' }, { labels: 'x' }, { State: 'open' }]) {
      expect(absorb(given, schema, strict).ok).toBe(false)
    }
  })
})

it('never chooses between two choices that differ only in case', () => {
  expect(absorb({ unit: 'MB' }, { properties: { unit: { enum: ['Mb', 'mB'] } } }).ok).toBe(false)
})

it('takes a choice in another case before a synonym, and lists the choices of a union', () => {
  const schema = { properties: { state: { enum: ['closed', 'completed'] } } }
  expect(absorb({ state: ['Closed'] }, schema, { values: { state: { closed: 'completed' } } }).args).toEqual({
    state: 'closed',
  })
  const union = z.object({
    o: z.discriminatedUnion(
      'kind',
      ['a', 'b'].map((kind) => z.object({ kind: z.literal(kind) })),
    ),
  })
  expect(absorb({ o: { kind: 'c' } }, union).error.expected).toBe('o.kind: one of "a", "b"')
})

it('lets pass what it cannot check, and gives no example that would fail', () => {
  expect(absorb({ a: 'x', b: 1 }, { properties: { a: { pattern: '^[\\w-.]+$' }, b: { $ref: 'other.json' } } }).ok).toBe(
    true,
  )
  expect(absorb({ id: 'x' }, { properties: { id: { type: 'string', pattern: '^P-1$' } } }).error).not.toHaveProperty(
    'example',
  )
})

it('follows references, and names what is missing', () => {
  const schema = {
    $defs: { n: { type: 'integer', minimum: 10 } },
    properties: { n: { $ref: '#/$defs/n' } },
    required: ['n'],
  }
  expect(absorb({ n: '12', other: 1 }, schema).args).toEqual({ n: 12, other: 1 })
  expect(absorb({}, schema).error).toEqual({
    message: 'n is missing',
    expected: 'n: an integer (minimum 10)',
    example: { n: 10 },
  })
})

it("applies Zod's defaults, and refuses malformed rules", () => {
  expect(absorb({}, z.object({ limit: z.number().default(20) })).args).toEqual({ limit: 20 })
  expect(thrown(() => absorb({}, {}, { aliases: {} })).code).toBe('BAD_OPTION')
})

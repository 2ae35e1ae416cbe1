import { jsonSchema } from 'ai'
import { wrapTools } from 'toonsmith/tools'
import { describe, expect, it } from 'vitest'
import { z } from 'zod'
import { z as z3 } from 'zod/v3'
import { serve } from '../support/server.js'
import { texts } from '../support/session.js'

const echo = (inputSchema, annotations) => ({ inputSchema, annotations, run: ({ a }) => texts(`got ${a}`) })

describe.each([[undefined], [{ readOnlyHint: true }], [{ destructiveHint: true }]])('a tool annotated %j', (hints) => {
  it.each([
    ['a pattern with a flag', { a: z.string().regex(/^[a-z]+-\d+$/i) }, { a: 'PROD-587' }, 'PROD-587'],
    [
      'a trimmed text',
      {
        a: z
          .string()
          .trim()
          .toUpperCase()
          .regex(/^[A-Z]+$/),
      },
      { a: ' ab ' },
      'AB',
    ],
    ['a preprocess', { a: z.preprocess((text) => text.length, z.number()) }, { a: 'abc' }, '3'],
    ['a catch', { a: z.number().catch(7) }, { a: '5' }, '7'],
    ['a coercion', { a: z.coerce.number() }, { a: '5' }, '5'],
    ['an extra key under Zod 3', { a: z3.number() }, { a: 1, b: 2 }, '1'],
  ])('runs a call that it accepts by %s, unchanged', async (_, schema, args, got) => {
    expect(await (await serve({ t: echo(schema, hints) }, {})).call('t', args)).toBe(`got ${got}`)
  })
})

describe('a slip', () => {
  const reply = async (hints, options) =>
    (await serve({ t: echo({ a: z.number() }, hints) }, options)).call('t', { a: '5' })

  it.each([
    [{ readOnlyHint: true }, {}],
    [undefined, { absorb: true }],
    [undefined, { tools: { t: { absorb: true } } }],
  ])('is mended for a tool annotated %j, under %j', async (hints, options) => {
    expect(await reply(hints, options)).toMatch(/^got 5\nArguments mended: /)
  })

  it.each([[undefined], [{ destructiveHint: true }]])(
    'is the example of an error for one annotated %j',
    async (hints) => {
      expect(await reply(hints, {})).toMatch(/^Error: .*\nExpected: .*\nExample: \{"a":5\}/)
    },
  )
})

describe('wrapTools, on a tool from an MCP server', () => {
  const properties = {
    table: { enum: ['users'] },
    force: { type: 'boolean' },
    at: { type: 'string', format: 'date-time' },
  }
  async function run(annotations, args) {
    const ran = []
    const inputSchema = jsonSchema({ type: 'object', properties, additionalProperties: false })
    const { drop } = wrapTools({
      drop: { type: 'dynamic', inputSchema, metadata: { annotations }, execute: (each) => ran.push(each) },
    })
    const call = { toolCallId: '1', messages: [] }
    const { value: input, error } = await drop.inputSchema.validate(args)
    if (error) return { ran, read: error.message }
    const output = await drop.execute(input, call)
    return { ran, read: (await drop.toModelOutput({ ...call, input, output })).value }
  }

  it("does not run a destructive tool's slip, and shows the mended call", async () => {
    expect(await run({ destructiveHint: true }, { Table: 'USERS', force: 'true' })).toEqual({
      ran: [],
      read: expect.stringContaining('Example: {"table":"users","force":true}'),
    })
  })

  it('leaves a format to the tool', async () => {
    expect((await run({ destructiveHint: true }, { at: '2026-01-01' })).ran).toEqual([{ at: '2026-01-01' }])
  })
})

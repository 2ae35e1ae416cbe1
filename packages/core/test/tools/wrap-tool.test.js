import { execFileSync } from 'node:child_process'
import { generateText, stepCountIs, tool } from 'ai'
import { MockLanguageModelV3 } from 'ai/test'
import { decode } from 'toonsmith'
import { toModelOutput, toolError, unpack, wrapTool } from 'toonsmith/tools'
import { describe, expect, it } from 'vitest'
import { z } from 'zod'
import { thrown } from '../support/outcomes.js'

const textOf = (result) => result.content[0].text
const failingProcess = (code) => thrown(() => execFileSync(process.execPath, ['-e', code], { stdio: 'pipe' }))

describe('toolError', () => {
  it('renders the three parts, then the actions', () => {
    const result = toolError({
      message: 'No issue 9',
      expected: 'an id',
      example: { id: 7 },
      next: ['list_issues', 'search'],
    })
    expect(result).toEqual({
      isError: true,
      content: [
        { type: 'text', text: 'Error: No issue 9\nExpected: an id\nExample: {"id":7}\nNext:\n- list_issues\n- search' },
      ],
    })
  })

  const looped = new Error('outer')
  looped.cause = new Error('inner', { cause: looped })
  it.each(
    [
      [
        failingProcess(
          'console.log(JSON.stringify({error:{message:"quota",hint:"wait"}})); console.error("noise"); process.exit(3)',
        ),
        'Error: quota\nNext: wait',
      ],
      [failingProcess('console.error("disk full"); process.exit(1)'), 'Error: disk full'],
      [failingProcess('throw new Error("boom")'), 'Error: boom'],
      [
        new Error('fetch failed', { cause: new AggregateError([new Error('ECONNREFUSED')]) }),
        'Error: fetch failed: ECONNREFUSED',
      ],
      [
        failingProcess(
          'console.log(JSON.stringify({message:"starting"})); console.error("disk full"); process.exit(3)',
        ),
        'Error: starting\ndisk full',
      ],
      [new Error('Cannot book\n  at 10:30 it is taken'), 'Error: Cannot book\n  at 10:30 it is taken'],
      [looped, 'Error: outer: inner'],
      [
        Object.assign(new Error('Request failed'), {
          response: { status: 422, data: { message: 'Invalid', errors: [{ message: 'title is missing' }] } },
        }),
        'Error: Invalid; title is missing (HTTP 422)',
      ],
      [{ status: 503, statusText: 'Unavailable' }, 'Error: Unavailable (HTTP 503)'],
      [{ code: 7 }, 'Error: {"code":7}'],
      ['plain', 'Error: plain'],
      [undefined, 'Error: The tool failed without saying why.'],
      [
        new Proxy({}, { get: () => expect.fail(), has: () => expect.fail() }),
        'Error: The tool failed with an error that cannot be read.',
      ],
    ].map(([failure, text]) => [text, () => failure]),
  )('says %j', (text, failure) => {
    expect(textOf(toolError(failure()))).toBe(text)
  })

  it("keeps all three parts of the library's own errors", () => {
    expect(textOf(toolError(thrown(() => decode('a[2]: 1'))))).toMatch(/^Error: Line 1: .*\nExpected: .*\nNext: /)
  })
})

describe('wrapTool', () => {
  const schema = z.object({ limit: z.number() })

  it('mends, calls and packs, and passes further arguments on', async () => {
    const call = wrapTool(({ limit }, extra) => ({ limit, extra }), {
      schema,
      structured: true,
      perCall: ({ limit }) => ({ summary: `${limit} found` }),
    })
    const result = await call({ Limit: '2' }, 'x')
    expect(textOf(result).split('\n').slice(0, 2)).toEqual([
      '2 found',
      'Arguments mended: Limit → limit; limit: "2" → 2',
    ])
    expect(result.structuredContent).toEqual({ limit: 2, extra: 'x' })
  })

  const cycle = {}
  cycle.self = cycle
  it.each([
    ['bad arguments', () => expect.fail('called'), { schema }, /limit is missing/],
    ['a rejection', () => Promise.reject(new Error('down')), {}, /^Error: down$/],
    [
      'a thrown response',
      () => Promise.reject(new Response('{"error":"no such repo"}', { status: 404 })),
      {},
      /no such repo \(HTTP 404\)/,
    ],
    ['a thrown toolError', () => Promise.reject(toolError({ message: 'mine' })), {}, /^Error: mine$/],
    ['a cycle', () => cycle, {}, /cycle/],
    ['a budget too small', () => 'many words '.repeat(99), { maxTokens: 2 }, /budget/],
  ])('turns %s into a result', async (_, handler, options, pattern) => {
    const result = await wrapTool(handler, options)({})
    expect([result.isError, textOf(result)]).toEqual([true, expect.stringMatching(pattern)])
  })
})

it('gives the AI SDK text for the model, while the program keeps the object', async () => {
  const rows = Array.from({ length: 9 }, (_, id) => ({ id, state: 'open' }))
  const usage = { inputTokens: {}, outputTokens: {} }
  const replies = [
    {
      content: [{ type: 'tool-call', toolCallId: '1', toolName: 'list', input: '{}' }],
      finishReason: { unified: 'tool-calls' },
      usage,
      warnings: [],
    },
    { content: [{ type: 'text', text: 'done' }], finishReason: { unified: 'stop' }, usage, warnings: [] },
  ]
  const model = new MockLanguageModelV3({ doGenerate: async () => replies.shift() })
  const list = tool({ inputSchema: z.object({}), execute: async () => rows, toModelOutput: toModelOutput() })
  const { steps } = await generateText({ model, prompt: 'List', tools: { list }, stopWhen: stepCountIs(2) })
  const { output } = model.doGenerateCalls[1].prompt.at(-1).content[0]
  expect([steps[0].toolResults[0].output, output.type, unpack(output.value)]).toEqual([rows, 'text', rows])
  expect(output.value).toMatch(/^~dense/)
})

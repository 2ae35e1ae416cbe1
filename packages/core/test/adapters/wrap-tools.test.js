import * as ai6 from 'ai'
import { MockLanguageModelV3 } from 'ai/test'
import * as ai5 from 'ai5'
import * as ai7 from 'ai7'
import { MockLanguageModelV4 } from 'ai7/test'
import { countTokens } from 'toonsmith/tokens'
import { pack, page, wrapTools } from 'toonsmith/tools'
import { describe, expect, it } from 'vitest'
import { z } from 'zod'
import { z as z3 } from 'zod/v3'
import { records } from '../../../cli/test/support/command.js'

const USAGE = { inputTokens: {}, outputTokens: {} }
// Version 5's own mock needs a package for mocking HTTP, so it is spelled out here.
const VERSIONS = {
  5: [
    ai5,
    (methods) => ({ specificationVersion: 'v2', provider: 'mock', modelId: 'mock', supportedUrls: {}, ...methods }),
    (reason) => ({ finishReason: reason, usage: {} }),
  ],
  6: [ai6, (methods) => new MockLanguageModelV3(methods), (unified) => ({ finishReason: { unified }, usage: USAGE })],
  7: [ai7, (methods) => new MockLanguageModelV4(methods), (unified) => ({ finishReason: { unified }, usage: USAGE })],
}

const WAYS = Object.entries(VERSIONS).flatMap(([version, parts]) =>
  ['generateText', 'streamText'].map((way) => [version, way, parts]),
)

describe.each(WAYS)('AI SDK %s, through %s', (_, way, [ai, mock, ending]) => {
  /** Each turn is given the last result's text, and returns a tool's name and its arguments. */
  async function converse(tools, turns) {
    const [read, listed] = [[], []]
    const reply = ({ prompt, tools }) => {
      const last = prompt.at(-1)
      if (last.role === 'tool') read.push(last.content[0].output.value)
      listed.push(tools)
      const [toolName, input] = turns[read.length]?.(read.at(-1)) ?? []
      const content = toolName
        ? [{ type: 'tool-call', toolCallId: `c${read.length}`, toolName, input: JSON.stringify(input) }]
        : []
      return { content, warnings: [], ...ending(toolName ? 'tool-calls' : 'stop') }
    }
    const doStream = async (call) => {
      const { content, ...finish } = reply(call)
      return {
        stream: ai.simulateReadableStream({
          chunks: [...content, { type: 'finish', ...finish }],
          initialDelayInMs: null,
          chunkDelayInMs: null,
        }),
      }
    }
    const model = mock({ doGenerate: async (call) => reply(call), doStream })
    const result = await ai[way]({ model, prompt: 'Go', tools, stopWhen: ai.stepCountIs(20) })
    await result.consumeStream?.()
    return { read, listed: listed[0], steps: await result.steps }
  }
  const schema = z.object({
    action: z.enum(['upgrade', 'keep']).optional(),
    limit: z.number().int().describe('How many'),
  })
  const list = (inputSchema = schema) => ({
    list: ai.tool({ description: 'Lists', inputSchema, execute: async ({ limit }) => records(limit) }),
  })

  it('gives the model the same packed text in each conversation, and the program its objects', async () => {
    const tools = wrapTools(list())
    const { text } = pack(records(60))
    for (const _ of [1, 2]) {
      const { read, steps } = await converse(tools, [() => ['list', { limit: 60 }], () => ['list', { limit: 60 }]])
      expect(read).toEqual([text, text])
      expect(steps[0].toolResults[0].output).toEqual(records(60))
    }
  })

  it('keeps a budget, and answers toonsmith_more', async () => {
    const ask = (text) => ['toonsmith_more', { id: /id="(\w+)"/.exec(text)[1], search: 'number 431' }]
    const { read } = await converse(wrapTools(list(), { maxTokens: 200 }), [() => ['list', { limit: 500 }], ask])
    expect(countTokens(read[0])).toBeLessThanOrEqual(200)
    expect(read[1]).toMatch(/^1 of 500/)
  })

  it.each([
    ['Zod 4', schema],
    ['Zod 3', z3.object({ action: z3.enum(['upgrade', 'keep']).optional(), limit: z3.number().int() })],
    ['JSON Schema', ai.jsonSchema(z.toJSONSchema(schema))],
  ])('mends arguments for %s, and shows the model the same schema', async (_, inputSchema) => {
    const turns = [() => ['list', { action: 'Upgrade', limit: '1' }], () => ['list', { action: 'drop', limit: 1 }]]
    const { read, listed } = await converse(wrapTools(list(inputSchema), { absorb: true }), turns)
    expect(read).toEqual([expect.stringMatching(/number 0/), expect.stringMatching(/Error: .*\nExpected: .*upgrade/s)])
    expect(listed).toEqual((await converse(list(inputSchema), [])).listed)
  })

  it('gives a failure its three parts', async () => {
    const execute = () => Promise.reject({ message: 'No issue 9', expected: 'an id', next: ['list'] })
    const { read } = await converse(wrapTools({ get: ai.tool({ inputSchema: z.object({}), execute }) }), [
      () => ['get', {}],
    ])
    expect(read[0]).toContain('Error: No issue 9\nExpected: an id\nNext: list')
  })

  it('leads through a page that the budget cuts', async () => {
    const execute = ({ cursor = '0' }) =>
      page(records(60).slice(+cursor, +cursor + 30), { nextCursor: cursor === '0' ? '30' : null })
    const tools = wrapTools(
      { list: ai.tool({ inputSchema: z.object({ cursor: z.string().optional() }), execute }) },
      { maxTokens: 150, fields: ['title'], notation: 'json' },
    )
    const onward = (text) =>
      text.includes('next: ') ? ['list', { cursor: JSON.parse(/cursor=(".*?")/.exec(text)[1]) }] : []
    const { read } = await converse(tools, [() => ['list', {}], ...Array(15).fill(onward)])
    expect(read.join().match(/number \d+/g)).toEqual(records(60).map(({ id }) => `number ${id}`))
  })
})

import { countTokens } from 'toonsmith/tokens'
import { describe, expect, it, vi } from 'vitest'
import { z } from 'zod'
import { RESULTS } from '../support/result-shapes.js'
import { serve, textsIn } from '../support/server.js'

const rows = Array.from({ length: 300 }, (_, id) => ({ id, name: `user ${id}`, password: `pw-${id}` }))
const get = {
  outputSchema: { rows: z.array(z.object({ id: z.number(), name: z.string(), password: z.string() })) },
  run: () => RESULTS['structured content'](rows),
}

/** The client checks a result against the schema that it was shown. */
async function called(options, name) {
  const { client, result } = await serve({ get }, options, { name })
  const [{ outputSchema }] = (await client.listTools()).tools
  return { outputSchema, given: await result('get'), result }
}

it.each([
  ['claude-code', undefined, false],
  ['claude-code', false, true],
  ['codex-mcp-client', undefined, true],
  ['unknown', undefined, true],
  ['unknown', true, false],
])('for the client %s, with textOnly %s, the structured copy stays: %s', async (name, textOnly, stays) => {
  const { outputSchema, given } = await called({ textOnly }, name)
  expect(outputSchema !== undefined).toBe(stays)
  expect(given.structuredContent !== undefined).toBe(stays)
})

it('gives Claude Code a result within the budget', async () => {
  const { given } = await called({ maxTokens: 400 }, 'claude-code')
  expect(countTokens(textsIn(given).join('\n'))).toBeLessThanOrEqual(400)
})

describe('where the structured copy stays', () => {
  it('it loses what is omitted, and still fits its schema', async () => {
    const { given } = await called({ omit: ['password'] }, 'unknown')
    expect(given.structuredContent.rows[7]).toEqual({ id: 7, name: 'user 7' })
  })

  it("the server's log says once that no budget holds for it", async () => {
    const warn = vi.spyOn(console, 'warn').mockImplementation(() => {})
    const error = vi.spyOn(console, 'error').mockImplementation(() => {})
    const { result } = await called({ maxTokens: 400 }, 'unknown')
    await result('get')
    expect([...warn.mock.calls, ...error.mock.calls].flat()).toEqual([expect.stringMatching(/structured.*textOnly/s)])
    vi.restoreAllMocks()
  })
})

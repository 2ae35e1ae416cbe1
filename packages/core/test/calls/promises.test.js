// What must hold for a result of any shape, through the real ways in.
import fc from 'fast-check'
import { countTokens } from 'toonsmith/tokens'
import { wrapTool, wrapTools } from 'toonsmith/tools'
import { describe, expect, it } from 'vitest'
import { z } from 'zod'
import { runs } from '../support/arbitraries.js'
import { RESULTS, VALUES } from '../support/result-shapes.js'
import { serve, textsIn } from '../support/server.js'
import { sessionWith } from '../support/session.js'

const SECRET = 'hunter2'
const word = fc.stringMatching(/^[a-z]{3,9}$/)
const PLACES = [
  (password) => ({ password }),
  (password) => ({ login: { password, tries: 1 } }),
  (password) => ({ password: { hash: password } }),
  (password) => ({ keys: [{ password, kind: 'a' }, { kind: 'b' }] }),
]
const users = fc
  .tuple(fc.array(fc.tuple(word, word), { minLength: 2, maxLength: 90, size: 'max' }), fc.constantFrom(...PLACES))
  .map(([rows, place]) => rows.map(([name, city], id) => ({ id, name, ...place(`${SECRET}x${id}`), city })))
const args = fc.constantFrom({}, { path: 'data/users.json' }, { query: 'package.json' })
const QUESTIONS = [{}, { offset: 0 }, { search: SECRET.slice(1) }, { regex: 'h.nter' }, { lines: '1-60' }]

function storeInMemory() {
  const kept = new Map()
  return {
    kept,
    get: (key) => kept.get(key),
    set: (key, value) => kept.set(key, value),
    delete: (key) => kept.delete(key),
  }
}

/** Each gives the texts of a reply, all else that leaves the way in, and a way to ask about what was cut. */
const WAYS = {
  async wrapServer(output, options, given) {
    const store = storeInMemory()
    const tool = { inputSchema: { path: z.string().optional(), query: z.string().optional() }, run: () => output }
    const { result } = await serve({ get: tool }, { ...options, store }, { name: 'claude-code' })
    const reply = await result('get', given)
    const ask = async (question) => textsIn(await result('toonsmith_more', question))
    return { texts: textsIn(reply), rest: [reply, [...store.kept]], ask }
  },
  async proxy(output, defaults, given) {
    const { call } = sessionWith({ config: { defaults } })
    const reply = await call('get', given, output)
    return {
      texts: textsIn(reply),
      rest: reply,
      ask: async (question) => textsIn(await call('toonsmith_more', question)),
    }
  },
  async wrapTool(output, options, given) {
    const reply = await wrapTool(() => output, { ...options, structured: true })(given)
    return { texts: textsIn(reply), rest: reply }
  },
  async wrapTools(output, options, input) {
    const store = storeInMemory()
    const tools = wrapTools({ get: { inputSchema: z.looseObject({}), execute: () => output } }, { ...options, store })
    const run = async (tool, given) => {
      const call = { toolCallId: tool, input: given, messages: [] }
      const returned = await tools[tool].execute(given, call)
      const { value } = (await tools[tool].toModelOutput?.({ ...call, output: returned })) ?? { value: returned }
      return { returned, texts: typeof value === 'string' ? [value] : value.map(({ text }) => text) }
    }
    const { returned, texts } = await run('get', input).catch(({ message }) => ({ texts: [message] }))
    const ask = async (question) =>
      (await run('toonsmith_more', question).catch(({ message }) => ({ texts: [message] }))).texts
    return { texts, rest: [returned, [...store.kept]], ask }
  },
}

/** The reply, and the answers to questions about whatever it cut. */
async function converse(way, output, options, given) {
  const { texts, rest, ask } = await WAYS[way](output, options, given)
  const ids = [...texts.join('\n').matchAll(/id="(\w+)"/g)].map(([, id]) => id)
  const answers = []
  for (const id of ids) for (const question of QUESTIONS) answers.push(await ask({ id, ...question }))
  return { replies: [texts, ...answers].map((each) => each.join('\n')), rest }
}

describe.each(Object.keys(WAYS))('through %s', (way) => {
  const shapes = way.startsWith('wrapTool') ? VALUES : RESULTS
  const shape = fc.constantFrom(...Object.keys(shapes))

  it('an omitted value is nowhere in a reply, an answer, the store or what a framework gets', async () => {
    const budget = fc.constantFrom(undefined, 150, 600)
    const property = fc.asyncProperty(shape, users, args, budget, async (name, rows, given, maxTokens) => {
      const { replies, rest } = await converse(way, shapes[name](rows), { omit: ['password'], maxTokens }, given)
      expect(JSON.stringify([replies, rest])).not.toContain(SECRET)
      if (maxTokens === undefined && name !== 'JSON that was cut off')
        expect(JSON.stringify([replies, rest])).toContain(rows[0].name)
    })
    await fc.assert(property, runs(200))
  })

  it('no reply is over its budget', async () => {
    let cuts = 0
    const budget = fc.integer({ min: 120, max: 900 })
    const property = fc.asyncProperty(shape, users, args, budget, async (name, rows, given, maxTokens) => {
      const { replies } = await converse(way, shapes[name](rows), { maxTokens }, given)
      for (const reply of replies) expect(countTokens(reply)).toBeLessThanOrEqual(maxTokens)
      if (!replies[0].includes(rows.at(-1).city)) cuts++
    })
    await fc.assert(property, runs(150))
    expect(cuts).toBeGreaterThan(30)
  })
})

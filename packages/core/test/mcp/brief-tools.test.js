import { expect, it } from 'vitest'
import { briefDefinition, firstSentence } from '../../src/mcp/brief-definition.js'
import { sessionWith, texts } from '../support/session.js'

const FULL = {
  name: 'search',
  description: 'Finds issues, e.g. by label. Results are capped at 100.',
  inputSchema: {
    $schema: 'http://json-schema.org/draft-07/schema#',
    type: 'object',
    properties: {
      description: { type: 'string', description: 'Words to find', minLength: 1 },
      state: { enum: ['open', 'closed'], default: 'open', title: 'State' },
      sort: { type: 'array', items: { $ref: '#/$defs/order' } },
    },
    $defs: { order: { description: 'One key', properties: { by: { default: { description: 'data' } } } } },
    required: ['description'],
    additionalProperties: false,
  },
  outputSchema: { type: 'object', description: 'Stays' },
  annotations: { title: 'Search', readOnlyHint: true },
  _meta: { a: 1 },
}
const brief = (tools = {}) => sessionWith({ config: { defaults: { brief: true }, tools } })

it.each([
  ['Reads a.json or v1.2. Then more.', 'Reads a.json or v1.2.'],
  ['\n  Lists the files\n  of a folder. More.', 'Lists the files of a folder.'],
  ['Runs a query\nArgs:\n  sql: text', 'Runs a query'],
  ['Acts on tabs\n\nlist, close', 'Acts on tabs'],
  ['列出问题。最多一百个。', '列出问题。'],
])('takes the first sentence of %j', (text, sentence) => expect(firstSentence(text)).toBe(sentence))

it('keeps names, types, choices, defaults and shapes, and all that is not for the model', () => {
  expect(brief().ask('tools/list', {}, { tools: [FULL] }).tools[0]).toEqual({
    ...FULL,
    description: 'Finds issues, e.g. by label.',
    inputSchema: {
      type: 'object',
      properties: {
        description: { type: 'string' },
        state: { enum: ['open', 'closed'], default: 'open' },
        sort: FULL.inputSchema.properties.sort,
      },
      $defs: { order: { properties: FULL.inputSchema.$defs.order.properties } },
      required: ['description'],
      additionalProperties: false,
    },
  })
})

it('keeps every description of a tool that says it is destructive, and all of one that the config exempts', () => {
  const tools = [{ ...FULL, name: 'drop', annotations: { destructiveHint: true } }, FULL]
  const [drop, search] = brief({ search: { brief: false } }).ask('tools/list', {}, { tools }).tools
  const descriptions = (tool) => JSON.stringify(tool).match(/"description":"[^"]*"/g)
  expect([descriptions(drop), search]).toEqual([descriptions(FULL), FULL])
})

it("adds the full definition to a tool's first error, and the list stays the same", () => {
  const { ask, call } = brief()
  const list = () => ask('tools/list', {}, { tools: [FULL] })
  const first = list()
  const [once, again] = [1, 2].map(() => call('search', {}, { ...texts('Bad'), isError: true }).content)
  expect([once[1].text.includes('capped at 100'), again.length, list()]).toEqual([true, 1, first])
})

it('describes a tool by the name that a client shows, and never a hidden one', () => {
  const { ask, call } = brief({ secret: { hidden: true } })
  ask('tools/list', {}, { tools: [FULL, { ...FULL, name: 'secret' }] })
  expect(JSON.parse(call('toonsmith_describe', { name: 'mcp__tracker__search' }).content[0].text)).toEqual(FULL)
  expect(call('toonsmith_describe', { tools: ['secret'] }).content[0].text).toMatch(
    /^Error: Unknown tool "secret"\n.*: search, toonsmith_describe\nExample: {"tools":\["search"\]}/,
  )
})

it('asks the server for the pages that a client had from its cache', () => {
  const { session } = brief()
  let routed = session.fromClient({
    id: 1,
    method: 'tools/call',
    params: { name: 'toonsmith_describe', arguments: { tools: ['search'] } },
  })
  routed = session.fromServer({ id: routed.toServer.id, result: { tools: [], nextCursor: '' } })
  expect(routed).toMatchObject({ toServer: { method: 'tools/list', params: { cursor: '' } } })
  const { toClient } = session.fromServer({ id: routed.toServer.id, result: { tools: [FULL] } })
  expect([toClient.id, JSON.parse(toClient.result.content[0].text), session.isWaiting]).toEqual([1, FULL, false])
})

it('keeps a closed schema closed', () => {
  const inputSchema = { type: 'object', properties: { a: { type: 'string' } }, additionalProperties: false }
  expect(briefDefinition({ name: 'a', inputSchema }).inputSchema).toEqual(inputSchema)
})

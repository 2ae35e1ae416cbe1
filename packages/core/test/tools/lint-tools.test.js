import { countTokens } from 'toonsmith/tokens'
import { lintTools } from 'toonsmith/tools'
import { expect, it } from 'vitest'
import { corpusFiles } from '../support/corpus.js'
import { thrown } from '../support/outcomes.js'

const tool = (properties = {}, more = {}) => ({
  name: 'list_issues',
  description: 'Returns the open tickets of a project.',
  inputSchema: { type: 'object', properties },
  ...more,
})
const text = (description, more) => ({ type: 'string', description, ...more })
const found = (definitions, options) =>
  lintTools(definitions, options).findings.map(({ rule, place }) => `${rule} ${place}`)

it.each([
  [
    'dependent-inputs list_issues.end',
    tool({ start: text('First line'), end: text('Last line. Required if start is set.') }),
    tool({ end: text('Last line') }),
  ],
  ['dependent-inputs list_issues', tool({}, { inputSchema: { dependentRequired: { a: ['b'] } } }), tool()],
  [
    'numeric-enum list_issues.priority',
    tool({ priority: { enum: [1, 2, 3] } }),
    tool({ perPage: { enum: [10, 50, 100] } }),
  ],
  [
    'numeric-enum list_issues.level',
    tool({ level: { type: 'integer', description: '1 = urgent, 2 = high' } }),
    tool({ level: { enum: ['urgent'] } }),
  ],
  [
    'several-jobs list_issues.action',
    tool({ action: { enum: ['create', 'delete'] } }),
    tool({ mode: { enum: ['fast', 'exact'] } }),
  ],
  ['missing-description list_issues', tool({}, { description: '' }), tool()],
  ['missing-description list_issues.flavour', tool({ flavour: text() }), tool({ project: text(), path: text() })],
  [
    'vague-description list_issues',
    tool({}, { description: 'Handles issues' }),
    tool({}, { description: '列出项目中所有未关闭的问题' }),
  ],
  [
    'format-without-example list_issues.since',
    tool({ since: text('The earliest day') }),
    tool({ since: text('The earliest day, e.g. 2026-01-31') }),
  ],
  ['ambiguous-name list_issues.user', tool({ user: text('The user') }), tool({ user: text('Their login') })],
  [
    'intent-on-read-only list_issues.intent',
    tool({ intent: text('Why you call this') }),
    tool({ reason: text('Filter by close reason') }),
  ],
  [
    'missing-intent delete_issue',
    tool({}, { name: 'delete_issue' }),
    tool({ intent: text('Why it must go') }, { name: 'delete_issue' }),
  ],
  [
    'look-alike-tools fetch_issue',
    [tool({}, { name: 'get_issue' }), tool({}, { name: 'fetch_issue', description: 'Loads one ticket.' })],
    [
      tool({}, { name: 'get_issue' }),
      tool({}, { name: 'fetch_issue', description: 'Like get_issue, but skips the cache.' }),
    ],
  ],
])('finds %s, and not in the mended definition', (finding, faulty, mended) => {
  expect([found(faulty), found(mended), found(faulty, { disable: [finding.split(' ')[0]] })]).toEqual([
    [finding],
    [],
    [],
  ])
})

it('reads MCP, OpenAI and Anthropic definitions alike, and counts their tokens', () => {
  const { inputSchema, ...rest } = tool({ user: text('The user') })
  const forms = [
    { result: { tools: [{ ...rest, inputSchema }] } },
    [{ type: 'function', function: { ...rest, parameters: inputSchema } }, { type: 'web_search' }],
    [{ ...rest, input_schema: inputSchema }],
  ]
  for (const form of forms) expect(found(form)).toEqual(['ambiguous-name list_issues.user'])
  expect(lintTools([tool()])).toMatchObject({ pass: true, tokens: countTokens(JSON.stringify(tool())) })
})

it('reads OpenAPI, with its references', () => {
  const header = (name) => ({ name, in: 'header', description: 'Selects the account', schema: { type: 'string' } })
  const get = {
    operationId: 'listPets',
    summary: 'Returns the animals in stock',
    parameters: [{ $ref: '#/components/parameters/tenant' }, header('Authorization')],
  }
  const document = {
    openapi: '3.1.0',
    paths: { '/pets': { get } },
    components: { parameters: { tenant: header('X-Tenant') } },
  }
  expect(found(document)).toEqual(['header-parameter listPets.X-Tenant'])
})

it('raises few alarms on real servers', () => {
  const real = (name) =>
    found(JSON.parse(corpusFiles('json').find((file) => file.name === name).text), { disable: ['missing-intent'] })
  expect([real('mcp-memory-tools.json'), real('mcp-filesystem-tools.json')]).toEqual([
    [],
    ['missing-description directory_tree.excludePatterns'],
  ])
})

it('refuses what is no definition, and an unknown rule', () => {
  expect([
    thrown(() => lintTools({ name: 'a package' })).code,
    thrown(() => lintTools([], { disable: ['x'] })).code,
  ]).toEqual(['UNKNOWN_FORMAT', 'BAD_OPTION'])
})

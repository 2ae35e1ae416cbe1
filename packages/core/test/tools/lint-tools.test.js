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

const dated = { type: 'object', properties: { day: text('The day', { format: 'date' }) } }
const openApi = (operation) => ({
  openapi: '3.0.3',
  paths: { '/a': { post: { summary: 'Books a room', ...operation } } },
})
const body = (media) => openApi({ requestBody: { content: { 'application/json': media } } })

it.each([
  [
    'a page number',
    tool({ pageIdx: { type: 'integer', description: 'Page number (0-based). 0 is the first page, 1 is the next.' } }),
  ],
  [
    "another program's commands",
    [tool({}, { name: 'git_show' }), tool({}, { name: 'git_fetch', description: 'Downloads refs.' })],
  ],
  [
    'a phrase',
    tool({
      remote: text('Its name'),
      branch: text('Its name'),
      force: text('Only if the remote branch has not moved.'),
    }),
  ],
  ["Anthropic's own tools", [{ type: 'web_search_20250305', name: 'web_search' }]],
  ['input_examples', [tool({}, { inputSchema: dated, input_examples: [{ day: '2026-01-31' }] })]],
  ["a body's example", body({ schema: dated, example: { day: '2026-01-31' } })],
  ["a body's examples", body({ schema: dated, examples: { one: { value: { day: '2026-01-31' } } } })],
  ['a read-only field', body({ schema: { properties: { created_at: { type: 'string', readOnly: true } } } })],
  [
    "a parameter's content",
    openApi({
      parameters: [{ name: 'flavour', in: 'query', content: { 'application/json': { schema: text('The taste') } } }],
    }),
  ],
])('raises no alarm over %s', (_, definitions) => expect(found(definitions)).toEqual([]))

it("checks OpenAI's namespaces and custom tools, and names", () => {
  const tools = [
    { type: 'namespace', name: 'crm', tools: [{ type: 'function', name: 'get cat!', description: 'Returns a pet.' }] },
    { type: 'custom', custom: { name: 'patch' } },
    { type: 'custom', name: 'shell' },
  ]
  expect(found(tools)).toEqual(['invalid-name get cat!', 'missing-description patch', 'missing-description shell'])
})

it('fails from the chosen severity up, and by default on any finding', () => {
  const passes = (definition) =>
    [undefined, 'warning', 'error'].map((failOn) => lintTools([definition], { failOn }).pass)
  expect(
    [tool({ flavour: text() }), tool({}, { description: '' }), tool({}, { name: 'list issues' })].map(passes),
  ).toEqual([
    [false, true, true],
    [false, false, true],
    [false, false, false],
  ])
})

it.each([
  ['parameters', 'issues.list', true],
  ['input_schema', 'issues.list', true],
  ['inputSchema', 'issues.list', false],
  ['parameters', 'a'.repeat(65), true],
  ['input_schema', 'a'.repeat(65), false],
])('judges a name by the API that spells its schema %s: %s', (key, name, isInvalid) => {
  const { findings } = lintTools([{ name, [key]: { type: 'object' } }])
  expect(findings.some(({ rule }) => rule === 'invalid-name')).toBe(isInvalid)
})

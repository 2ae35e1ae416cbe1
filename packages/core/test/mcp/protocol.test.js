import { countTokens } from 'toonsmith/tokens'
import { describe, expect, it } from 'vitest'
import { routeLine } from '../../src/mcp/route-line.js'
import { sessionWith, texts } from '../support/session.js'

const rows = (count) => Array.from({ length: count }, (_, id) => ({ id, state: 'open', title: `Issue ${id}` }))
const ROWS = JSON.stringify(rows(20), null, 2)
const PROSE = Array.from({ length: 4000 }, (_, at) => `Line ${at} of the report.`).join('\n')
const BUDGET = { config: { defaults: { pack: { maxTokens: 1000 } } } }
const inputSchema = {
  type: 'object',
  properties: { userId: { type: 'integer' }, at: { type: 'string', format: 'date-time' } },
}
const tool = (name, more) => ({ name, inputSchema, ...more })
const request = (id, method, params) => ({ jsonrpc: '2.0', id, method, params })
const namesIn = ({ tools }) => tools.map(({ name }) => name)

function listed(options, ...tools) {
  const proxy = sessionWith(options)
  return { ...proxy, page: proxy.ask('tools/list', {}, { tools }) }
}

describe('hidden tools', () => {
  const config = { tools: { 'delete_*': { hidden: true }, delete_draft: { hidden: false } } }

  it('are neither run nor listed inside a batch', () => {
    const { session } = sessionWith({ config })
    const batch = [request(1, 'tools/call', { name: 'delete_user' }), request(2, 'tools/list'), 'no message']
    const { toServer, toClient } = routeLine(batch, 'toServer', (message) => session.fromClient(message))
    expect([toServer, toClient]).toMatchObject([batch.slice(1), [{ id: 1, result: { isError: true } }]])
    const answers = [{ id: 2, result: { tools: [tool('delete_user'), tool('delete_draft')] } }]
    expect(
      namesIn(routeLine(answers, 'toClient', (message) => session.fromServer(message)).toClient[0].result),
    ).toEqual(['delete_draft'])
  })

  it('are not run by a call without an id', () => {
    expect(
      sessionWith({ config }).session.fromClient({ method: 'tools/call', params: { name: 'delete_user' } }),
    ).toEqual({})
  })

  it('draw one warning, with the nearest name, if misspelt', () => {
    const { ask, warnings } = listed(
      { config: { tools: { delte_user: { hidden: true }, 'get_*': {} } } },
      tool('delete_user'),
      tool('get_user'),
    )
    ask('tools/list', {}, { tools: [] })
    expect(warnings).toEqual([expect.stringMatching(/"delte_user".*nearest is "delete_user"/)])
  })
})

describe('absorb', () => {
  it.each([
    [{}, undefined, '5'],
    [{}, { readOnlyHint: false }, '5'],
    [{}, { readOnlyHint: true }, 5],
    [{}, { destructiveHint: false }, 5],
    [{ defaults: { absorb: false } }, { readOnlyHint: true }, '5'],
    [{ defaults: { absorb: true } }, undefined, 5],
    [{ tools: { delete_user: { absorb: {} } } }, { destructiveHint: true }, 5],
  ])('under %j, for annotations %j, passes "5" on as %j', (config, annotations, sent) => {
    const proxy = listed({ config }, tool('delete_user', { annotations }))
    proxy.call('delete_user', { userId: '5' }, texts('gone'))
    expect(proxy.sent.at(-1).params.arguments).toEqual({ userId: sent })
  })

  it('leaves a format to the server', () => {
    const { call, sent } = listed({ config: { tools: { t: { absorb: {} } } } }, tool('t'))
    for (const at of ['2026-01-01T10:00:00', '']) call('t', { at }, texts('ok'))
    expect(sent.slice(1).map(({ params }) => params.arguments)).toEqual([{ at: '2026-01-01T10:00:00' }, { at: '' }])
  })

  it('forgets schemas when the list changes', () => {
    const { call, session, sent } = listed({ config: { tools: { t: { absorb: {} } } } }, tool('t'))
    call('t', { userId: '5' }, texts('ok'))
    session.fromServer({ method: 'notifications/tools/list_changed' })
    call('t', { userId: '5' }, texts('ok'))
    expect(sent.slice(1).map(({ params }) => params.arguments.userId)).toEqual([5, '5'])
  })
})

describe('a budget', () => {
  const resource = (uri, text) => ({ type: 'resource', resource: { uri, text } })
  const RESULTS = [
    ['errors', { ...texts(PROSE), isError: true }],
    ['resources', { content: [resource('a://1', PROSE)] }],
    ['resources', { content: PROSE.split('\n').map((line, at) => resource(`a://${at}`, line)) }],
  ]

  it.each(RESULTS)('cuts %s, and the rest can be fetched', (_, result) => {
    const { call } = sessionWith(BUDGET)
    const { content, isError } = call('t', {}, result)
    const text = content.map((block) => block.text ?? block.resource.text).join('')
    expect([countTokens(text) <= 1000, isError]).toEqual([true, result.isError])
    expect(call('toonsmith_more', { id: /id="(\w+)"/.exec(text)[1], search: 'Line 3999' }).content[0].text).toContain(
      'Line 3999 of',
    )
  })

  it.each(RESULTS)('keeps %s whole if told to', (kind, result) => {
    const config = { defaults: { ...BUDGET.config.defaults, keepWhole: [kind] } }
    expect(sessionWith({ config }).call('t', {}, result)).toBe(result)
  })

  it('adds its tool once, after the page that an empty cursor leads to', () => {
    const { ask } = sessionWith(BUDGET)
    const pages = [
      ask('tools/list', {}, { tools: [tool('a')], nextCursor: '' }),
      ask('tools/list', { cursor: '' }, { tools: [tool('b')] }),
    ]
    expect(pages.map(namesIn)).toEqual([['a'], ['b', 'toonsmith_more']])
  })
})

describe('what an app or a person reads', () => {
  it('keeps its text, its structured content and its schema', () => {
    const app = tool('chart', { outputSchema: { type: 'object' }, _meta: { ui: { resourceUri: 'ui://chart' } } })
    const { page, call, log } = listed({ textOnly: true }, app)
    const result = { ...texts(ROWS), structuredContent: { rows: rows(20) } }
    expect([page.tools[0], call('chart', {}, result), log[0].reason]).toEqual([app, result, 'app'])
  })

  it('is never merged with what the model reads', () => {
    const blockFor = (audience, text) => ({ type: 'text', text, ...(audience && { annotations: { audience } }) })
    const forPeople = [blockFor(['user'], ROWS), blockFor(['user', 'assistant'], '[1, 2]')]
    const many = (audience, mark) => rows(200).map((row) => blockFor(audience, JSON.stringify({ ...row, mark })))
    const { content } = sessionWith(BUDGET).call(
      't',
      {},
      { content: [...forPeople, ...many(['assistant'], 'aaa'), ...many(undefined, 'bbb')] },
    )
    expect(content.slice(0, 2)).toEqual(forPeople)
    expect(content.slice(2).map(({ text, annotations }) => [annotations, /aaa/.test(text), /bbb/.test(text)])).toEqual([
      [{ audience: ['assistant'] }, true, false],
      [undefined, false, true],
    ])
  })
})

describe('tasks and cancellation', () => {
  const started = () => {
    const proxy = sessionWith()
    proxy.call('t', {}, { resultType: 'task', taskId: 'k', status: 'working' })
    return {
      ...proxy,
      poll: (state) => proxy.ask('tasks/get', { taskId: 'k' }, { resultType: 'complete', taskId: 'k', ...state }),
    }
  }

  it('rewrites a result each time that it is polled, and logs it once', () => {
    const { poll, log, session } = started()
    expect([poll({ status: 'working' }).status, log]).toEqual(['working', []])
    for (const _ of [1, 2])
      expect(poll({ status: 'completed', result: texts(ROWS) }).result.content[0].text).toMatch(/^~dense/)
    session.end()
    expect(log).toMatchObject([{ tool: 't', outcome: 'ok' }])
  })

  it.each([
    [{ status: 'failed', error: { code: 1, message: 'no' } }, 'protocol-error'],
    [{ status: 'cancelled' }, 'cancelled'],
    [{ status: 'working' }, 'no-answer'],
  ])('logs a task that ends as %j', (state, outcome) => {
    const { poll, log, session } = started()
    poll(state)
    session.end()
    expect(log).toMatchObject([{ outcome }])
  })

  it('logs a cancelled call, stops waiting, and still rewrites a late answer', () => {
    const { session, log } = sessionWith()
    session.fromClient(request(1, 'tools/call', { name: 't' }))
    session.fromClient({ method: 'notifications/cancelled', params: { requestId: 1 } })
    expect(session.isWaiting).toBe(false)
    expect(session.fromServer({ id: 1, result: texts(ROWS) }).toClient.result.content[0].text).toMatch(/^~dense/)
    expect(log).toMatchObject([{ outcome: 'cancelled' }])
  })
})

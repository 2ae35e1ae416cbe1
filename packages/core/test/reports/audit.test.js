import { expect, it } from 'vitest'
import { auditLog } from '../../src/reports/audit/audit-log.js'
import { sessionWith, texts } from '../support/session.js'

const auditOf = (log) => auditLog(log.map((entry, at) => ({ entry, line: at + 1 })))
const rows = Array.from({ length: 30 }, (_, id) => ({ id, state: 'open' }))
const LOG = rows.map(({ id }) => `INFO  worker.queue.consumer took job ${id}`.replace('took job', 'id=1 n')).join('\n')

it('never saves more than a result held', async () => {
  const { call, log } = sessionWith({ textOnly: true })
  call('t', {}, { ...texts(JSON.stringify({ rows })), structuredContent: { rows } })
  const [{ text, structured, saved }] = (await auditOf(log)).tools
  expect([saved, structured.after]).toEqual([text.before - text.after, 0])
})

it('says where the rest is, and the flags that it names save', async () => {
  const work = (defaults) => {
    const { ask, call, log } = sessionWith({ config: { defaults } })
    ask(
      'tools/list',
      {},
      {
        tools: [
          {
            name: 'logs',
            annotations: { readOnlyHint: true },
            description: `Gives logs. ${'More words. '.repeat(50)}`,
          },
        ],
      },
    )
    call('logs', {}, texts(LOG))
    call('read_file', { path: 'a.txt' }, texts('Short.'))
    return auditOf(log)
  }
  const [plain, helped] = [await work({}), await work({ fold: true, brief: true })]
  expect(plain.unsaved).toMatchObject([
    { tools: ['logs'], remedy: expect.stringMatching(/^--fold/) },
    { reason: 'file', calls: 1 },
  ])
  expect(helped.totals.results.after).toBeLessThan(plain.totals.results.after)
  expect(plain.advice).toEqual([expect.stringMatching(/^--brief-tools/)])
  expect([helped.advice, helped.totals.definitions.after < plain.totals.definitions.after / 2]).toEqual([[], true])
})

it('proposes a synonym only after the same correction twice', async () => {
  const schema = { properties: { sortBy: { enum: ['name', 'size'] } } }
  const retry = [
    { tool: 't', arguments: { sortBy: 'mtime' }, outcome: 'error', schema },
    { tool: 't', arguments: { sortBy: 'name' }, outcome: 'ok' },
  ]
  expect((await auditOf([retry[0], ...retry])).proposed).toEqual({ tools: {} })
  expect((await auditOf([...retry, ...structuredClone(retry)])).proposed.tools.t.absorb.values).toEqual({
    sortBy: { mtime: 'name' },
  })
})

it.each([false, true])('tells what a budget cut from what was saved without loss, with fold %s', async (fold) => {
  const { call, log } = sessionWith({ config: { defaults: { fold, pack: { maxTokens: 300 } } } })
  const many = Array.from({ length: 60 }, (_, id) => ({ id, note: `Note ${id * 7919} on something else` }))
  const lines = many.map(({ id, note }) => `${'word '.repeat(id % 7)}${note}`).join('\n')
  for (const text of [JSON.stringify(rows), JSON.stringify(many), lines]) call('t', {}, texts(text))
  const saved = log.map(({ tokens: { text } }) => text.before - text.after)
  expect(saved[0]).toBeGreaterThan(0)
  expect((await auditOf(log)).cut).toEqual({ calls: 2, saved: saved[1] + saved[2] })
})

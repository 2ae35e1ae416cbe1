import { countTokens } from 'toonsmith/tokens'
import { unpack } from 'toonsmith/tools'
import { describe, expect, it } from 'vitest'
import { sessionWith, texts } from '../support/session.js'

const records = (count) =>
  Array.from({ length: count }, (_, id) => ({ id, state: id % 9 ? 'open' : 'closed', title: `Issue é語 number ${id}` }))
const ROWS = JSON.stringify(records(12), null, 2)
const budgeted = (maxTokens) => sessionWith({ config: { defaults: { pack: { maxTokens } } } })

describe('results', () => {
  it('of a task are re-encoded when they arrive', () => {
    const { call, ask } = sessionWith()
    call('reply', {}, { task: { taskId: 't' } })
    expect(ask('tasks/result', { taskId: 't' }, texts(ROWS)).content[0].text).toMatch(/^~dense/)
  })

  it('warn once that kept structured content has no budget', () => {
    const { call, warnings } = sessionWith({ config: { defaults: { maxTokens: 500 } } })
    const [, second] = [1, 2].map(() => call('reply', {}, { ...texts(ROWS), structuredContent: { rows: 12 } }))
    expect([warnings, second.structuredContent]).toEqual([[expect.stringContaining('--text-only')], { rows: 12 }])
  })

  it.each([
    ['is there already', texts('{"n":1}'), { n: 1 }, ['n: 1']],
    ['wraps the text', texts('Done.'), { content: 'Done.' }, ['Done.']],
    ['is missing', texts('Done.'), { n: 1 }, ['Done.', 'n: 1']],
    ['has no text at all', { content: [] }, { content: 'Only here.' }, ['Only here.']],
    ['holds more than the text', texts('[1,2]'), { ids: [1, 2], more: 3 }, ['[1,2]', 'more: 3']],
    ['follows prose', texts('Found: {"name":"Ada"}'), { name: 'Ada' }, ['Found: {"name":"Ada"}']],
    ['is a block for each record', texts('Two:', '[1]', '[2]'), { rows: [[1], [2]] }, ['Two:', '[1]', '[2]']],
  ])('under --text-only have a payload that %s exactly once', (_, result, structuredContent, expected) => {
    expect(sessionWith({ textOnly: true }).call('reply', {}, { ...result, structuredContent })).toEqual(
      texts(...expected),
    )
  })

  it.each([{ file: 'package.json' }, { path: 'HEAD:package.json' }, { script: 'cat p' }])(
    'of a call with %j stay verbatim',
    (args) => {
      expect(sessionWith().call('reply', args, texts(ROWS))).toEqual(texts(ROWS))
    },
  )
})

describe('a budget', () => {
  const blocks = records(200).map((record) => JSON.stringify(record))
  it.each([
    ['a block for each record', blocks],
    ['a line before a list', ['Found 200 rows', `[${blocks}]`]],
    ['text that starts with a long run', [`${'a1B2c3'.repeat(300)} and words`.repeat(3)]],
  ])('holds for the whole of %s, and is well used', (_, all) => {
    const { content } = sessionWith({ config: { defaults: { maxTokens: 400, keep: 'start' } } }).call(
      'reply',
      {},
      texts(...all),
    )
    expect(Math.floor(content.reduce((sum, { text }) => sum + countTokens(text), -1) / 100)).toBe(3)
  })

  const idIn = ({ content }) => /id="(\w+)"/.exec(content[0].text)[1]

  it('keeps the rest of a list, to be paged through', () => {
    const { call } = sessionWith({ config: { defaults: { maxTokens: 150, keep: 'start' } } })
    const seen = []
    for (let page = call('reply', {}, texts(JSON.stringify(records(150)))); page; ) {
      const [{ text }] = page.content
      expect(countTokens(text)).toBeLessThanOrEqual(150)
      seen.push(...unpack(text.replace(/^(?:showing|Ask).*\n?/gm, '')))
      const offset = /next: offset=(\d+)/.exec(text)?.[1]
      page = offset && call('toonsmith_more', { id: idIn(page), offset: +offset })
    }
    expect(seen).toEqual(records(150))
  })

  it('keeps the rest of a long field', () => {
    const { call } = budgeted(150)
    const cut = call('reply', {}, texts(JSON.stringify({ doc: { body: `${'word '.repeat(900)}end` } })))
    expect(cut.content[0].text).toContain('doc.body cut')
    expect(call('toonsmith_more', { id: idIn(cut), path: 'doc.body', offset: 4495 }).content[0].text).toMatch(
      /\nword end$/,
    )
    expect(call('toonsmith_more', { id: 'r9' }).isError).toBe(true)
  })
})

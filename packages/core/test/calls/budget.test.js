import { countTokens } from 'toonsmith/tokens'
import { pack, toModelOutput, unpack, wrapTool } from 'toonsmith/tools'
import { describe, expect, it } from 'vitest'
import { RESULTS } from '../support/result-shapes.js'
import { serve } from '../support/server.js'
import { sessionWith, texts } from '../support/session.js'

const rows = Array.from({ length: 400 }, (_, id) => ({ id, title: `Issue ${(id * 7919) % 1000}`, state: 'open' }))
const JSON_TEXT = JSON.stringify(rows, null, 2)
const replyTo = (tool, args, text, config) => sessionWith({ config }).call(tool, args, texts(text)).content[0].text
const budget = { defaults: { maxTokens: 1500 } }

it.each([
  ['get_issues', { query: 'package.json' }],
  ['read_data_from_excel', { filepath: 'a.xlsx' }],
  ['get_file_info', { path: 'a.txt' }],
])('takes the result of %s %j for data', (tool, args) => {
  expect(replyTo(tool, args, JSON_TEXT, {})).toContain('~dense')
  expect(countTokens(replyTo(tool, args, JSON_TEXT, budget))).toBeLessThanOrEqual(1500)
})

describe('a file over the budget', () => {
  it("is cut, if only the tool's name says that it is one", () => {
    expect(countTokens(replyTo('get_content', {}, JSON_TEXT, budget))).toBeLessThanOrEqual(1500)
  })

  it('comes in pages of whole lines, each under a warning, that add up to it', async () => {
    const { call } = sessionWith({ config: budget })
    const pages = [call('read_file', { path: 'a.json' }, texts(JSON_TEXT)).content[0].text]
    const [, id] = /id="(\w+)"/.exec(pages[0])
    const nextOffset = () => Number(/offset=(\d+)/.exec(pages.at(-1))?.[1])
    while (nextOffset()) pages.push((await call('toonsmith_more', { id, offset: nextOffset() })).content[0].text)
    const notices =
      /^This is only a part of the file, and must not be written back: lines .*\n(?:Ask toonsmith_more.*\n)?/
    for (const page of pages) expect(page).toMatch(notices)
    expect(pages.map((page) => page.replace(notices, '')).join('')).toBe(JSON_TEXT)
  })

  it("is whole where the tool's maxTokens is null", () => {
    const config = { ...budget, tools: { read_file: { maxTokens: null } } }
    expect(replyTo('read_file', { path: 'a.json' }, JSON_TEXT, config)).toBe(JSON_TEXT)
  })

  it('says so if one line alone is too long', () => {
    expect(replyTo('read_file', { path: 'a.json' }, JSON.stringify(rows), budget)).toContain('a piece of line 1 of 1')
  })
})

it('stays within the 50,000 characters that Claude Code shows', async () => {
  const prose = texts('Characteristically straightforward internationalization responsibilities. '.repeat(2000))
  const lengthFor = async (name) =>
    (await (await serve({ get: prose }, { maxTokens: 10_000 }, { name })).call('get')).length
  expect(await lengthFor('claude-code')).toBeLessThan(50_000)
  expect(await lengthFor('another')).toBeGreaterThan(50_000)
})

it('reads a string of JSON as the value that it spells', () => {
  expect(pack(JSON_TEXT).payload).toBe(pack(rows).payload)
})

it('writes a block for each record as one table', () => {
  const { content } = sessionWith().call('list', {}, RESULTS['a block for each record'](rows))
  expect(content).toHaveLength(1)
  expect(unpack(content[0].text)).toEqual(rows)
})

it.each([
  ['pack', (log, options) => pack(log, options).text],
  ['wrapTool', async (log, options) => (await wrapTool(() => log, options)()).content[0].text],
  ['toModelOutput', (output, options) => toModelOutput(options)({ output }).value],
])('%s shows the failure of a long test run', async (_, show) => {
  const log = rows.map(({ id }) => `tests/test_${id}.py ${id === 250 ? 'FAILED: assert 1 == 2' : 'PASSED'}`).join('\n')
  expect(await show(log, { maxTokens: 200 })).toContain('FAILED: assert 1 == 2')
})

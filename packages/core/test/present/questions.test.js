import { pack, packText, unpack, wrapTool } from 'toonsmith/tools'
import { expect, it } from 'vitest'
import { toonsmith } from '../../../cli/test/support/command.js'
import { sessionWith, texts } from '../support/session.js'

const LOG = Array.from({ length: 200 }, (_, n) => `${n === 149 ? 'E ' : 'THE '} step ${n + 1}\n`).join('')
const failure = (problem) =>
  expect.objectContaining({
    code: 'BAD_OPTION',
    problem: expect.stringMatching(problem),
    expected: expect.any(String),
    hint: expect.stringMatching(/\S/),
  })

it.each([
  ['2-3', 'lines 2-3 of 200\nTHE  step 2\nTHE  step 3\n'],
  ['7', 'lines 7-7 of 200\nTHE  step 7\n'],
  ['200-', 'lines 200-200 of 200\nTHE  step 200\n'],
  ['200–9,000', 'lines 200-200 of 200\nTHE  step 200\n'],
])('gives the lines %s', (lines, text) => {
  expect(packText(LOG, { lines }).text).toBe(text)
})

it.each(['0-3', '9-2', '201-300', 'a-b', '', '1,2', ['1']])('refuses the lines %j', (lines) => {
  expect(() => packText(LOG, { lines })).toThrow(failure(/^Invalid lines/))
})

it('has no lines for a value, but has for data that came as text', () => {
  expect(() => pack([1], { lines: '1' })).toThrow(failure(/^Invalid lines/))
  expect(toonsmith(['pack', '--lines', '2-2'], '[\n  1,\n  2\n]\n').stdout).toBe('lines 2-2 of 4\n  1,\n')
})

it('finds lines and records by a pattern, also within a range', () => {
  expect(packText(LOG, { regex: '^E ' }).text).toMatch(/^1 of 200 lines match "\^E "\n.*\n150:E {2}step 150\n/s)
  expect(packText(LOG, { regex: '^E ', lines: '150-160' }).text).toContain('\n150:E  step 150\n')
  expect(unpack(pack([{ id: 'a1' }, { id: 'b2' }, { id: 'A3' }], { regex: '^a\\d' }).payload)).toEqual([{ id: 'a1' }])
  expect(toonsmith(['pack', '--regex', 'step (7|9)$'], LOG).stdout).toMatch(/^2 of 200/)
})

it.each(['(', '(?=a)', '(a)\\1', 'a'.repeat(1001)])('refuses the pattern %.9j', (regex) => {
  expect(() => packText(LOG, { regex })).toThrow(failure(/^Invalid regex|too long/))
})

it('answers a pattern that would hang a backtracking engine, and refuses one that is too much work', () => {
  expect(packText(`${'a'.repeat(5000)}!`, { regex: '^(a+)+$' }).text).toMatch(/^0 of 1 line/)
  expect(() => packText('ab'.repeat(1e6), { regex: '(a|b){900}c' })).toThrow(failure(/takes too long/))
})

it.each(['^E ', 'A|B'])('points to regex when the search %j finds nothing', (search) => {
  expect(packText(LOG, { search }).text).toContain('search takes plain text, and regex a pattern')
})

it('shows a window around a match in the middle of a long value', () => {
  const filler = 'nothing of note happened here '.repeat(350)
  const { text, omitted } = pack(
    [
      { id: 1, body: `${filler}the NEEDLE broke ${filler}` },
      { id: 2, body: '' },
    ],
    { search: 'needle', maxTokens: 200 },
  )
  expect(text).toContain('here the NEEDLE broke nothing')
  expect(omitted).toEqual([
    expect.objectContaining({ kind: 'characters', offset: expect.toSatisfy((offset) => offset > 9000) }),
  ])
})

it('takes an empty question from perCall for none', async () => {
  const tool = wrapTool(() => [1], { perCall: () => ({ search: '', regex: '', lines: '' }) })
  expect(await tool()).toEqual(texts('[1]'))
})

it('gives a model a three-part error for a bad question, and no lines that omit hides', () => {
  const { call } = sessionWith({ config: { defaults: { pack: { maxTokens: 100, omit: ['secret'] } } } })
  const rows = Array.from({ length: 200 }, (_, id) => ({ id, secret: 'hunter2' }))
  const [, id] = /id="(\w+)"/.exec(call('list', {}, texts(JSON.stringify(rows, null, 1))).content[0].text)
  const ask = (question) => call('toonsmith_more', { id, ...question }).content[0].text
  expect(ask({ regex: '(' })).toMatch(/^Error: .*\nExpected: .*\nNext: /)
  expect(ask({ lines: '1-9' })).toMatch(/^lines 1-9 of (?!.*hunter2)/s)
})

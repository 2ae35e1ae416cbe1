// What programs written against release d7ae4d4 rely on. That release wrote the files in the folder of its name, and
// its documents are in spec/fixtures/stored. Add to all of it; loosen nothing.
import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, it } from 'vitest'
import { buildProgram } from '../../packages/cli/src/usage/run-program.ts'
import { folderWith, inRoot, records, toonsmith } from '../../packages/cli/test/support/command.js'

const stored = (name) => inRoot(`test/release/d7ae4d4/${name}`)
const read = (path) => readFileSync(path, 'utf8')
const MOCK = ['--', process.execPath, inRoot('packages/cli/test/support/mock-server.js')]
const LOG = read(stored('saved/log.out'))
const [number, string] = [Number, String].map((type) => expect.any(type))
const printed = (args, input) => JSON.parse(toonsmith(args, input).stdout)
const request = (id, method, params) => `${JSON.stringify({ jsonrpc: '2.0', id, method, params })}\n`
const surface = JSON.parse(read(stored('surface.json')))
const allOf = (names) => expect.arrayContaining(names.split(' '))

describe.each(Object.keys(surface.exports))('the entry %s', (entry) => {
  it('has its exports', async () => {
    expect(Object.keys(await import(inRoot(`packages/core/dist/${entry}.js`)))).toEqual(allOf(surface.exports[entry]))
  })

  it('has its types', () => {
    const declarations = read(inRoot(`packages/core/dist/types/${entry === 'index' ? '' : `${entry}/`}index.d.ts`))
    expect(declarations.match(/\w+(?=,| \})/g)).toEqual(allOf(surface.types[entry]))
  })
})

it.each(Object.entries(surface.flags))('has the flags of %s', (name, flags) => {
  const { options } = buildProgram().commands.find((command) => command.name() === name)
  expect(options.map(({ short, long }) => (short ? `${short}/${long}` : long))).toEqual(allOf(flags))
})

it('prints folded text as JSON, with its parts', () => {
  expect(printed(['pack', '--json', '--fold', '--max-tokens', '150'], LOG)).toMatchObject({
    ...{ text: string, payload: string, notation: 'text', parts: ['folded'], tokens: number, nextOffset: number },
    omitted: [{ kind: 'characters', path: '$', offset: 0, shown: number, total: LOG.length }],
  })
})

it('prints a payload as JSON in one of the notations, even where the input is cheaper', () => {
  const table = `id,city\n${['Oslo', 'Lima', 'Pune', 'Graz'].map((city, at) => `${at * 7},${city}\n`).join('')}`
  expect(printed(['pack', '--json'], table).notation).toMatch(/^(?:dense|toon|json)$/)
})

it('prints a survey as JSON', () => {
  const folder = folderWith({ 'a.json': JSON.stringify(records(30)), 'b.log': LOG, 'c.json': '{' })
  expect(printed(['compare', '--json', folder])).toMatchObject({
    ...{ total: { files: 2, today: number, after: number }, recommendation: string, command: string },
    files: [
      { name: string, kind: 'data', today: number, after: number, notation: 'dense', best: 'dense', records: 30 },
      { name: string, kind: 'text', today: number, after: number, notation: 'folded' },
      { name: string, kind: 'unreadable', error: { code: 'SYNTAX', message: string } },
    ],
  })
})

it("answers an agent's event in that event's shape", () => {
  const call = { tool_name: 'Bash', tool_input: { command: 'make' }, tool_response: { stdout: LOG, stderr: '' } }
  expect(printed(['hook'], JSON.stringify({ hook_event_name: 'PostToolUse', ...call }))).toEqual({
    hookSpecificOutput: {
      hookEventName: 'PostToolUse',
      updatedToolOutput: { stdout: expect.stringContaining('~folded\n'), stderr: '' },
    },
  })
})

it('applies a stored config, and logs and captures in the stored shapes', () => {
  const [log, captures] = [join(folderWith(), 'log'), folderWith()]
  const reply = (id, text) =>
    request(id, 'tools/call', { name: 'reply', arguments: { result: { content: [{ type: 'text', text }] } } })
  const requests = [
    request(1, 'tools/list', { cursor: 'two' }),
    reply(2, JSON.stringify(records(200))),
    reply(3, 'Ok.'),
  ]
  const { stdout } = toonsmith(
    ['proxy', '--config', stored('proxy-config.json'), '--log', log, '--capture', captures, ...MOCK],
    requests.join(''),
  )
  const [list, cut] = stdout.split('\n', 2).map((line) => JSON.parse(line).result)
  expect(list.tools.map(({ name }) => name)).toEqual(['reply', 'toonsmith_more', 'toonsmith_describe'])
  expect(cut.content[0].text).toMatch(/toonsmith_more with id="\w+"/)
  expect(read(log).trim().split('\n').map(JSON.parse)).toMatchObject([
    { tool: 'reply', kind: 'data', unannotated: true, definitions: { before: number, after: number } },
    { tool: 'reply', kind: 'text', reason: 'plain-text' },
  ])
  expect(readdirSync(captures)).toEqual([expect.stringMatching(/^reply-\d{13}-\d+-1\.json$/)])
})

it('audits stored logs of the proxy and the hook', () => {
  expect(printed(['audit', stored('proxy-log.jsonl'), stored('hook-log.jsonl'), '--json'])).toMatchObject({
    tools: [
      { tool: 'Bash', calls: 1, text: { before: 961, after: 513 }, saved: 448 },
      { tool: 'reply', calls: 3, text: { before: 295, after: 139 }, saved: 156 },
    ],
    totals: { definitions: { before: 123, after: 283 }, results: { before: 1256, after: 652 } },
    unsaved: [
      { reason: 'file', calls: 1, tokens: 86, tools: ['reply'], meaning: string, remedy: string },
      { reason: 'plain-text', calls: 1, tokens: 2 },
    ],
  })
})

it('surveys stored captures, and leaves a kept one as it is', () => {
  expect(printed(['compare', '--json', stored('captures')]).files).toMatchObject([
    { kind: 'data', today: 207, notation: 'dense' },
    { kind: 'verbatim', today: 86, after: 86, notation: 'unchanged' },
  ])
})

it.each([
  ['log.out', ['--search', 'FATAL'], '21:2026-12-01 08:00:30 FATAL worker wrote /var/data/part-20.db'],
  ['records.out', ['--jq', 'length'], '200'],
  ['records.out', ['--offset', '199'], 'number 199'],
])('answers from the saved output %s, asked with %j', (name, question, answer) => {
  expect(toonsmith(['pack', stored(`saved/${name}`), '--max-tokens', '300', ...question]).stdout).toContain(answer)
})

it('opens documents that were saved with their legends', () => {
  expect(printed([stored('saved/converted-with-legend.txt')])).toEqual(records(40))
  expect(toonsmith([stored('saved/folded-with-legend.txt')]).stdout).toBe(LOG)
})

// What programs written against release 0.1 rely on, besides the names in surface.test.js. The config and the log
// beside this file are as that release read and wrote them. Add to all of it; loosen nothing.
import { spawnSync } from 'node:child_process'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, it } from 'vitest'
import { failureOf, folderWith, inRoot, records, toonsmith } from '../../packages/cli/test/support/command.js'

const here = (name) => inRoot(`test/release/${name}`)
const MOCK = ['--', process.execPath, inRoot('packages/cli/test/support/mock-server.js')]
const ROWS = JSON.stringify(records(80))
const [number, string, boolean] = [Number, String, Boolean].map((type) => expect.any(type))
const counts = { before: number, after: number }
const printed = (args, input) => JSON.parse(toonsmith(args, input).stdout)
const request = (id, method, params) => `${JSON.stringify({ jsonrpc: '2.0', id, method, params })}\n`

it('compiles its consumers against the built types', () => {
  const { stdout, status } = spawnSync(inRoot('node_modules/.bin/tsc'), ['-p', here('')], { encoding: 'utf8' })
  expect([stdout, status]).toEqual(['', 0])
})

it.each([
  [0, [], '{"a":1}'],
  [0, ['--to', 'auto'], '{"cut":'],
  [1, [], '{"cut":'],
  [1, [], 'Some words.'],
  [1, ['--to', 'auto', '--from', 'json'], '{"cut":'],
  [1, ['missing.json'], ''],
  [1, ['check'], 'a[2]: 1'],
  [1, ['lint'], '[{"name":"a","inputSchema":{}}]'],
  [2, ['--no-such-flag'], ''],
  [2, ['pack', '--max-tokens', '1'], ROWS],
  [2, ['run', '--max-tokens', '1', '--', 'seq', '999'], ''],
  [2, ['proxy', '--observe', ...MOCK], ''],
  [9, ['run', '--', 'sh', '-c', 'exit 9'], ''],
  [124, ['run', '--timeout', '100ms', '--', 'sleep', '9'], ''],
  [127, ['run', '--', 'no-such-program'], ''],
  [143, ['run', '--', 'sh', '-c', 'kill $$'], ''],
])('exits with %i from %j', (status, args, input) => {
  expect(toonsmith(args, input).status).toBe(status)
})

it('prints one error as JSON', () => {
  const parts = { message: string, expected: string, hint: string }
  expect(failureOf([], 'a[2]: 1')).toMatchObject({
    ...parts,
    code: 'COUNT_MISMATCH',
    line: 1,
    column: 1,
    file: 'standard input',
  })
  expect(failureOf(['--to', 'csv'], '[1]')).toMatchObject({ ...parts, code: 'UNSUPPORTED_VALUE', path: '$[0]' })
  expect(failureOf(['run', '--', 'sh', '-c', 'echo half; echo disk full >&2; exit 3'])).toMatchObject({
    ...parts,
    code: 'COMMAND_FAILED',
    message: 'sh failed with exit status 3: disk full',
    status: 3,
    output: 'half\n',
  })
})

it('prints pack, compare and lint as JSON', () => {
  expect(printed(['pack', '--json', '--max-tokens', '99', '--omit', 'title'], ROWS)).toMatchObject({
    ...{ text: string, payload: string, notation: string, tokens: number, truncated: true, nextOffset: number },
    omitted: [
      { kind: 'items', path: '$', offset: 0, shown: number, total: 80 },
      { kind: 'field', path: 'title' },
    ],
  })
  const cost = {
    format: 'dense',
    tokens: number,
    tokensPerRecord: number,
    ratio: number,
    roundTrip: true,
    cost: number,
  }
  expect(printed(['compare', '--json', '--price', '1'], ROWS)).toMatchObject({
    tokenizer: 'o200k_base',
    files: [
      {
        ...{ name: 'standard input', records: 80, best: 'dense', recommendation: string, skipped: [] },
        formats: expect.arrayContaining([expect.objectContaining(cost)]),
        costliestFields: expect.arrayContaining([{ path: 'state', tokens: number, share: number }]),
      },
    ],
  })
  expect(printed(['lint', '--json'], '[{"name":"a","inputSchema":{}}]')).toMatchObject({
    pass: boolean,
    findings: [{ rule: 'missing-description', tool: 'a', place: 'a', reason: string, fix: string }],
    tools: [{ name: 'a', tokens: number }],
    tokens: number,
  })
})

it('applies a stored config, and logs calls in the stored shape', () => {
  const log = join(folderWith(), 'log')
  const result = { content: [{ type: 'text', text: JSON.stringify(records(2)) }] }
  const requests = [
    request(1, 'tools/list'),
    request(2, 'tools/call', { name: 'reply', arguments: { result } }),
    request(3, 'tools/call', { name: 'search', arguments: { status: 'open', verbose: true } }),
  ]
  const { stdout } = toonsmith(
    ['proxy', '--config', here('proxy-config.json'), '--log', log, ...MOCK],
    requests.join(''),
  )
  const [list, reply] = stdout.split('\n', 2).map((line) => JSON.parse(line).result)
  expect(list.tools).toMatchObject([{ name: 'search', description: 'Finds issues.' }])
  expect(reply.content[0].text).toBe(
    '2 rows: 1 closed, 1 new\nzone: UTC\nFrom the archive.\nfields left out: title\n' +
      '[{"id":0,"state":"closed"},{"id":1,"state":"new"}]\nNext: search',
  )
  const lines = readFileSync(log, 'utf8').trim().split('\n')
  expect(lines.map((line) => JSON.parse(line))).toMatchObject([
    { time: string, tool: 'reply', arguments: { result }, outcome: 'ok', tokens: { text: counts, structured: counts } },
    { tool: 'search', mended: ['status → state', 'verbose ignored'], schema: { type: 'object' } },
  ])
})

it('audits a stored log', () => {
  const report = printed(['audit', here('proxy-log.jsonl'), '--json', '--config', here('proxy-config.json')])
  expect(report).toMatchObject({
    tools: [
      { tool: 'reply', calls: 1, failures: 0, text: { before: 74, after: 21 }, structured: counts, saved: 53 },
      { tool: 'search', calls: 2, failures: 1 },
      { tool: 'merge', calls: 1, failures: 1 },
      { tool: 'crash', calls: 1, failures: 1 },
    ],
    failures: expect.arrayContaining([{ kind: 'invented argument', count: 1, retries: 1 }]),
    proposed: { tools: { search: { absorb: { rename: { status: 'state' } } } } },
    replay: { absorbed: 1, remaining: [{ line: 3, tool: 'merge', args: {}, error: string }, { line: 5 }] },
  })
})

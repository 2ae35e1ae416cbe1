// What a program that calls the command relies on: its exit statuses, and the shapes of its JSON.
import { readFileSync } from 'node:fs'
import { expect, it } from 'vitest'
import { failureOf, folderWith, inRoot, records, toonsmith } from './support/command.js'

const MOCK = ['--', process.execPath, inRoot('packages/cli/test/support/mock-server.js')]
const ROWS = JSON.stringify(records(80))
const LOG = readFileSync(inRoot('test/stored/d7ae4d4/saved/log.out'), 'utf8')
const [number, string, boolean] = [Number, String, Boolean].map((type) => expect.any(type))
const printed = (args, input) => JSON.parse(toonsmith(args, input).stdout)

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
        costliestFields: expect.arrayContaining([{ path: '$.state', tokens: number, share: number }]),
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

it('prints folded text as JSON, with its parts', () => {
  expect(printed(['pack', '--json', '--fold', '--max-tokens', '150', '--offset', '0'], LOG)).toMatchObject({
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
  expect(printed(['compare', '--json', '--fold', folder])).toMatchObject({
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

import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { countTokens } from 'toonsmith/tokens'
import { pack } from 'toonsmith/tools'
import { describe, expect, it } from 'vitest'
import { failureOf, folderWith, records, toonsmith } from './support/command.js'

const ROWS = JSON.stringify(records(80), null, 2)
const { text: packed, payload } = pack(ROWS)
const [TODAY, DENSE, OF_LEGEND] = [ROWS, payload, packed.replace(payload, '')].map((text) => countTokens(text))
const lines = (entries) => entries.map((entry) => `${JSON.stringify(entry)}\n`).join('')
const surveyOf = (input, ...flags) =>
  JSON.parse(toonsmith(['compare', '--conversations', '--json', ...flags], input).stdout)

const anthropic = (id, name, input, content, more) => [
  { role: 'assistant', content: [{ type: 'tool_use', id, name, input }] },
  { role: 'user', content: [{ type: 'tool_result', tool_use_id: id, content, ...more }] },
]
const openai = (id, name, args, content) => [
  {
    role: 'assistant',
    content: null,
    tool_calls: [{ id, type: 'function', function: { name, arguments: JSON.stringify(args) } }],
  },
  { role: 'tool', tool_call_id: id, content },
]
const events = (messages, more) =>
  messages.map((message) => ({ type: message.role, message, session_id: 's', ...more }))
const codex = (name, args, output) =>
  [
    { type: 'function_call', call_id: 'a', name, arguments: JSON.stringify(args) },
    { type: 'function_call_output', call_id: 'a', output },
  ].map((payload) => ({ type: 'response_item', payload }))
const chat = openai('a', 'list_issues', {}, ROWS)

describe.each(
  Object.entries({
    "Claude Code's events, which repeat a result": lines(
      events(anthropic('a', 'mcp__t__list', {}, [{ type: 'text', text: ROWS }]), { tool_use_result: ROWS }),
    ),
    "Claude Code's transcript": lines([
      { type: 'summary' },
      ...events(anthropic('a', 'Bash', { command: 'gh api x' }, ROWS), { toolUseResult: { stdout: ROWS } }),
    ]),
    "Anthropic's messages, indented": JSON.stringify(
      { model: 'm', messages: anthropic('a', 'list', {}, ROWS) },
      null,
      2,
    ),
    "OpenAI's messages in a list": JSON.stringify(chat),
    "OpenAI's messages as lines": lines(chat),
    'a list of runs': JSON.stringify([{ task: 1, traj: chat }], null, 1),
    'a logged request': lines([{ time: 1, request: { body: { messages: chat } } }]),
    "pi's events": lines([
      {
        type: 'message',
        message: {
          role: 'assistant',
          content: [{ type: 'toolCall', id: 'a', name: 'bash', arguments: { command: 'gh api x' } }],
        },
      },
      {
        type: 'message',
        message: { role: 'toolResult', toolCallId: 'a', toolName: 'bash', content: [{ type: 'text', text: ROWS }] },
      },
    ]),
    "Codex's rollout": lines([{ type: 'session_meta', payload: {} }, ...codex('tracker__list', {}, ROWS)]),
  }),
)('%s', (_, input) => {
  it('has one result, which is dense with its legend', () => {
    expect(surveyOf(input).total).toMatchObject({
      conversations: 1,
      results: 1,
      today: TODAY,
      after: DENSE + OF_LEGEND,
      legends: OF_LEGEND,
    })
  })
})

it.each([
  `Exit code: 0\nWall time: 0.1 seconds\nOutput:\n${ROWS}`,
  JSON.stringify({ output: ROWS, metadata: { exit_code: 0 } }),
])("looks inside Codex's wrapping of a command's output (%#)", (output) => {
  const shell = (command) => surveyOf(lines(codex('shell', { command: ['bash', '-lc', command] }, output)))
  expect(shell('gh api x').kinds.data.today).toBe(countTokens(output))
  expect(shell('cat a.json').kinds.file).toEqual({ results: 1, today: countTokens(output), after: countTokens(output) })
})

it('counts the legend of each result', () => {
  const call = (id) => anthropic(id, 'mcp__t__list', {}, ROWS)
  const main = events([...call('a'), ...call('b')])
  expect(surveyOf(lines(main)).total.legends).toBe(2 * OF_LEGEND)
  expect(surveyOf(lines([...main, ...events(call('c'), { parent_tool_use_id: 'b' })])).total.legends).toBe(
    3 * OF_LEGEND,
  )
})

it("leaves the agent's own tools, files and failed commands as they are, and says that it is not worth it", () => {
  const messages = [
    ...anthropic('a', 'Read', { file_path: 'a' }, ROWS),
    ...anthropic('b', 'Bash', { command: 'cat a' }, ROWS),
    ...anthropic('c', 'Bash', { command: 'make' }, ROWS, { is_error: true }),
    ...anthropic('d', 'WebFetch', {}, ROWS),
  ]
  expect(surveyOf(lines(events(messages)))).toMatchObject({
    total: { today: 4 * TODAY, after: 4 * TODAY },
    kinds: { file: { results: 2 } },
    isWorthIt: false,
    recommendation: expect.stringContaining('not worth it'),
    remedies: [],
  })
})

it('pairs a result with the latest call of its id', () => {
  const { tools } = surveyOf(lines([...openai('a', 'read_file', { path: 'a' }, ROWS), ...chat]))
  expect(Object.fromEntries(tools.map(({ tool, after }) => [tool, after]))).toEqual({
    read_file: TODAY,
    list_issues: DENSE + OF_LEGEND,
  })
})

it('counts images apart', () => {
  const content = [
    { type: 'image', source: { data: 'QUJD'.repeat(999) } },
    { type: 'text', text: 'Done.' },
  ]
  expect(surveyOf(lines(anthropic('a', 'screenshot', {}, content))).total).toMatchObject({
    images: 1,
    today: countTokens('Done.'),
  })
})

it('skips and reports a broken line, even one cut in a character, and gives a file of no known shape a row', () => {
  const cut = Buffer.from('{"role":"tool","content":"語').subarray(0, -1)
  const cwd = folderWith({ 'a.jsonl': Buffer.concat([Buffer.from(`{"role\n${lines(chat)}`), cut]), 'b.json': ROWS })
  const { total, files } = JSON.parse(toonsmith(['compare', '--conversations', '--json', '.'], '', { cwd }).stdout)
  expect(total).toMatchObject({ files: 1, results: 1, brokenLines: 2 })
  expect(files).toMatchObject([
    { brokenAt: [1, 4] },
    { error: { message: expect.stringMatching(/Claude Code.*pi.*Codex.*OpenAI/) } },
  ])
  expect(toonsmith(['compare', '--conversations', '.'], '', { cwd }).stdout).toMatch(
    /a\.jsonl +2 broken lines skipped, at line 1, 4\nb\.json +not read/,
  )
})

it('fails if there is no result to count', () => {
  expect(failureOf(['compare', '--conversations'], ROWS)).toMatchObject({ exit: 1, code: 'UNKNOWN_FORMAT' })
  expect(failureOf(['compare', '--max-tokens', '500'], ROWS)).toMatchObject({ exit: 2, code: 'BAD_USAGE' })
})

it('shows first pages apart from the lossless figure, and calls them a cut', () => {
  const { total, cut } = surveyOf(lines(chat), '--max-tokens', '150')
  expect(total).toEqual(surveyOf(lines(chat)).total)
  expect(cut.results).toBe(1)
  expect(cut.firstPages).toBeLessThanOrEqual(150)
  expect(toonsmith(['compare', '--conversations', '--max-tokens', '150'], lines(chat)).stdout).toContain(
    'A cut, not a lossless saving',
  )
})

it('opens with the total, the advice and the line to paste', () => {
  const { stdout } = toonsmith(['compare', '--conversations'], lines(events(anthropic('a', 'mcp__t__list', {}, ROWS))))
  expect(stdout).toMatch(
    /^The estimated bill could be \d+% lower. Of tool results, [\d,]+ tokens today could be \d+: \d+% fewer\nWorth it.*\n.*\n {2}toonsmith proxy -- /,
  )
  expect(stdout).toMatch(/Costliest fields.*\n.*\nmcp__t__list: \$\.state/)
})

it.each(['html', 'md'])('quotes no result in a %s report unless asked, and then as text', (kind) => {
  const input = lines(openai('a', '<img src=x>', { token: 'hunter2' }, '<script>alert("secret")</script>\n```\n'))
  const path = join(folderWith(), `r.${kind}`)
  const reportWith = (...flags) =>
    toonsmith(['compare', '--conversations', '--json', '--report', path, '--force', ...flags], input).stdout.length >
      0 && readFileSync(path, 'utf8')
  expect(reportWith() + JSON.stringify(surveyOf(input))).not.toMatch(/secret|hunter2/)
  const quoting = reportWith('--quote')
  expect(quoting).toContain('secret')
  expect(quoting.replace(/^````text\n.*?^````$/ms, '')).not.toMatch(/<img|<script/)
})

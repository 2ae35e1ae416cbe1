import { execFileSync } from 'node:child_process'
import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { decode } from 'toonsmith'
import { countTokens } from 'toonsmith/tokens'
import { unpack } from 'toonsmith/tools'
import { describe, expect, it } from 'vitest'
import { folderWith, inRoot, records, toonsmith } from './support/command.js'

const testLog = (count) =>
  Array.from({ length: count }, (_, at) => `tests/unit/test_orders.py::test_${at} PASSED\n`).join('')
const LOG = testLog(60)
const ROWS = JSON.stringify(records(30), null, 2)

const eventOf = (tool_name, tool_input, tool_response) => ({
  ...{ hook_event_name: 'PostToolUse', session_id: 's', transcript_path: 't', cwd: '.', tool_use_id: 'u' },
  ...{ tool_name, tool_input, tool_response },
})
const bash = (command, stdout, more) =>
  eventOf('Bash', { command }, { stdout, stderr: '', interrupted: false, isImage: false, ...more })
const printed = (event, flags = [], options) =>
  JSON.parse(toonsmith(['hook', ...flags], JSON.stringify(event), options).stdout)
const replaced = (...args) => printed(...args).hookSpecificOutput.updatedToolOutput

it('folds both streams, explains each, and changes nothing else', () => {
  const event = bash('pytest -v', LOG, { stderr: LOG })
  const { hookSpecificOutput, ...rest } = printed(event)
  const { stdout, stderr } = hookSpecificOutput.updatedToolOutput
  expect([rest, hookSpecificOutput]).toEqual([
    {},
    { hookEventName: 'PostToolUse', updatedToolOutput: { ...event.tool_response, stdout, stderr } },
  ])
  expect([stdout, decode(stderr)]).toEqual([stderr, LOG])
  expect(stdout).toMatch(/^# ~folded is text/)
})

it('leaves out a legend that a result cannot pay for', () => {
  expect(decode(replaced(bash('pytest -v', testLog(6))).stdout)).toBe(testLog(6))
})

it("keeps the shape of an MCP tool's output", () => {
  const image = { type: 'image', data: 'AA==', mimeType: 'image/png' }
  const blocks = [{ type: 'text', text: ROWS }, image]
  const [text, list, result] = [ROWS, blocks, { content: blocks }].map((output) =>
    replaced(eventOf('mcp__tracker__list_issues', {}, output), ['--no-legend']),
  )
  expect([unpack(text), text.length < ROWS.length / 2, list, result]).toEqual([
    records(30),
    true,
    [{ type: 'text', text }, image],
    { content: list },
  ])
})

it('saves what a budget cuts, and logs for audit', () => {
  const cwd = folderWith()
  const whole = `${testLog(2000)}FAIL test_tax\n${testLog(2000)}`
  const options = { cwd, env: { ...process.env, XDG_CACHE_HOME: cwd } }
  const { stdout } = replaced(bash('pytest', whole), ['--max-tokens', '400', '--log', 'a.jsonl'], options)
  expect([
    countTokens(stdout) <= 400,
    stdout.includes('FAIL test_tax'),
    readFileSync(/toonsmith pack (\S+)/.exec(stdout)[1], 'utf8'),
  ]).toEqual([true, true, whole])
  toonsmith(['hook', '--log', 'b.jsonl'], JSON.stringify(bash('cat a.json', ROWS)), options)
  const { totals, unsaved } = JSON.parse(toonsmith(['audit', '--json', 'a.jsonl', 'b.jsonl'], '', options).stdout)
  expect([totals.results.after, unsaved]).toMatchObject([countTokens(stdout) + countTokens(ROWS), [{ reason: 'file' }]])
})

it.each([
  ['a file', bash('cd src && cat a.json', ROWS)],
  ['an excerpt', bash('sed -n 1,60p a.log', LOG)],
  ['a diff', bash('git diff', `--- a/a\n+++ b/a\n@@ -0,0 +1,60 @@\n${LOG.replace(/^(?=.)/gm, '+')}`)],
  ['a file from a server', eventOf('mcp__fs__read_file', { path: 'a.json' }, ROWS)],
  ['another tool', eventOf('Read', { file_path: 'a' }, { stdout: LOG, stderr: '' })],
  ['another event', { ...bash('pytest', LOG), hook_event_name: 'PreToolUse' }],
  ['an interrupted command', bash('pytest', LOG, { interrupted: true })],
  ['a preview of stored output', bash('pytest', LOG, { persistedOutputPath: 'a.txt' })],
  ['our own output', bash('npx toonsmith pack a.log --search test', LOG)],
  ['what would gain nothing', bash('echo hi', 'hi\n')],
  ['an unknown shape', eventOf('Bash', { command: 'pytest' }, LOG)],
  ['what is no event', '{"tool_na'],
])('prints nothing for %s', (_, event) => {
  const input = typeof event === 'string' ? event : JSON.stringify(event)
  expect(toonsmith(['hook', '--max-tokens', '100', '--no-save'], input)).toMatchObject({
    status: 0,
    stdout: '',
    stderr: '',
  })
})

it('exits with 0 even on a wrong flag or a log that cannot be written', () => {
  const input = JSON.stringify(bash('echo hi', 'hi'))
  for (const flags of [['--nonsense'], ['--log', folderWith()], ['--error-format', 'json', '--max-tokens', 'x']])
    expect(toonsmith(['hook', ...flags], input)).toMatchObject({ status: 0, stdout: '' })
})

// The package is fetched for its types alone: as a dependency, it would install the agent itself.
it("reads and prints what Claude Code's published types describe", () => {
  const cwd = folderWith()
  const run = (program, ...args) => execFileSync(program, args, { cwd, encoding: 'utf8', stdio: 'pipe' }).trim()
  const tarball = run('npm', 'pack', '--silent', '--prefer-offline', '@anthropic-ai/claude-agent-sdk@0.3.358')
  run('tar', 'xf', tarball, 'package/sdk.d.ts', 'package/sdk-tools.d.ts')
  const event = bash('pytest -v', LOG)
  const output = printed(event)
  const source = `import type { PostToolUseHookInput, SyncHookJSONOutput } from './package/sdk'
    import type { BashOutput } from './package/sdk-tools'
    export const event: PostToolUseHookInput = ${JSON.stringify(event)}
    export const output: SyncHookJSONOutput = ${JSON.stringify(output)}
    export const shell: BashOutput = ${JSON.stringify(output.hookSpecificOutput.updatedToolOutput)}
    export const unusual: (keyof BashOutput)[] = ['backgroundTaskId', 'persistedOutputPath', 'rawOutputPath', 'structuredContent']
    // @ts-expect-error
    export const wrong: SyncHookJSONOutput = { hookSpecificOutput: { hookEventName: 'PostToolUse', updatedOutput: '' } }`
  writeFileSync(join(cwd, 'a.ts'), source)
  expect(
    run(inRoot('node_modules/.bin/tsc'), '--strict', '--noEmit', '--skipLibCheck', '--module', 'preserve', 'a.ts'),
  ).toBe('')
}, 120_000)

it('has a plugin for OpenCode in the docs that does the same', async () => {
  const [, code] = /```javascript\n(.*?)```/s.exec(readFileSync(inRoot('docs/agents.md'), 'utf8'))
  const folder = folderWith({ 'plugin.mjs': code.replace('toonsmith/tools', inRoot('packages/core/dist/tools.js')) })
  const hooks = await (await import(join(folder, 'plugin.mjs'))).Toonsmith()
  const after = async (command) => {
    const result = { output: LOG }
    await hooks['tool.execute.after']({ tool: 'bash', args: { command } }, result)
    return result.output
  }
  expect([await after('pytest'), await after('cat a.log')]).toEqual([replaced(bash('pytest', LOG)).stdout, LOG])
})

describe('on events that Claude Code sent', () => {
  const EVENTS = readFileSync(inRoot('packages/cli/test/support/claude-code-events.jsonl'), 'utf8')
    .trim()
    .split('\n')
    .map(JSON.parse)
  const ofKind = (kind) => EVENTS.find((event) => event.hook_event_name === kind)
  const ofCommand = (command, agent) =>
    EVENTS.find((event) => event.tool_input?.command === command && event.agent_id === agent)
  const _withNewCache = () => ({ env: { ...process.env, XDG_CACHE_HOME: folderWith() } })
  const answerTo = (event, flags, options) => toonsmith(['hook', ...flags], JSON.stringify(event), options).stdout

  it('gives every agent the same text, whatever came before', () => {
    const [start, helperStart] = ['SessionStart', 'SubagentStart'].map(ofKind)
    const [main, helper] = [undefined, helperStart.agent_id].map((agent) => ofCommand('node rows.js', agent))
    const { stdout } = replaced(main)
    expect(stdout).toMatch(/^# ~dense is JSON.*\n~dense\n/)
    expect(printed(start).hookSpecificOutput.additionalContext).toContain('TOONSMITH_RAW')
    expect([replaced(main).stdout, replaced(helper).stdout]).toEqual([stdout, stdout])
  })

  it('reads output that was moved to a file, and points at that file', () => {
    const event = ofCommand('node tests.js 1500')
    const path = join(folderWith({ 'a.txt': `${testLog(4000)}FATAL: the disk is full\n${testLog(4000)}` }), 'a.txt')
    const output = replaced({ ...event, tool_response: { ...event.tool_response, persistedOutputPath: path } })
    expect(output.stdout).toContain('FATAL: the disk is full')
    expect(output.stdout).toContain(`toonsmith pack ${path} `)
    expect(Object.keys(output).filter((key) => key.startsWith('persisted'))).toEqual([])
  })

  it.each(['', 'a start\n'])('leaves output alone whose file holds only %j of it', (held) => {
    const event = ofCommand('node tests.js 1500')
    const persisted = { persistedOutputPath: join(folderWith({ 'a.txt': held }), 'a.txt'), persistedOutputSize: 90_000 }
    expect(answerTo({ ...event, tool_response: { ...event.tool_response, ...persisted } }, [])).toBe('')
  })

  it('leaves alone the notice of an MCP result that Claude Code has moved', () => {
    const event = EVENTS.find(({ tool_name: tool }) => tool?.startsWith('mcp__'))
    const notice = `Error: result (120,000 characters) exceeds maximum allowed tokens. Output has been saved to /a.txt.\n${LOG}`
    expect(answerTo({ ...event, tool_response: notice }, [])).toBe('')
  })

  it('treats PowerShell as it treats Bash', () => {
    const event = { ...ofCommand('node rows.js'), tool_name: 'PowerShell' }
    expect(replaced(event).stdout).toContain('~dense')
    expect(answerTo({ ...event, tool_input: { command: 'Get-Content .\\rows.json' } }, [])).toBe('')
  })

  it("opens no path that an MCP tool's result names", () => {
    const path = join(folderWith({ 'a.txt': `a secret\n${LOG}` }), 'a.txt')
    const event = EVENTS.find(({ tool_name: tool }) => tool?.startsWith('mcp__'))
    for (const response of [`Output has been saved to ${path}`, { persistedOutputPath: path, stdout: '', stderr: '' }])
      expect(answerTo({ ...event, tool_response: response }, [])).toBe('')
  })

  it('takes an object that wraps one string for that string, and keeps a key that may mean something', () => {
    const event = EVENTS.find(({ tool_name: tool }) => tool?.startsWith('mcp__'))
    expect(unpack(replaced(event, ['--no-legend']))).toHaveLength(30)
    expect(replaced({ ...event, tool_response: '{"error": "one\\ntwo"}' })).toBe('error:\none\ntwo')
  })

  it('leaves alone a file, a command that asks for it, and text under --no-fold', () => {
    expect(answerTo(ofCommand('cat parts.json'), [])).toBe('')
    expect(answerTo(ofCommand('TOONSMITH_RAW=1 node rows.js'), ['--max-tokens', '100'])).toBe('')
    expect(answerTo(ofCommand('node tests.js 100'), ['--no-fold'])).toBe('')
    expect(replaced(ofCommand('node tests.js 100')).stdout).toMatch(/PASSED\n[^~]*all passed\n~end\n?$/)
  })
})

// What a model is sent by the real agents. run.js starts this, with the folder of their commands.
import assert from 'node:assert/strict'
import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { countTokens } from 'toonsmith/tokens'
import { startMock } from './mock-model.js'
import { documented, inRoot, ROWS, RUN, workplace } from './workplace.js'

const [agents, flag] = process.argv.slice(2)
const TRACKER = [process.execPath, inRoot('test/agents/tracker.js')]
const PEOPLE = [process.execPath, inRoot('test/agents/people.js')]
const timesIn = (request, text) => request.split(JSON.stringify(text).slice(1, -1)).length - 1
/** The command that a notice offers, with a text to search for. */
const questionIn = (result, text) => /toonsmith pack .* --search /.exec(result)?.[0].concat(text) ?? 'false'

function assertDigest(result) {
  assert.match(result, /AssertionError: expected 4512 but got 4215/)
  assert.match(result, /lines \d+-\d+ cut/)
  assert.match(result, /toonsmith: exit status 1/)
  assert.ok(result.length < 10_000, `${result.length} characters`)
}

function runClaude({ run }, mock, mcpServers) {
  const tools = ['Bash', 'Agent', ...Object.keys(mcpServers).map((name) => `mcp__${name}`)]
  const flags = [
    '--mcp-config',
    JSON.stringify({ mcpServers }),
    '--permission-mode',
    'default',
    '--allowedTools',
    ...tools,
  ]
  return run(join(agents, 'claude'), ['-p', 'Main task', ...flags], {
    ...{ ANTHROPIC_BASE_URL: mock.url, ANTHROPIC_API_KEY: 'made-up' },
    ...{ CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1', DISABLE_TELEMETRY: '1' },
  })
}

test('Claude Code', async (t) => {
  const bash = (command) => ({ name: 'Bash', input: { command } })
  const mock = await startMock({
    'Main task': {
      data: () => bash('node rows.js'),
      text: () => bash('node tests.js 100'),
      file: () => bash('cat parts.json'),
      raw: () => bash('TOONSMITH_RAW=1 node rows.js'),
      moved: () => bash('node tests.js 1500'),
      answer: ({ moved }) => bash(questionIn(moved, 'certificate')),
      failing: () => bash(`${RUN} node tests.js 5000 fail`),
      wrapped: () => ({ name: 'mcp__tracker__latest_issues', input: {} }),
      helper: () => ({
        name: 'Agent',
        input: {
          description: 'Helper',
          prompt: 'Side task',
          subagent_type: 'general-purpose',
          run_in_background: false,
        },
      }),
    },
    'Side task': { data: () => bash('node rows.js') },
  })
  const place = workplace({ 'project/.claude/settings.json': documented('json') })
  await runClaude(place, mock, { tracker: { command: TRACKER[0], args: TRACKER.slice(1) } })
  const { results } = mock.seen['Main task']
  if (flag === '--record') record(place.root)

  await t.test('is sent data as a table', () => assert.match(results.data, /^~dense\n\[20\]\{id,name,state=open\}:/m))
  await t.test('is sent text folded, with no word on its last line end', () => {
    assert.match(results.text, /^~folded\n/m)
    assert.doesNotMatch(results.text, /~noeol/)
  })
  await t.test('is sent a file verbatim', () => assert.ok(results.file.startsWith(ROWS), results.file))
  await t.test('is sent exact output when it asks', () => assert.ok(results.raw.startsWith(ROWS), results.raw))
  await t.test('is sent a digest of output that it had moved', () =>
    assert.match(results.moved, /cut\]\n.*certificate expires/s),
  )
  await t.test('has a question answered', () => assert.match(results.answer, /\b751\D+WARNING: the certificate/))
  await t.test('is sent a digest of a long failing run', () => assertDigest(results.failing))
  await t.test('is sent wrapped JSON as a table', () => assert.match(results.wrapped, /^~dense\n\[30\]/m))
  await t.test('sends a sub-agent the same text', () => {
    assert.equal(mock.seen['Side task'].results.data.split('~end\n')[0], results.data.split('~end\n')[0])
  })
})

test('Claude Code, on a wrapped server and without the hook', async (t) => {
  const tool = (name, input = {}) => ({ name: `mcp__people__${name}`, input })
  const mock = await startMock({
    'Main task': {
      list: () => tool('list_users'),
      answer: ({ list }) => tool('toonsmith_more', { id: /id="(\w+)"/.exec(list)?.[1], search: 'user 1234' }),
      prose: () => tool('long_prose'),
    },
  })
  await runClaude(workplace({}), mock, { people: { command: PEOPLE[0], args: PEOPLE.slice(1) } })
  const { results, request } = mock.seen['Main task']

  await t.test('is sent a short result of a tool with outputSchema', () => {
    assert.match(results.list, /of 2,000 users/)
    assert.ok(countTokens(results.list) <= 1000, results.list)
  })
  await t.test('is sent no omitted field', () => assert.doesNotMatch(request, /hunter2/))
  await t.test('has a question answered', () => assert.match(results.answer, /user 1234/))
  await t.test('is sent all that the budget kept of long prose', () => assert.match(results.prose, /THE END/))
})

test('Codex', async (t) => {
  const shell = (cmd) => ({ name: 'exec_command', input: { cmd, yield_time_ms: 30_000 } })
  const tool = (name, input) => ({ namespace: 'mcp__memory', name, input })
  const mock = await startMock({
    'Main task': {
      data: () => shell(`${RUN} node rows.js`),
      file: () => shell(`${RUN} cat parts.json`),
      failing: () => shell(`${RUN} node tests.js 5000 fail`),
      list: () => tool('list_issues', {}),
      answer: ({ list }) =>
        tool('toonsmith_more', {
          id: /id=\\?"([^"\\]+)/.exec(list)?.[1],
          jq: 'map(select(.state == "closed")) | length',
        }),
    },
  })
  const config = [
    'model = "mock"\nmodel_provider = "mock"\ncheck_for_update_on_startup = false',
    `[model_providers.mock]\nname = "mock"\nbase_url = "${mock.url}/v1"\nwire_api = "responses"\nenv_key = "MOCK_KEY"`,
    '[analytics]\nenabled = false',
    documented('toml').replace(/"npx".*"/, TRACKER.map((word) => JSON.stringify(word)).join(', ')),
  ]
  const { run } = workplace({ 'home/.codex/config.toml': config.join('\n'), 'project/AGENTS.md': documented('text') })
  await run(join(agents, 'codex'), ['exec', '--skip-git-repo-check', '-s', 'workspace-write', 'Main task'], {
    MOCK_KEY: 'made-up',
  })
  const { results, request } = mock.seen['Main task']

  await t.test('reads the lines for run', () => assert.equal(timesIn(request, documented('text').trim()), 1))
  await t.test('is sent data as a table', () => assert.match(results.data, /^~dense\n\[20\]\{id,name,state=open\}:/m))
  await t.test('is sent a file verbatim', () => assert.ok(results.file.includes(ROWS), results.file))
  await t.test('is sent a digest of a long failing run', () => assertDigest(results.failing))
  await t.test("is sent a server's long list cut", () => assert.match(results.list, /of 400 .*toonsmith_more/s))
  await t.test('has a question answered', () => assert.match(results.answer, /\b45\b/))
})

/** Saves the events for packages/cli/test/hook.test.js, without this machine's paths or the moved output's start. */
function record(root) {
  const lines = readFileSync(join(root, 'events.jsonl'), 'utf8').split('\n').filter(Boolean)
  const events = lines.map((line) =>
    JSON.parse(line.replaceAll(root, '/scratch').replaceAll(root.replaceAll('/', '-'), '-scratch')),
  )
  for (const { tool_response: response } of events)
    if (response?.persistedOutputPath) response.stdout = response.stdout.slice(0, 200)
  writeFileSync(
    inRoot('packages/cli/test/support/claude-code-events.jsonl'),
    events.map((event) => `${JSON.stringify(event)}\n`).join(''),
  )
}

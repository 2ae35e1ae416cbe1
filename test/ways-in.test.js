// Sends the same outputs through every real entry point. They may differ only as the table of policies says.
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { encode } from 'toonsmith'
import { POLICIES } from 'toonsmith/present'
import { describe, expect, it } from 'vitest'
import { COMMAND, connect, folderWith, inRoot, records, toonsmith } from '../packages/cli/test/support/command.js'
import { countTokens } from '../packages/core/dist/tokens.js'
import { pack, packCommandOutput, packText, toModelOutput, wrapTool } from '../packages/core/dist/tools.js'

const rows = records(40)
const log = rows.map(({ id }) => `2026-12-01 08:00:${10 + id} INFO worker wrote /var/data/part-${id}.db\n`).join('')
const yaml = `items:\n${rows.map(({ id, state }) => `  - id: ${id}\n    state: ${state}\n    zone: north\n`).join('')}`

/** Each output, and the cell of `reads` from which on it is taken for data. */
const OUTPUTS = {
  'indented JSON': [`${JSON.stringify(rows, null, 2)}\n`, 'json'],
  'a real report': [readFileSync(inRoot('bench/corpus/gcc-diagnostics.json'), 'utf8'), 'json'],
  'JSON lines': [rows.map((row) => `${JSON.stringify(row)}\n`).join(''), 'any'],
  YAML: [yaml, 'any'],
  'a table that is cheapest as it is': ['id,city\n1,Oslo\n22,Lima\n303,Pune\n', 'any'],
  'a log': [log],
  'a coloured log': [log.replaceAll('INFO', '\x1b[32mINFO\x1b[m')],
  'a log with JSON in it': [`${log}${JSON.stringify(rows, null, 2)}\n`],
  'a line with a carriage return': ['Ada is 36\r years old\n'],
  'a diff': [`--- a\n+++ b\n@@ -0,0 +1,40 @@\n${log.replace(/^2/gm, '+2')}`],
  prose: ['Nothing to do.\n'],
}

const MOCK = inRoot('packages/cli/test/support/mock-server.js')
const asResult = (text) => ({ content: [{ type: 'text', text }] })
const flag = (fold) => (fold ? ['--fold'] : [])

function throughHook(event, unchanged) {
  const { stdout } = toonsmith(['hook', '--no-legend'], JSON.stringify({ hook_event_name: 'PostToolUse', ...event }))
  return stdout === '' ? unchanged : JSON.parse(stdout).hookSpecificOutput.updatedToolOutput
}

/** Each way in: its row of the table, and what a model reads for a text. */
const WAYS = {
  '--to auto': ['auto', (text, fold) => toonsmith(['--to', 'auto', ...flag(fold)], text).stdout],
  pack: ['packCommand', (text, fold) => toonsmith(['pack', ...flag(fold)], text).stdout],
  run: [
    'run',
    (text, fold) => {
      const program = [process.execPath, '-e', 'process.stdout.write(process.env.TEXT)']
      return toonsmith(['run', ...flag(fold), '--', ...program], '', { env: { ...process.env, TEXT: text } }).stdout
    },
  ],
  proxy: [
    'proxy',
    async (text, fold) => {
      const client = await connect([COMMAND, 'proxy', '--no-legend', ...flag(fold), '--', process.execPath, MOCK])
      return (await client.callTool({ name: 'reply', arguments: { result: asResult(text) } })).content[0].text
    },
  ],
  'hook, for a shell': [
    'hook',
    (stdout) => {
      const streams = { stdout, stderr: '' }
      return throughHook({ tool_name: 'Bash', tool_input: { command: 'make' }, tool_response: streams }, streams).stdout
    },
  ],
  'hook, for a server': [
    'hook',
    (text) => throughHook({ tool_name: 'mcp__shop__query', tool_input: {}, tool_response: text }, text),
  ],
  packCommandOutput: ['hook', (text) => packCommandOutput('make', text, { legend: false })],
  wrapTool: ['library', async (text, fold) => (await wrapTool(() => text, { fold })()).content[0].text],
  'toModelOutput, for a string': ['library', (output, fold) => toModelOutput({ fold })({ output }).value],
  'toModelOutput, for a result': [
    'mcpResult',
    (text, fold) => toModelOutput({ fold })({ output: asResult(text) }).value,
  ],
}

const ended = (text) => text.replace(/\n?$/, '\n')

describe.each(Object.entries(OUTPUTS))('%s', (_, [text, dataFrom]) => {
  const [plain, folded] = [false, true].map((fold) => ended(WAYS['--to auto'][1](text, fold)))

  it.each(Object.entries(WAYS))('comes out of %s as the table says', async (_, [row, show]) => {
    const { reads, fold: alwaysFolds } = POLICIES[row]
    const isRead = reads === 'any' || reads === dataFrom
    expect(ended(await show(text, true))).toBe(folded)
    if (!alwaysFolds) expect(ended(await show(text, false))).toBe(isRead ? plain : ended(text))
  })

  it('is counted alike by compare and by --stats', () => {
    const [{ today, after, notation, best }] = JSON.parse(toonsmith(['compare', '--json'], text).stdout).files
    const { stderr } = toonsmith(['--to', 'auto', '--fold', '--stats'], text)
    expect([today, after]).toEqual([text, folded].map((each) => countTokens(each.replace(/\n$/, ''))))
    expect(stderr.replaceAll(',', '')).toMatch(new RegExp(`input ${today}\\b.* ${notation} ${after} `))
    expect(stderr).not.toContain('--to auto')
    if (dataFrom) expect(best).toBe({ unchanged: 'input', json: 'json-compact' }[notation] ?? notation)
  })
})

it('writes a value as it writes the text of that value', async () => {
  const printed = toonsmith(['--to', 'auto'], JSON.stringify(rows)).stdout
  expect(ended(pack(rows).text)).toBe(printed)
  expect(ended((await wrapTool(() => rows)()).content[0].text)).toBe(printed)
  expect(ended(toModelOutput()({ output: rows }).value)).toBe(printed)
  expect(ended(pack(JSON.stringify(rows), { fold: true }).text)).toBe(printed)
})

it('takes nothing for data in packText', () => {
  expect(packText(yaml, { fold: true }).notation).toBe('text')
})

it("leaves a file's contents alone wherever the call is known", async () => {
  const [text] = OUTPUTS['indented JSON']
  const input = { path: 'package.json' }
  const cwd = folderWith({ 'a.json': text })
  const client = await connect([COMMAND, 'proxy', '--fold', '--', process.execPath, MOCK])
  expect(await client.callTool({ name: 'reply', arguments: { ...input, result: asResult(text) } })).toEqual(
    asResult(text),
  )
  expect(toModelOutput()({ toolCallId: '1', input, output: asResult(text) }).value).toBe(text)
  expect(await wrapTool(() => text, { fold: true })(input)).toEqual(asResult(text))
  expect(toonsmith(['run', '--fold', '--', 'cat', 'a.json'], '', { cwd }).stdout).toBe(text)
  expect(packCommandOutput('cat a.json', text)).toBe(text)
})

it('gives the same statistics for a list that is too long to hold', () => {
  const path = join(
    folderWith({
      'long.jsonl': records(70_000)
        .map((row) => `${JSON.stringify(row)}\n`)
        .join(''),
    }),
    'long.jsonl',
  )
  const { stdout, stderr } = toonsmith([path, '--to', 'auto', '--stats'])
  const [input, output] = [readFileSync(path, 'utf8'), stdout].map((text) => countTokens(text.trimEnd()))
  expect(readFileSync(path).length).toBeGreaterThan(4 * 2 ** 20)
  expect(stderr.replaceAll(',', '')).toMatch(new RegExp(`input ${input} .* dense ${output} `))
})

it('shows the table of policies in the manual', () => {
  const manual = readFileSync(inRoot('docs/ways-in.md'), 'utf8')
  const yesOrNo = (flag) => (flag ? 'yes' : 'no')
  const shown = (policy, cell) =>
    policy.withFold?.[cell] ? `${policy[cell]}; with fold, ${policy.withFold[cell]}` : policy[cell]
  const cellsOf = (policy) => [
    shown(policy, 'reads'),
    yesOrNo(policy.fold),
    policy.notations.length > 1 ? 'all' : policy.notations[0],
    yesOrNo(policy.mayKeepInput),
    shown(policy, 'cut'),
    yesOrNo(policy.cutsVerbatim),
    policy.legend,
    policy.saysEmpty,
    yesOrNo(policy.framesText),
    policy.writes,
  ]
  const table = [...manual.matchAll(/^\| .*<!-- (\w+) --> \| (.*) \|$/gm)].map(([, row, cells]) => [
    row,
    cells.split(' | '),
  ])
  expect(Object.fromEntries(table)).toEqual(
    Object.fromEntries(Object.entries(POLICIES).map(([row, policy]) => [row, cellsOf(policy)])),
  )
})

describe('for a small reader', () => {
  const json = JSON.stringify(rows, null, 2)
  const [flags, options] = [['--fold', '--reader', 'small'], { fold: true, reader: 'small' }]
  const SMALL = {
    '--to auto': (text) => toonsmith(['--to', 'auto', ...flags], text).stdout,
    pack: (text) => toonsmith(['pack', ...flags], text).stdout,
    run: (text) => toonsmith(['run', ...flags, '--', 'printenv', 'T'], '', { env: { ...process.env, T: text } }).stdout,
    async proxy(text) {
      const client = await connect([COMMAND, 'proxy', ...flags, '--', process.execPath, MOCK])
      return (await client.callTool({ name: 'reply', arguments: { result: asResult(text) } })).content[0].text
    },
    hook(text) {
      const event = { hook_event_name: 'PostToolUse', tool_name: 'mcp__a__b', tool_input: {}, tool_response: text }
      const { stdout } = toonsmith(['hook', '--reader', 'small'], JSON.stringify(event))
      return stdout === '' ? text : JSON.parse(stdout).hookSpecificOutput.updatedToolOutput
    },
    packCommandOutput: (text) => packCommandOutput('make', text, { reader: 'small' }),
    wrapTool: async (text) => (await wrapTool(() => text, options)()).content[0].text,
    toModelOutput: (output) => toModelOutput(options)({ output }).value,
  }

  it.each(Object.keys(SMALL))('%s writes TOON, and folds no line', async (way) => {
    expect((await SMALL[way](json)).trimEnd()).toBe(encode(rows))
    expect((await SMALL[way](log)).trimEnd()).toBe(log.trimEnd())
    expect((await SMALL[way](`${log}${json}`)).trimEnd()).toBe(`${log}${JSON.stringify(rows)}`)
  })

  it('writes no dense on a page, in an overview or for a long list', () => {
    for (const keep of ['start', 'overview'])
      expect(pack(records(400), { ...options, keep, maxTokens: 200 }).notation).toBe('toon')
    const long = records(70_000).map((row) => `${JSON.stringify(row)}\n`)
    expect(SMALL['--to auto'](long.join('')).slice(0, 20)).toMatch(/^\[?\{"id":/)
  })

  it('names the notation to follow a log in', () => {
    expect(toonsmith(['--follow', '--to', 'auto', '--reader', 'small'], '').stderr).toContain('--follow --to toon')
  })
})

// Sends the same outputs through every real entry point. The expectations are written by hand.
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { encode } from 'toonsmith'
import { countTokens } from 'toonsmith/tokens'
import { pack, packCommandOutput, packText, toModelOutput, wrapTool, wrapTools } from 'toonsmith/tools'
import { describe, expect, it } from 'vitest'
import { z } from 'zod'
import { COMMAND, connect, folderWith, inRoot, records, toonsmith } from '../packages/cli/test/support/command.js'
import { serve } from '../packages/core/test/support/server.js'

const MOCK = inRoot('packages/cli/test/support/mock-server.js')
const asResult = (text) => ({ content: [{ type: 'text', text }] })
const textOf = ({ content }) => content.map(({ text }) => text).join('\n')

const flagsFor = ({ maxTokens, fold, reader, offset }) =>
  [
    maxTokens && ['--max-tokens', `${maxTokens}`],
    fold && '--fold',
    reader && ['--reader', reader],
    offset !== undefined && ['--offset', `${offset}`],
  ].flatMap((each) => each || [])

function throughHook(event, { fold, ...options }, unchanged) {
  const args = ['hook', '--no-legend', ...(fold ? [] : ['--no-fold']), ...flagsFor(options)]
  const env = { ...process.env, XDG_CACHE_HOME: folderWith() }
  const { stdout } = toonsmith(args, JSON.stringify({ hook_event_name: 'PostToolUse', ...event }), { env })
  return stdout === '' ? unchanged : JSON.parse(stdout).hookSpecificOutput.updatedToolOutput
}

async function throughTools(output, options) {
  const { get } = wrapTools(
    { get: { inputSchema: z.object({}), execute: () => output } },
    { ...options, legend: false },
  )
  const call = { toolCallId: '1', input: {}, messages: [] }
  return (await get.toModelOutput({ ...call, output: await get.execute({}, call) })).value
}

/** What a model reads for a text, by way in. These keep what they cut. */
const KEEPING = {
  run: (text, options) => {
    const env = { ...process.env, TEXT: text, XDG_CACHE_HOME: folderWith() }
    const program = [process.execPath, '-e', 'process.stdout.write(process.env.TEXT)']
    return toonsmith(['run', '--no-legend', ...flagsFor(options), '--', ...program], '', { env }).stdout
  },
  proxy: async (text, options) => {
    const client = await connect([COMMAND, 'proxy', '--no-legend', ...flagsFor(options), '--', process.execPath, MOCK])
    return textOf(await client.callTool({ name: 'reply', arguments: { result: asResult(text) } }))
  },
  'the hook, for a shell': (stdout, options) => {
    const streams = { stdout, stderr: '' }
    const event = { tool_name: 'Bash', tool_input: { command: 'make' }, tool_response: streams }
    return throughHook(event, options, streams).stdout
  },
  'the hook, for a server': (text, options) =>
    throughHook({ tool_name: 'mcp__shop__query', tool_input: {}, tool_response: text }, options, text),
  wrapServer: async (text, options) =>
    (await serve({ get: asResult(text) }, { ...options, legend: false })).call('get'),
  wrapTools: throughTools,
}

/** These have nowhere to keep it. */
const FORGETTING = {
  'toonsmith pack': (text, options) => toonsmith(['pack', '--no-legend', ...flagsFor(options)], text).stdout,
  pack: (text, options) => pack(text, { ...options, legend: false }).text,
  packCommandOutput: (text, options) => packCommandOutput('make', text, { fold: false, ...options, legend: false }),
  wrapTool: async (text, options) => textOf(await wrapTool(() => text, { ...options, legend: false })()),
  'wrapTool, for a result': async (text, options) =>
    textOf(await wrapTool(() => asResult(text), { ...options, legend: false })()),
  toModelOutput: (output, options) => toModelOutput({ ...options, legend: false })({ output }).value,
  'toModelOutput, for a result': (text, options) =>
    toModelOutput({ ...options, legend: false })({ output: asResult(text) }).value,
}

const MESSAGES = { ...KEEPING, ...FORGETTING }
const WAYS = {
  ...MESSAGES,
  '--to auto': (text, options) => toonsmith(['--to', 'auto', ...flagsFor(options)], text).stdout,
}

const range = (length, line) => Array.from({ length }, (_, at) => line(at + 1))
const linesOf = (length, line) => range(length, line).join('\n')
const ordersUpTo = (length) => range(length, (id) => ({ id, total: id * 3, state: 'paid' }))
const orders = ordersUpTo(12)
const TABLE = `~dense\n[12]{id,total,state=paid}:\n${linesOf(12, (id) => `${id},${id * 3}`)}\n~end`
const LOG = linesOf(12, (id) => `2026-12-01 08:00:00 INFO worker wrote /var/data/${id}.db`)
const FOLDED = `~folded\n~[12] 2026-12-01 08:00:00 INFO worker wrote /var/data/{}\n${linesOf(12, (id) => `${id}.db`)}\n~end`
const DIFF = `--- a\n+++ b\n@@ -0,0 +1,12 @@\n${LOG.replace(/^/gm, '+')}`
const CSV = 'id,city\n1,Oslo\n22,Lima\n303,Pune'

/** An output, the settings, and what every way in gives. */
const WHOLE = {
  'indented JSON': [JSON.stringify(orders, null, 2), {}, TABLE],
  'JSON lines': [orders.map((order) => JSON.stringify(order)).join('\n'), {}, TABLE],
  YAML: [linesOf(12, (id) => `- id: ${id}\n  total: ${id * 3}\n  state: paid`), {}, TABLE],
  "Python's literals": [
    `[${range(12, (id) => `{'id': ${id}, 'total': ${id * 3}, 'state': 'paid'}`).join(', ')}]`,
    {},
    TABLE,
  ],
  'JSON under a line of prose': [`Found 12:\n${JSON.stringify(orders)}`, {}, `Found 12:\n${TABLE}`],
  'a table that is cheapest as it is': [CSV, {}, CSV],
  'a log': [LOG, {}, LOG],
  'a coloured log, with fold': [LOG.replaceAll('INFO', '\x1b[32mINFO\x1b[m'), { fold: true }, FOLDED],
  'a diff, with fold': [DIFF, { fold: true }, DIFF],
  'JSON, for a small reader': [JSON.stringify(orders), { reader: 'small' }, encode(orders)],
  'a log, for a small reader': [LOG, { fold: true, reader: 'small' }, LOG],
}

describe.each(Object.entries(WHOLE))('%s', (_, [text, options, expected]) => {
  it.each(Object.keys(WAYS))('comes out of %s as out of the others', async (way) => {
    expect((await WAYS[way](`${text}\n`, options)).trimEnd()).toBe(expected)
  })

  it.each(['run', 'proxy', 'wrapServer', 'wrapTools', 'pack'])(
    'is the same in %s under a budget that it fits',
    async (way) => {
      expect((await WAYS[way](`${text}\n`, { ...options, maxTokens: 500 })).trimEnd()).toBe(expected)
    },
  )
})

describe('over a budget', () => {
  const options = { maxTokens: 300 }
  const failing = linesOf(400, (id) => (id === 200 ? 'FATAL: the disk is full' : `step ${id} of 400 is done`))
  const many = JSON.stringify(ordersUpTo(400))

  it.each(Object.keys(MESSAGES))('%s gives a digest of text', async (way) => {
    const text = await MESSAGES[way](`${failing}\n`, options)
    expect(text).toMatch(
      /^step 1 of 400 is done\n.*cut\]\n(?:step.*\n)*FATAL: the disk is full\n.*step 400 of 400 is done$/ms,
    )
    expect(countTokens(text)).toBeLessThanOrEqual(300)
  })

  it.each(Object.keys(KEEPING))('%s gives an overview of data, and says where the rest is', async (way) => {
    const text = await KEEPING[way](many, options)
    expect(text).toMatch(/^overview of 400 .*(?:toonsmith_more|toonsmith pack)/s)
    expect(countTokens(text)).toBeLessThanOrEqual(300)
  })

  it('gives a small reader a page of data, and says where the rest is', async () => {
    expect(await KEEPING.wrapServer(many, { ...options, reader: 'small' })).toMatch(
      /^showing 1–\d+ of 400 .*toonsmith_more/s,
    )
  })

  it.each(Object.keys(FORGETTING))('%s gives a page of data', async (way) => {
    const text = await FORGETTING[way](many, options)
    expect(text).toMatch(/^showing 1–\d+ of 400 items.*\n~dense\n\[\d+\]\{id,total,state=paid\}:\n1,3\n2,6\n/)
    expect(countTokens(text)).toBeLessThanOrEqual(300)
  })
})

it('writes a value as it writes the text of that value', async () => {
  for (const way of ['pack', 'wrapTool', 'toModelOutput', 'wrapTools'])
    expect(await WAYS[way](orders, {}), way).toBe(TABLE)
})

it('explains a message where that pays, and a document never', () => {
  const text = JSON.stringify(ordersUpTo(400))
  expect(toonsmith(['pack'], text).stdout).toMatch(/^# ~dense is JSON as tables\./)
  expect(toonsmith(['pack'], JSON.stringify(orders)).stdout).toBe(`${TABLE}\n`)
  expect(toonsmith(['--to', 'auto'], text).stdout).toMatch(/^~dense\n/)
})

it('takes nothing for data in packText', () => {
  const [yaml] = WHOLE.YAML
  expect(packText(yaml).text).toBe(yaml)
})

it("leaves a file's contents alone wherever the call is known", async () => {
  const [text] = WHOLE['indented JSON']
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

describe('a list that is too long to hold', () => {
  const long = records(70_000)
    .map((row) => `${JSON.stringify(row)}\n`)
    .join('')

  it('has the same statistics', () => {
    const path = join(folderWith({ 'long.jsonl': long }), 'long.jsonl')
    const { stdout, stderr } = toonsmith([path, '--to', 'auto', '--stats'])
    const [input, output] = [readFileSync(path, 'utf8'), stdout].map((text) => countTokens(text.trimEnd()))
    expect(readFileSync(path).length).toBeGreaterThan(4 * 2 ** 20)
    expect(stderr.replaceAll(',', '')).toMatch(new RegExp(`input ${input} .* dense ${output} `))
  })

  it('is no dense for a small reader', () => {
    expect(WAYS['--to auto'](long, { reader: 'small' }).slice(0, 20)).toMatch(/^\[?\{"id":/)
  })
})

it.each(['start', 'overview'])('writes no dense for a small reader under keep: %s', (keep) => {
  expect(pack(records(400), { reader: 'small', keep, maxTokens: 200 }).text).not.toContain('~dense')
})

it('names the notation in which a small reader can follow a log', () => {
  expect(toonsmith(['--follow', '--to', 'auto', '--reader', 'small'], '').stderr).toContain('--follow --to toon')
})

import { readdirSync, readFileSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { countTokens } from 'toonsmith/tokens'
import { unpack } from 'toonsmith/tools'
import { describe, expect, it } from 'vitest'
import { failureOf, folderWith, inRoot, isRunning, records, start, toonsmith } from './support/command.js'

const MOCK = ['--', process.execPath, inRoot('packages/cli/test/support/mock-server.js')]
const line = (message) => `${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`
const call = (id, name, args) => line({ id, method: 'tools/call', params: { name, arguments: args } })
const texts = (...all) => ({ content: all.map((text) => ({ type: 'text', text })) })
const ROWS = JSON.stringify(records(12), null, 2)
const payloadOf = ({ content }) => unpack(content[0].text.replace(/^.*?(?=^~dense\n)/ms, '').replace(/\nNext: .*$/, ''))

/** Sends all the lines, and returns the answers. */
function exchange(flags, lines, options) {
  const { stdout, ...rest } = toonsmith(['proxy', '--no-legend', ...flags, ...MOCK], lines.join(''), options)
  return {
    ...rest,
    stdout,
    results: stdout
      .split('\n')
      .filter((each) => each.startsWith('{'))
      .map((each) => JSON.parse(each).result),
  }
}

/** A proxy that is asked one thing at a time. */
function converse(flags, options) {
  const running = start(['proxy', '--no-legend', ...flags, ...MOCK], options)
  const ask = async (request) => {
    running.stdout = ''
    running.child.stdin.write(request)
    await expect.poll(() => running.stdout, { interval: 5, timeout: 30_000 }).toMatch(/\n$/)
    return JSON.parse(running.stdout).result
  }
  return { running, ask }
}

describe('passes through byte for byte', () => {
  it.each([
    [
      'prose, scalars and other blocks',
      line({
        id: 1,
        result: {
          content: [
            ...texts('Done.', '42', '"x"', '{"a":1}{"a":2}').content,
            { type: 'resource', resource: { text: ROWS } },
          ],
        },
      }),
    ],
    ['errors', line({ id: 1, result: { ...texts(ROWS), isError: true } })],
    [
      "the server's request with the same id, an id of another type, and noise",
      `${line({ id: 1, method: 'ping', result: texts(ROWS) })}${line({ id: '1', result: texts(ROWS) })}noise\r\n{ "x" : 1.0 }\n`,
    ],
    ['a request for more input', line({ id: 1, result: { resultType: 'input_required', ...texts(ROWS) } })],
    ['JSON with a repeated key', line({ id: 1, result: texts(`{"a": 1,\n "a": ${ROWS}}`) })],
    ['what is cheapest already', line({ id: 1, result: texts('[1,2]') })],
  ])('%s', (_, raw) => {
    expect(exchange(['--text-only'], [call(1, 'reply', { raw })]).stdout).toBe(raw)
  })
})

describe('results', () => {
  it('keep every digit, inside and outside the text', () => {
    const raw = `{"id":1,"result":{"content":[{"type":"text","text":"[\\n  7205759403792793611\\n]"}],"_meta":{"n":7205759403792793611}}}\n`
    expect(exchange([], [call(1, 'reply', { raw })]).stdout).toBe(raw.replace(/\\n */g, ''))
  })

  it('survive a split character, and a size of 10 MB', () => {
    const large = records(180_000)
    const { results } = exchange(
      [],
      [
        call(1, 'reply', { result: texts(ROWS), split: true }),
        call(2, 'reply', { result: texts(JSON.stringify(large)) }),
      ],
    )
    expect([
      payloadOf(results[0]),
      JSON.stringify(payloadOf(results[1]).map(({ id, state, title }) => ({ id, state, title }))) ===
        JSON.stringify(large),
    ]).toEqual([records(12), true])
  })

  it('of 1,000 calls in flight come in the order of the server', () => {
    const lines = records(1000).map(({ id }) =>
      call(id, 'hold', { until: 1000, result: texts(JSON.stringify({ id }, null, 2)) }),
    )
    expect(exchange([], lines).results.map((result) => payloadOf(result).id)).toEqual(
      records(1000).map(({ id }) => 999 - id),
    )
  })
})

describe('--config', () => {
  const config = {
    tools: {
      secret: { hidden: true },
      search: { description: 'Short.', absorb: { rename: { status: 'state' } } },
      reply: { pack: { maxTokens: 150 } },
    },
  }
  const withConfig = () =>
    converse(['--text-only', '--config', 'c.json'], { cwd: folderWith({ 'c.json': JSON.stringify(config) }) })

  it('shapes every page of the tool list, and mends or refuses calls', async () => {
    const { ask } = withConfig()
    const pages = [
      await ask(line({ id: 1, method: 'tools/list' })),
      await ask(line({ id: 2, method: 'tools/list', params: { cursor: 'two' } })),
    ]
    expect(pages.map(({ tools }) => tools.map(({ name }) => name))).toEqual([['search'], ['reply', 'toonsmith_more']])
    expect([pages[0].tools[0].description, JSON.stringify(pages).includes('outputSchema')]).toEqual(['Short.', false])
    const mended = await ask(call(3, 'search', { status: 'OPEN' }))
    expect([payloadOf(mended), mended.content[1].text]).toEqual([
      { state: 'open' },
      expect.stringContaining('status → state'),
    ])
    expect(await ask(call(4, 'search', { state: 'x' }))).toMatchObject({
      isError: true,
      ...texts(expect.stringContaining('one of "open", "completed"')),
    })
    expect((await ask(call(5, 'secret', {}))).isError).toBe(true)
  })

  it('is refused at the start if it has a mistake', () => {
    const cwd = folderWith({ 'c.json': '{"tools":{"a":{"hiden":true}}}' })
    expect(failureOf(['proxy', '--config', 'c.json', ...MOCK], '', { cwd })).toMatchObject({
      exit: 2,
      hint: expect.stringContaining('The nearest is "hidden"'),
    })
  })
})

describe('the server process', () => {
  it('carries over a crash in mid-call, and standard error', () => {
    expect(exchange([], [call(1, 'crash', {})])).toMatchObject({ status: 7, stderr: 'mock server started\n' })
  })

  it.each([
    ['a signal', (child) => child.kill('SIGTERM'), 137],
    ['the end of input', (child) => child.stdin.end(), 0],
  ])('is not left behind after %s, nor is what it started', async (_, stop, status) => {
    const { ask, running } = converse([])
    const { pids } = await ask(call(1, 'stubborn', {}))
    expect(pids.map(isRunning)).toEqual([true, true])
    stop(running.child)
    expect([await running.ended, pids.map(isRunning)]).toEqual([status, [false, false]])
  })

  it('is not stopped while its reader is slow, or while any request is open', async () => {
    const script =
      "for (let n = 0; n < 9000; n++) console.log('x'.repeat(99)); setTimeout(() => console.log('last'), 8000)"
    const running = start(['proxy', '--', process.execPath, '-e', script])
    running.child.stdout.pause()
    running.child.stdin.end(line({ id: 1, method: 'resources/read' }))
    setTimeout(() => running.child.stdout.resume(), 4500)
    expect([await running.ended, running.stdout.length]).toEqual([0, 900_005])
  })

  it('can be linted across pages, without initialize', () => {
    expect(JSON.parse(toonsmith(['lint', '--json', ...MOCK]).stdout).tools.map(({ name }) => name)).toEqual([
      'search',
      'secret',
      'reply',
    ])
  })
})

describe('logs', () => {
  it('under --observe record the saving, privately, and change nothing', () => {
    const cwd = folderWith()
    const raw = line({ id: 1, result: texts(ROWS) })
    expect(
      exchange(['--observe', '--log', 'log', '--capture', 'saved'], [call(1, 'reply', { raw })], { cwd }).stdout,
    ).toBe(raw)
    const { tool, outcome, tokens } = JSON.parse(readFileSync(join(cwd, 'log'), 'utf8'))
    expect([tool, outcome, tokens.text.before, tokens.text.after < tokens.text.before / 2]).toEqual([
      'reply',
      'ok',
      countTokens(ROWS),
      true,
    ])
    const saved = join('saved', readdirSync(join(cwd, 'saved'))[0])
    expect(['log', saved].map((path) => statSync(join(cwd, path)).mode & 0o777)).toEqual([0o600, 0o600])
    expect(readFileSync(join(cwd, saved), 'utf8')).toBe(ROWS)
  })

  it('mark a capture that is passed on as it is, so that compare promises what the proxy gives', () => {
    const cwd = folderWith()
    const raw = (id) => line({ id, result: texts(ROWS) })
    const calls = [call(1, 'reply', { raw: raw(1) }), call(2, 'reply', { raw: raw(2), file: 'rows.json' })]
    exchange(['--observe', '--no-legend', '--log', 'log', '--capture', 'saved'], calls, { cwd })
    const logged = readFileSync(join(cwd, 'log'), 'utf8')
      .trim()
      .split('\n')
      .map((each) => JSON.parse(each).tokens.text)
    const { total } = JSON.parse(toonsmith(['compare', 'saved', '--json'], '', { cwd }).stdout)
    expect([logged[1].after, total.after]).toEqual([logged[1].before, logged[0].after + logged[1].after])
  })

  it('become evidence, and rules that absorb the failures on replay', () => {
    const cwd = folderWith()
    const searches = [
      { status: 'open' },
      { state: 'open' },
      { state: 'Done' },
      { state: 'completed' },
      { state: 'Done' },
      { state: 'completed' },
      { state: 'nonsense' },
    ].map((args) => ['search', args])
    const calls = [...searches, ['merge', {}], ['reply', { result: texts(ROWS) }]].map(([name, args], at) =>
      call(at + 1, name, args),
    )
    exchange(['--log', 'log'], [line({ id: 0, method: 'tools/list' }), ...calls], { cwd })
    const { tools, failures, proposed } = JSON.parse(toonsmith(['audit', 'log', '--json'], '', { cwd }).stdout)
    expect([tools[0].tool, tools[0].saved > 100]).toEqual(['reply', true])
    expect(failures.filter(({ count }) => count > 0)).toEqual([
      { kind: 'invented argument', count: 1, retries: 1 },
      { kind: 'wrong value', count: 3, retries: 2 },
      { kind: 'missing operation', count: 1, retries: 0 },
    ])
    expect(proposed).toEqual({
      tools: { search: { absorb: { rename: { status: 'state' }, values: { state: { Done: 'completed' } } } } },
    })
    const config = join(folderWith({ 'c.json': JSON.stringify(proposed) }), 'c.json')
    expect(toonsmith(['audit', 'log', '--config', config], '', { cwd }).stdout).toMatch(
      /absorbed 3 of 5 failures; 2 remain\n.*nonsense.*\n.*merge/,
    )
  })

  it('show escaping mistakes, and teach nothing from a wrong id', () => {
    const entry = (args, outcome, error) => JSON.stringify({ tool: 't', arguments: args, outcome, error })
    const log = [
      entry({ ids: '[1]' }, 'error', 'no'),
      entry({ ids: [1] }, 'ok'),
      entry({ user_id: 'bob' }, 'error', 'Invalid user'),
      entry({ user_id: 'ann' }, 'ok'),
    ]
    const { failures, proposed } = JSON.parse(toonsmith(['audit', '--json'], log.join('\n')).stdout)
    expect([failures.find(({ kind }) => kind === 'escaping').count, proposed]).toEqual([1, { tools: {} }])
    expect(failureOf(['audit'], 'not a log\n')).toMatchObject({ exit: 1, code: 'SYNTAX' })
  })
})

it('answers a batch with one list, although it answers a part of that itself', () => {
  const call = (id, name, args) => ({ jsonrpc: '2.0', id, method: 'tools/call', params: { name, arguments: args } })
  const server = `process.stdin.on('data', (line) => console.log(JSON.stringify(JSON.parse(line).map(({ id }) => ({ jsonrpc: '2.0', id, result: { content: [] } })))))`
  const batch = [
    call(1, 'toonsmith_more', { id: 'gone' }),
    call(2, 'reply', {}),
    call(3, 'toonsmith_more', { id: 'gone' }),
  ]
  const { stdout } = toonsmith(
    ['proxy', '--max-tokens', '200', '--', process.execPath, '-e', server],
    `${JSON.stringify(batch)}\n`,
  )
  expect(
    JSON.parse(stdout)
      .map(({ id }) => id)
      .sort(),
  ).toEqual([1, 2, 3])
})

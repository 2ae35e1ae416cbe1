// What users have stored with each release, in the folder of that release's commit. Add to it, and never edit a file.
import { readdirSync, readFileSync } from 'node:fs'
import { decode } from 'toonsmith'
import { describe, expect, it } from 'vitest'
import { inRoot, records, toonsmith } from '../../packages/cli/test/support/command.js'
import { serve } from '../../packages/core/test/support/server.js'

const stored = (path) => inRoot(`test/stored/${path}`)
const read = (path) => readFileSync(stored(path), 'utf8')
const printed = (args) => JSON.parse(toonsmith(args).stdout)
const MOCK = ['--', process.execPath, inRoot('packages/cli/test/support/mock-server.js')]
const reply = (text) => ['tools/call', { name: 'reply', arguments: { result: { content: [{ type: 'text', text }] } } }]

function throughProxy(config, ...requests) {
  const lines = requests.map(([method, params], id) => `${JSON.stringify({ jsonrpc: '2.0', id, method, params })}\n`)
  const { stdout } = toonsmith(['proxy', '--config', stored(config), ...MOCK], lines.join(''))
  const answers = stdout.trim().split('\n').map(JSON.parse)
  return answers.sort((a, b) => a.id - b.id).map(({ result }) => result)
}

it.each(readdirSync(stored(''), { recursive: true }).filter((path) => /documents.*\.(?!json)\w+$/.test(path)))(
  'opens the document %s',
  (path) => {
    expect(decode(read(path))).toEqual(JSON.parse(read(path.replace(/\w+$/, 'json'))))
  },
)

describe('a config', () => {
  it('of 779f5e2 applies', () => {
    const search = ['tools/call', { name: 'search', arguments: { status: 'Done', verbose: true } }]
    const [list, rows, found] = throughProxy(
      '779f5e2/proxy-config.json',
      ['tools/list'],
      reply(JSON.stringify(records(2))),
      search,
    )
    expect(list.tools).toMatchObject([{ name: 'search', description: 'Finds issues.' }])
    expect(rows.content[0].text).toBe(
      '2 rows: 1 closed, 1 new\nzone: UTC\nFrom the archive.\nfields left out: title\n' +
        '[{"id":0,"state":"closed"},{"id":1,"state":"new"}]\nNext: search',
    )
    expect(found.content[0].text).toBe('state: completed')
  })

  it('of d7ae4d4 applies', () => {
    const [list, cut, folded] = throughProxy(
      'd7ae4d4/proxy-config.json',
      ['tools/list', { cursor: 'two' }],
      reply(JSON.stringify(records(200))),
      reply('Waiting for the lock\n'.repeat(20)),
    )
    expect(list.tools.map(({ name }) => name)).toEqual(['reply', 'toonsmith_more', 'toonsmith_describe'])
    expect(cut.content[0].text).toMatch(/toonsmith_more with id="\w+"/)
    expect(folded.content[0].text).toBe('~folded\n~[20] Waiting for the lock\n~end\n')
  })

  it('of 18a8d01 applies', () => {
    const [{ content }] = throughProxy('18a8d01/proxy-config.json', reply(JSON.stringify(records(900))))
    expect(content[0].text).toMatch(/^fields left out: title\nshowing 1–\d+ of 900 /)
  })
})

describe('a log', () => {
  const audit = (...words) =>
    printed(['audit', '--json', ...words.map((word) => (word[0] === '-' ? word : stored(word)))])

  it('of 779f5e2 is audited', () => {
    expect(audit('779f5e2/proxy-log.jsonl', '--config', '779f5e2/proxy-config.json')).toMatchObject({
      tools: [
        { tool: 'reply', calls: 1, failures: 0, text: { before: 74, after: 21 }, saved: 53 },
        { tool: 'search', calls: 2, failures: 1 },
        { tool: 'merge', calls: 1, failures: 1 },
        { tool: 'crash', calls: 1, failures: 1 },
      ],
      failures: expect.arrayContaining([{ kind: 'invented argument', count: 1, retries: 1 }]),
      proposed: { tools: { search: { absorb: { rename: { status: 'state' } } } } },
      replay: { absorbed: 1, remaining: [{ line: 3, tool: 'merge', args: {} }, { line: 5 }] },
    })
  })

  it('of d7ae4d4 is audited', () => {
    expect(audit('d7ae4d4/proxy-log.jsonl', 'd7ae4d4/hook-log.jsonl')).toMatchObject({
      tools: [
        { tool: 'Bash', calls: 1, text: { before: 961, after: 513 }, saved: 448 },
        { tool: 'reply', calls: 3, text: { before: 295, after: 139 }, saved: 156 },
      ],
      totals: { definitions: { before: 123, after: 283 }, results: { before: 1256, after: 652 } },
      unsaved: [
        { reason: 'file', calls: 1, tokens: 86, tools: ['reply'] },
        { reason: 'plain-text', calls: 1, tokens: 2 },
      ],
    })
  })

  it('of 18a8d01 is audited', () => {
    expect(audit('18a8d01/proxy-log.jsonl')).toMatchObject({
      tools: [{ tool: 'reply', calls: 3, text: { before: 667, after: 247 } }],
      unsaved: [
        { reason: 'fold-off', tokens: 100 },
        { reason: 'file', tokens: 54 },
      ],
      advice: expect.arrayContaining(['--fold would have saved 84 more tokens']),
    })
    expect(audit('18a8d01/hook-log.jsonl').tools).toMatchObject([{ tool: 'Bash', calls: 1 }])
  })
})

it.each([
  ['d7ae4d4', 207, 86],
  ['18a8d01', 513, 54],
])('surveys the captures of %s, and leaves a kept one as it is', (release, data, kept) => {
  expect(printed(['compare', '--json', stored(`${release}/captures`)]).files).toMatchObject([
    { kind: 'data', today: data, notation: 'dense' },
    { kind: 'verbatim', today: kept, after: kept, notation: 'unchanged' },
  ])
})

describe('saved output', () => {
  it.each([
    ['d7ae4d4/saved/log.out', ['--search', 'FATAL'], '21:2026-12-01 08:00:30 FATAL worker wrote /var/data/part-20.db'],
    ['d7ae4d4/saved/records.out', ['--jq', 'length'], '200'],
    ['d7ae4d4/saved/records.out', ['--offset', '199'], 'number 199'],
    ['d7ae4d4/saved/packed-with-legend.txt', ['--jq', '.[3].title'], 'number 3'],
    ['18a8d01/saved/page-with-legend.txt', ['--jq', '.[27].id'], 'showing 1–28 of 200 items'],
    ['18a8d01/saved/overview.txt', ['--jq', '.issues[4].id'], '594'],
  ])('%s answers %j', (path, question, answer) => {
    expect(toonsmith(['pack', stored(path), '--max-tokens', '300', ...question]).stdout).toContain(answer)
  })

  it.each([
    ['d7ae4d4/saved/converted-with-legend.txt', records(40)],
    ['d7ae4d4/saved/folded-with-legend.txt', read('d7ae4d4/saved/log.out')],
    ['18a8d01/saved/converted-with-legends.txt', JSON.parse(read('18a8d01/documents/names.json'))],
    ['18a8d01/saved/folded-with-legends.txt', JSON.parse(read('18a8d01/documents/text.json'))],
  ])('%s opens, and its legend draws no warning', (path, value) => {
    const { stdout, stderr } = toonsmith([stored(path), '--to', 'json'])
    expect(JSON.parse(stdout)).toEqual(value)
    expect(stderr).toBe('')
  })
})

describe('an entry of a store', () => {
  const entries = {
    ...JSON.parse(read('18a8d01/store-examples.json')),
    ...JSON.parse(read('18a8d01/store-entries.json')),
  }
  const [, , data, text, folded, answer] = Object.keys(entries).map((key) => key.split(':')[1])
  const store = { get: (key) => entries[key], set() {}, delete() {} }
  const ask = async (question, clientId = 'team-a') => {
    const { call } = await serve({}, { maxTokens: 200, store }, { authInfo: { clientId, token: 'another' } })
    return call('toonsmith_more', question)
  }

  it.each([
    [{ id: 'r1', offset: 1 }, /showing 2–2 of 2.*7205759403792793611/s],
    [{ id: 'r1', search: 'hunter2' }, /^0 of 2/m],
    [{ id: 'r2', lines: '2' }, /^lines 2-2 of 2\ndisk full\n$/],
    [{ id: data, path: 'home' }, /storefront-checkout\/wiki/],
    [{ id: folded, offset: 0 }, /~folded/],
    [{ id: answer, offset: 0 }, /^36 of 42 lines match "file"/],
  ])('answers %j', async (question, expected) => {
    expect(await ask(question)).toMatch(expected)
  })

  it.each([data, text])('without fold gets neither names nor folding (%#)', async (id) => {
    expect(await ask({ id, offset: 0 })).toMatch(/^(?![\s\S]*(?:~let|~folded))[\s\S]*showing 1–/)
  })

  it('answers to no other client', async () => {
    expect(await ask({ id: data }, 'team-b')).toMatch(/^Error: /)
  })
})

import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { unpack } from 'toonsmith/tools'
import { expect, it } from 'vitest'
import { COMMAND, connect, folderWith, inRoot, records, toonsmith } from './support/command.js'

const server = (name) => [process.execPath, inRoot(`node_modules/@modelcontextprotocol/server-${name}/dist/index.js`)]
const textOf = async (client, name, args) =>
  (await client.callTool({ name, arguments: args })).content.map(({ text }) => text).join('\n')

it.each([[[]], [['--text-only', '--max-tokens', '2000']]])(
  'reads, edits and writes an indented .json file verbatim, with %j',
  async (flags) => {
    const original = `${JSON.stringify(records(20), null, 2)}\n`
    const folder = folderWith({ 'data.json': original })
    const path = join(folder, 'data.json')
    const client = await connect([COMMAND, 'proxy', ...flags, '--', ...server('filesystem'), folder])
    await client.listTools()
    const read = await textOf(client, 'read_text_file', { path })
    expect(read).toBe(original)
    const oldText = read.split('\n').slice(6, 9).join('\n')
    await textOf(client, 'edit_file', { path, edits: [{ oldText, newText: oldText.replace('open', 'done') }] })
    await textOf(client, 'write_file', { path, content: await textOf(client, 'read_text_file', { path }) })
    expect(readFileSync(path, 'utf8')).toBe(original.replace('open', 'done'))
  },
)

it('re-encodes a directory tree, and does not repeat its wrapper', async () => {
  const folder = folderWith(Object.fromEntries(records(6).map(({ id }) => [`${id}.txt`, ''])))
  const client = await connect([COMMAND, 'proxy', '--text-only', '--no-legend', '--', ...server('filesystem'), folder])
  const { tools } = await client.listTools()
  const { content, structuredContent } = await client.callTool({ name: 'directory_tree', arguments: { path: folder } })
  expect([tools.some((tool) => tool.outputSchema), structuredContent, content.length]).toEqual([false, undefined, 1])
  expect(unpack(content[0].text)).toEqual(records(6).map(({ id }) => ({ name: `${id}.txt`, type: 'file' })))
})

it('keeps structured content by default', async () => {
  const entities = records(30).map(({ title }) => ({ name: title, entityType: 'issue', observations: [] }))
  const client = await connect([COMMAND, 'proxy', '--', ...server('memory')], {
    MEMORY_FILE_PATH: join(folderWith(), 'memory.jsonl'),
  })
  expect((await client.listTools()).tools.map(({ name }) => name)).not.toContain('toonsmith_more')
  expect(await textOf(client, 'create_entities', { entities })).toContain('~dense')
  const { content, structuredContent } = await client.callTool({ name: 'read_graph', arguments: {} })
  expect([unpack(content[0].text), structuredContent]).toEqual([
    { entities, relations: [] },
    { entities, relations: [] },
  ])
  expect(content[0].text).toMatch(/^~dense/m)
})

it('lints a live server', () => {
  const { status, stdout } = toonsmith(['lint', '--', ...server('memory')])
  expect([status, stdout]).toEqual([1, expect.stringMatching(/delete_entities \[missing-intent\].*\nFAIL\n$/s)])
  expect(
    JSON.parse(toonsmith(['lint', '--json', '--disable', 'missing-intent', '--', ...server('memory')]).stdout).pass,
  ).toBe(true)
})

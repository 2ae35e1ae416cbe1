import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { Client } from '@modelcontextprotocol/client'
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio'
import { unpack } from 'toonsmith/tools'
import { expect, it, onTestFinished } from 'vitest'
import { COMMAND, connect, failureOf, folderWith, inRoot, toonsmith } from './support/command.js'

const SERVER = inRoot('packages/cli/test/support/sdk-server.js')
const textOf = async (client, name, args) =>
  (await client.callTool({ name, arguments: args })).content.map(({ text }) => text).join('\n')

async function connectNewer(args) {
  const client = new Client({ name: 'test', version: '1' }, { versionNegotiation: { mode: 'auto' } })
  await client.connect(new StdioClientTransport({ command: process.execPath, args, stderr: 'ignore' }))
  onTestFinished(() => client.close())
  expect(client.getNegotiatedProtocolVersion()).toBe('2026-07-28')
  return client
}

it.each([
  [1, connect],
  [2, connectNewer],
])('--brief-tools works for a client of SDK %i', async (_, connectTo) => {
  const [original] = (await (await connectTo([SERVER])).listTools()).tools
  const client = await connectTo([COMMAND, 'proxy', '--brief-tools', '--no-legend', '--', process.execPath, SERVER])
  expect(JSON.parse(await textOf(client, 'toonsmith_describe', { tools: ['list_issues'] }))).toEqual(original)
  const { tools } = await client.listTools()
  expect(tools).toMatchObject([{ name: 'list_issues', description: 'Lists issues.' }, { name: 'toonsmith_describe' }])
  expect(unpack(await textOf(client, 'list_issues', { limit: 30 }))).toHaveLength(30)
  expect(await textOf(client, 'list_issues', { limit: 99 })).toMatch(/full definition: .*At most fifty/)
})

it('reaches a remote server through mcp-remote, as the hint for a URL says', async () => {
  const server = spawn(process.execPath, [SERVER, 'http'])
  onTestFinished(() => void server.kill())
  const url = String(await once(server.stdout, 'data')).trim()
  for (const name of ['proxy', 'lint']) expect(failureOf([name, url]).hint).toContain(` -- npx mcp-remote ${url}`)
  const bridge = [inRoot('node_modules/.bin/mcp-remote'), url]
  const client = await connect([COMMAND, 'proxy', '--', ...bridge], { MCP_REMOTE_CONFIG_DIR: folderWith() })
  expect(await textOf(client, 'list_issues', { limit: 30 })).toMatch(/~dense\n\[30\]/)
})

const lintOf = (answer) => {
  const script = `const send = (message) => console.log(JSON.stringify(message)); let held
    require('readline').createInterface({ input: process.stdin }).on('line', (line) => { const { id, method, params, result } = JSON.parse(line); ${answer} })`
  return toonsmith(['lint', '--json', '--timeout', '5', '--', process.execPath, '-e', script])
}

it('lint answers a ping, and follows an empty cursor', () => {
  const { stdout } = lintOf(`
    if (method === 'initialize') send({ id: 'p', method: 'ping' }, held = id)
    if (id === 'p' && result) send({ id: held, result: {} })
    if (method === 'tools/list') send({ id, result: { tools: [{ name: 'page' + params.cursor }], nextCursor: '' } })`)
  expect(JSON.parse(stdout).tools.map(({ name }) => name)).toEqual(['pageundefined', 'page'])
})

it("lint gives the server's own reason for refusing to initialize", () => {
  const { stderr } = lintOf(
    `send({ id, error: { code: -32603, message: method === 'initialize' ? 'API_KEY is not set' : 'not initialized' } })`,
  )
  expect(stderr).toContain('API_KEY is not set')
})

// Two servers and a real Redis, all started here on loopback. Run it with: npm run test:redis
import { execFileSync, spawn, spawnSync } from 'node:child_process'
import { once } from 'node:events'
import { createServer } from 'node:net'
import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client'
import { expect, it, onTestFinished, vi } from 'vitest'
import { inRoot } from '../../packages/cli/test/support/command.js'

const hasRedis = spawnSync('redis-server', ['--version']).status === 0
if (!hasRedis) console.warn('The test of a shared store is left out, because there is no redis-server on the PATH.')

function started(program, args) {
  const child = spawn(program, args, { stdio: ['ignore', 'pipe', 'inherit'] })
  onTestFinished(() => void child.kill('SIGKILL'))
  return child
}

async function freePort() {
  const probe = createServer().listen(0, '127.0.0.1')
  await once(probe, 'listening')
  const { port } = probe.address()
  await once(probe.close(), 'close')
  return `${port}`
}

async function clientOf(url, user, options) {
  const client = new Client({ name: 'test', version: '1' }, options)
  await client.connect(new StreamableHTTPClientTransport(url, { requestInit: { headers: { authorization: user } } }))
  onTestFinished(() => client.close())
  return async (name, args) =>
    (await client.callTool({ name, arguments: args })).content.map(({ text }) => text).join('\n')
}

it.skipIf(!hasRedis)('answers on one stateless server for a result that another cut, and outlives Redis', async () => {
  const port = await freePort()
  const redis = started('redis-server', ['--bind', '127.0.0.1', '--port', port, '--save', ''])
  const ask = (...words) =>
    execFileSync('redis-cli', ['-h', '127.0.0.1', '-p', port, ...words], { encoding: 'utf8', stdio: 'pipe' }).trim()
  await vi.waitFor(() => expect(ask('ping')).toBe('PONG'), { timeout: 20_000 })
  const [one, two] = await Promise.all(
    ['1', '2'].map(async (sdk) => {
      const server = started(process.execPath, [inRoot('test/redis/server.js'), sdk, `redis://127.0.0.1:${port}`])
      return new URL(`${(await once(server.stdout, 'data'))[0]}`)
    }),
  )
  const [onOne, onTwo] = [
    await clientOf(one, 'team-a'),
    await clientOf(two, 'team-a', { versionNegotiation: { mode: 'auto' } }),
  ]

  for (const [cuts, answers] of [
    [onOne, onTwo],
    [onTwo, onOne],
  ]) {
    const [, id] = /id="(\w+)"/.exec(await cuts('orders', { limit: '1000' }))
    expect(await answers('toonsmith_more', { id, jq: 'map(.total) | add' })).toBe('1498500')
    expect(await (await clientOf(two, 'team-b'))('toonsmith_more', { id, offset: 5 })).toContain('no longer kept')
    expect(Number(ask('ttl', ask('keys', `*${id}`)))).toBeGreaterThan(3000)
  }

  redis.kill('SIGSTOP')
  expect(await onOne('orders', { limit: 1000 })).toMatch(/^showing 1–.*cannot be fetched/s)
  redis.kill('SIGKILL')
  await once(redis, 'exit')
  for (const call of [onOne, onTwo, onOne])
    expect(await call('orders', { limit: 1000 })).toMatch(/^showing 1–.*cannot be fetched/s)
})

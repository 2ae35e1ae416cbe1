// Where a wrapped server may run, and what may not be wrapped. run.js starts this.
import assert from 'node:assert/strict'
import { execFileSync, spawn, spawnSync } from 'node:child_process'
import { once } from 'node:events'
import { test } from 'node:test'
import { setTimeout as sleep } from 'node:timers/promises'
import { wrapServer, wrapTools } from 'toonsmith/tools'

const rows = 'Array.from({ length: 500 }, (_, id) => ({ id, name: "user " + id * 7 }))'

test('a Worker runs without jq, and does not offer it', async () => {
  const [{ buildSync }, { Miniflare }] = [await import('esbuild'), await import('miniflare')]
  const contents = `
    import { wrapTools } from 'toonsmith/tools'
    export default { async fetch() {
      const tools = wrapTools([{ name: 'list', inputSchema: { type: 'object' }, execute: () => ${rows} }], { maxTokens: 300 })
      const text = await tools[0].execute({})
      const answer = await tools[1].execute({ id: /id="(\\w+)"/.exec(text)[1], path: '[431].name' })
      return Response.json({ tools, text, answer })
    } }`
  const options = { bundle: true, format: 'esm', write: false, conditions: ['workerd', 'worker', 'browser'] }
  const [{ text: script }] = buildSync({ stdin: { contents, resolveDir: '.' }, ...options }).outputFiles
  for (const compatibilityFlags of [[], ['nodejs_compat']]) {
    const modules = [{ type: 'ESModule', path: 'worker.js', contents: script }]
    const worker = new Miniflare({ modules, compatibilityDate: '2026-01-01', compatibilityFlags, cf: false })
    const { tools, text, answer } = await (await worker.dispatchFetch('http://localhost/')).json()
    await worker.dispose()
    assert.match(text, /^overview of 500 items/)
    assert.equal(answer, 'user 3017')
    assert.doesNotMatch(JSON.stringify([tools, text]), /jq/)
  }
})

const hasRedis = spawnSync('redis-server', ['--version']).status === 0

test('the Redis recipe works on Keyv 6, and outlives Redis', { skip: !hasRedis && 'no redis-server' }, async () => {
  const [{ Keyv }, { default: KeyvRedis }] = [await import('keyv'), await import('@keyv/redis')]
  const redis = spawn('redis-server', ['--bind', '127.0.0.1', '--port', '6390', '--save', ''])
  await sleep(1000)
  const machine = () => {
    const store = new Keyv(new KeyvRedis('redis://127.0.0.1:6390'))
    const execute = new Function(`return ${rows}`)
    return wrapTools([{ name: 'list', inputSchema: { type: 'object' }, execute }], { maxTokens: 300, store })
  }
  const [[list], [, more]] = [machine(), machine()]
  const [, id] = /id="(\w+)"/.exec(await list.execute({}))
  assert.equal(await more.execute({ id, path: '[431].name' }), 'user 3017')
  redis.kill('SIGKILL')
  await once(redis, 'exit')
  for (const _ of [1, 2, 3]) assert.match(await list.execute({}), /cannot be fetched/)
  assert.match(await more.execute({ id }), /^Error: /)
})

test('FastMCP gets an error that names the proxy', async () => {
  const { FastMCP } = await import('fastmcp')
  assert.throws(() => wrapServer(new FastMCP({ name: 'a', version: '1.0.0' })), /toonsmith proxy/)
})

test('wrapped tools keep their types under strict tsc', () => {
  const flags = ['--ignoreConfig', '--noEmit', '--strict', '--skipLibCheck', '--module', 'nodenext', '--types', 'node']
  execFileSync(process.execPath, ['node_modules/toonsmith/node_modules/typescript/bin/tsc', ...flags, 'types.mts'], {
    stdio: 'inherit',
  })
})

import { spawn, spawnSync } from 'node:child_process'
import { once } from 'node:events'
import { mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { Client } from '@modelcontextprotocol/sdk/client/index.js'
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js'
import { onTestFinished } from 'vitest'

export const inRoot = (path) => fileURLToPath(new URL(`../../../../${path}`, import.meta.url))
export const COMMAND = inRoot('packages/cli/dist/toonsmith.cjs')

/** Runs the built command to its end. */
export function toonsmith(args, input = '', options = {}) {
  const { status, stdout, stderr } = spawnSync(process.execPath, [COMMAND, ...args], {
    input,
    maxBuffer: 1e9,
    ...options,
  })
  return { status, stdout: stdout.toString(), stderr: stderr.toString(), bytes: stdout }
}

/** The one error that `--error-format json` prints, with the exit status. */
export function failureOf(args, input, options) {
  const { status, stdout } = toonsmith(['--error-format', 'json', ...args], input, options)
  return { exit: status, ...JSON.parse(stdout).error }
}

/** Starts the command, and gathers what it prints. */
export function start(args, options) {
  const child = spawn(process.execPath, [COMMAND, ...args], options)
  const running = {
    child,
    stdout: '',
    stderr: '',
    ended: once(child, 'close').then(([status, signal]) => status ?? signal),
  }
  for (const name of ['stdout', 'stderr']) {
    child[name].setEncoding('utf8').on('data', (text) => {
      running[name] += text
    })
  }
  child.stdin.on('error', () => {})
  onTestFinished(() => void child.kill())
  return running
}

/** A folder with these files, removed after the test. */
export function folderWith(files = {}) {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'toonsmith-test-')))
  for (const [name, content] of Object.entries(files)) writeFileSync(join(folder, name), content)
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }))
  return folder
}

/** A real MCP client, connected to `node ...args`. */
export async function connect(args, env) {
  const client = new Client({ name: 'test', version: '1' })
  await client.connect(new StdioClientTransport({ command: process.execPath, args, env, stderr: 'ignore' }))
  onTestFinished(() => client.close())
  return client
}

export function isRunning(pid) {
  const { stdout } = spawnSync('ps', ['-o', 'stat=', '-p', String(pid)], { encoding: 'utf8' })
  return /^\s*[^Z\s]/.test(stdout)
}

export const records = (count) =>
  Array.from({ length: count }, (_, id) => ({ id, state: id % 9 ? 'open' : 'closed', title: `Issue é語 number ${id}` }))

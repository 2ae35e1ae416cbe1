import { execFileSync } from 'node:child_process'
import { setTimeout as sleep } from 'node:timers/promises'
import { expect, it, vi } from 'vitest'
import { runJq } from '../../core/dist/jq.js'
import { failureOf, isRunning, start, toonsmith } from './support/command.js'

const ENDLESS = 'def f: f; f'

function startFilter(args) {
  const running = start(args)
  running.child.stdin.end('[1]')
  const findChild = () => Number(execFileSync('pgrep', ['-P', `${running.child.pid}`]))
  return vi.waitFor(findChild, { timeout: 20_000 }).then((jq) => ({ running, jq }))
}

it.each(['SIGTERM', 'SIGKILL'])('ends an endless filter when %s ends the command', async (signal) => {
  const { running, jq } = await startFilter(['--jq', ENDLESS, '--jq-timeout', '10m'])
  await sleep(500)
  running.child.kill(signal)
  await vi.waitFor(() => expect(isRunning(jq)).toBe(false), { timeout: 20_000 })
})

it('stops a filter at the limit that it is given, and names the flag', () => {
  expect(failureOf(['--jq', ENDLESS, '--jq-timeout', '300ms'], '[1]').message).toMatch(
    /after 0.3 seconds.*--jq-timeout/,
  )
})

it('does not count the time in which the filter had no processor', async () => {
  const { running, jq } = await startFilter(['--jq', 'length', '--jq-timeout', '1'])
  process.kill(jq, 'SIGSTOP')
  await sleep(1500)
  process.kill(jq, 'SIGCONT')
  await running.ended
  expect(running.stdout).toBe('1\n')
})

it('takes a process that gave no complete answer for an error', async () => {
  const { running, jq } = await startFilter(['--jq', ENDLESS])
  process.kill(jq, 'SIGKILL')
  expect(await running.ended).toBe(2)
  expect(running.stderr).toContain('no complete answer')
})

it('gives a program under run real pipes, on which no sandbox makes Node drop its output', () => {
  const script = 'test -p /dev/stdout && test -p /dev/stderr && echo piped > /dev/stdout'
  expect(toonsmith(['run', '--', 'sh', '-c', script]).stdout).toBe('piped\n')
})

it('is the library’s runJq, with its limits', async () => {
  expect(await runJq('[1,2]', 'add')).toEqual({ output: '3' })
  expect((await runJq('[1]', ENDLESS, { timeout: 200 })).fault).toContain('after 0.2 seconds')
  expect((await runJq('1', '[range(1e8)] | length', { memory: 64 })).fault).toContain('64 MB')
})

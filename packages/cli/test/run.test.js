import { decode } from 'toonsmith'
import { expect, it } from 'vitest'
import { failureOf, folderWith, isRunning, records, toonsmith } from './support/command.js'

const ROWS = JSON.stringify(records(30), null, 2)
const node = (code) => ['--', process.execPath, '-e', code]
const printing = (text) => node(`process.stdout.write(${JSON.stringify(text)})`)

it('re-encodes structured output, and passes standard error on', () => {
  const { stdout, stderr } = toonsmith(['run', ...node(`console.error('note'); console.log(${JSON.stringify(ROWS)})`)])
  expect([decode(stdout), stderr]).toEqual([records(30), 'note\n'])
})

it("keeps plain text, a file's contents and anything under --raw", () => {
  const cwd = folderWith({ 'x.json': ROWS })
  const copying = [...node("process.stdout.write(require('fs').readFileSync(process.argv[1]))"), 'x.json']
  for (const args of [
    ['--cwd', cwd, '--', 'cat', 'x.json'],
    ['--cwd', cwd, ...copying],
    ['--', 'sh', '-ec', `cd ${cwd} && cat x.json`],
    ['--raw', ...printing(ROWS)],
  ]) {
    expect(toonsmith(['run', ...args]).stdout).toBe(ROWS)
  }
  expect(toonsmith(['run', 'echo', '$HOME; ls', '--no-pager']).stdout).toBe('$HOME; ls --no-pager\n')
})

it('keeps both ends of long text, and states the cut', () => {
  expect(toonsmith(['run', '--max-tokens', '80', '--', 'seq', '5000']).stdout).toMatch(
    /^text cut.*\n1\n2\n.*characters cut.*\n5000\n$/s,
  )
  expect(toonsmith(['run', '--max-output', '100', ...printing('語'.repeat(9000))]).stdout).toMatch(
    /^the output had 27,000 bytes.*\n語+\n\[\.\.\. 26,9\d\d bytes cut.*\n語+\n$/,
  )
})

it("says a failure in the program's words, keeps its status and shows its report", () => {
  const { status, stdout, stderr } = toonsmith([
    'run',
    ...node(`console.log(${JSON.stringify(ROWS)}); console.error('30 problems'); process.exitCode = 3`),
  ])
  expect([status, decode(stdout).length, stderr]).toEqual([
    3,
    30,
    expect.stringContaining('failed with exit status 3: 30 problems'),
  ])
  expect(failureOf(['run', '--', 'no-such-program'])).toMatchObject({ exit: 127, code: 'COMMAND_FAILED' })
})

it('shows output that the flags do not fit, and still keeps the status', () => {
  const { status, stdout } = toonsmith([
    'run',
    '--fields',
    'id',
    '--',
    'sh',
    '-c',
    'echo \'{"error":"quota"}\'; exit 7',
  ])
  expect([status, stdout]).toEqual([7, '{"error":"quota"}\n'])
})

it.each([
  '# Notes\n\n- fix crash #412\n- add export #413\n',
  'status: failed\n# 3 tests did not run\nreason: unknown\n',
  '---\ntitle: Post\n---\nSome prose.\n',
])('keeps text that would lose something as YAML: %j', (text) => {
  expect([toonsmith(['run', ...printing(text)]).stdout, toonsmith(['--to', 'auto'], text).stdout]).toEqual([text, text])
})

it('ends the whole process group at the timeout', () => {
  const { exit, code, output } = failureOf([
    'run',
    '--timeout',
    '1',
    '--',
    'sh',
    '-c',
    '(trap "" TERM; exec sleep 60) & echo $!; wait',
  ])
  expect([exit, code, Number(output) > 0, isRunning(Number(output))]).toEqual([124, 'TIMEOUT', true, false])
})

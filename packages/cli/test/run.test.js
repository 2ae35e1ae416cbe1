import { spawnSync } from 'node:child_process'
import { decode } from 'toonsmith'
import { countTokens } from 'toonsmith/tokens'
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
    ['--cwd', cwd, '--', 'sh', '-c', 'awk 1 x.json | head -c -1'],
    ['--cwd', cwd, ...node("process.stdout.write(fs.readFileSync('x.json'))")],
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

const NOISY =
  "console.log('{\"error\":\"quota is used up\"}'); for (let n = 0; n < 300; n++) console.error('x.c:' + n + ': error')"

it.each([
  [[], 'function deep() { null.key }\ndeep()'],
  [['--raw'], 'function deep() { null.key }\ndeep()'],
  [['--max-tokens', '100000'], `${NOISY}; process.exitCode = 1`],
])('shows all that a failing program printed, with %j', (flags, code) => {
  const direct = spawnSync(process.execPath, ['-e', code], { encoding: 'utf8' })
  const { status, stdout, stderr } = toonsmith(['run', ...flags, ...node(code)])
  expect([status, stdout, stderr.slice(0, direct.stderr.length)]).toEqual([1, direct.stdout, direct.stderr])
  expect(stderr.slice(direct.stderr.length)).toMatch(flags[0] === '--raw' ? /^$/ : /^toonsmith: .*exit status 1.*\n$/)
})

it.each(['seq 20000 >&2', 'seq 20000; seq 20000 >&2; exit 3', 'echo one; seq 20000 >&2; exit 3'])(
  'holds both streams of %j to one budget',
  (script) => {
    const { stdout, stderr } = toonsmith(['run', '--max-tokens', '100', '--', 'sh', '-c', script])
    expect([countTokens(stdout + stderr) <= 100, stderr]).toEqual([true, expect.stringContaining('characters cut')])
  },
)

it('adds only the status where a program answers by it', () => {
  expect(toonsmith(['run', '--', 'sh', '-c', 'echo differs; exit 1'])).toMatchObject({
    status: 1,
    stdout: 'differs\n',
    stderr: 'toonsmith: exit status 1\n',
  })
})

it('keeps bytes that are not UTF-8, and under --raw adds nothing to no output', () => {
  const bytes = Buffer.from('caf\xe9 \xff\n', 'latin1')
  const script = (times) => node(`process.stdout.write(Buffer.from('${bytes.toString('hex').repeat(times)}', 'hex'))`)
  expect(toonsmith(['run', '--raw', ...script(1)]).bytes).toEqual(bytes)
  expect(toonsmith(['run', '--max-tokens', '99', ...script(900)]).bytes.subarray(-bytes.length)).toEqual(bytes)
  expect(toonsmith(['run', '--raw', '--', 'true'])).toMatchObject({ stdout: '', stderr: '' })
})

it("never parses a search's matches", () => {
  const yaml = `services:\n${records(4)
    .map(({ id }) => `  s${id}: {image: app, replicas: 1}\n`)
    .join('')}`
  const cwd = folderWith({ 'c.yaml': `name: app\n${yaml}` })
  expect(toonsmith(['run', '--cwd', cwd, '--', 'grep', '-A4', 'services', 'c.yaml']).stdout).toBe(yaml)
})

it('keeps a failing digest, with its notices, within --max-chars', () => {
  const program = `for (let at = 0; at < 3000; at++) console.log(at % 20 ? 'ok ' + at : 'Error: ' + (at * 7919).toString(36).replace(/\\d/g, 'q') + ' is broken'); process.exit(3)`
  const { stdout, stderr, status } = toonsmith(['run', '--max-chars', '1000', '--', process.execPath, '-e', program])
  expect(status).toBe(3)
  expect((stdout + stderr).length).toBeLessThanOrEqual(1000)
  expect(stdout).toMatch(/Saved whole: toonsmith pack .*Error: \w+ is broken/s)
  expect(stderr).toMatch(/^toonsmith: .*exit status 3/)
})

import { spawnSync } from 'node:child_process'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import fc from 'fast-check'
import { expect, it } from 'vitest'
import { runs } from '../../core/test/support/arbitraries.js'
import { COMMANDS } from '../src/usage/command-table.js'
import { COMMAND, failureOf, folderWith, toonsmith } from './support/command.js'

it.each([
  [['--format', 'YML'], '- a: 1\n'],
  [['--Output_Format=ndjson', '--input-format', 'JSON', '--no-pager', '--color', 'never'], '{"a":1}\n'],
  [['--to', 'md', '--no-color'], '| a |\n| --- |\n| 1 |\n'],
  [['ENCODE', '--delimiter', 'tab'], '[1\t]{a}:\n  1\n'],
  [['--no-pager', 'convert', '--to', 'json', '--compact', '--input', '-'], '[{"a":1}]\n'],
  [['--template', '--Snake_Case {a}', '--noHeader'], '--Snake_Case 1\n'],
  [['pack', '--max_tokens', '99', '--format', 'toon'], '[1]{a}:\n  1\n'],
])('absorbs %j', (args, stdout) => {
  expect(toonsmith(args, '[{"a":1}]')).toMatchObject({ status: 0, stdout })
})

it.each([
  ['a.json -o yaml', 'toonsmith a.json --to yaml'],
  ['a.json b.toon', 'toonsmith a.json -o b.toon'],
  ['a.json -f csv', 'toonsmith a.json --to csv'],
  ['a.json -o b.toon --overwrite', 'toonsmith a.json -o b.toon --force'],
  ['a.json --json', 'toonsmith a.json --to json'],
  ['a.json --to dens', 'toonsmith a.json --to dense'],
  ['a.json --stast', 'toonsmith a.json --stats'],
  ['chek a.json', 'toonsmith check a.json'],
  ['a.json c.json', 'toonsmith a.json'],
  ['count a.json', 'toonsmith compare a.json'],
  ['pack a.json --limit 1', 'toonsmith pack --help'],
  ['a.json --max-tokens 200', 'toonsmith pack a.json --max-tokens 200'],
  ['a.json --price 2', 'toonsmith compare --help'],
  ['a.json --auto', 'toonsmith a.json --to auto'],
  ['exec -- ls', 'toonsmith run -- ls'],
  ['proxy --url http://127.0.0.1/mcp', 'toonsmith proxy -- npx mcp-remote http://127.0.0.1/mcp'],
])('will not guess at "%s", and gives the corrected command', (line, corrected) => {
  const { status, stderr } = toonsmith(line.split(' '), '', { cwd: folderWith({ 'a.json': '1', 'c.json': '2' }) })
  expect([status, stderr]).toEqual([2, expect.stringContaining(`hint: Try: ${corrected}\n`)])
})

it('suggests only commands that run, and that replace no input', () => {
  const files = { 'a.json': '[{"a":1}]', 'c.json': '[{"a":2}]' }
  const slip = fc.constantFrom(
    ...['c.json', 'new.toon', '--auto', '--json', '--lines', '--limit 1', '--max-tokens 200', '--stast', '--to dens'],
    ...[
      '--to line',
      '-f csv',
      '-o yaml',
      '-o a.json',
      '-o c.json --overwrite',
      '-i',
      '--omitt a',
      '--price 2',
      '-e -d',
    ],
  )
  const line = fc.tuple(
    fc.constantFrom('', 'pack', 'count', 'chek', 'exec', 'encode'),
    fc.array(slip, { minLength: 1, maxLength: 2 }),
  )
  let suggested = 0
  const property = fc.property(line, ([command, slips]) => {
    const cwd = folderWith(files)
    const given = `${command} a.json ${slips.join(' ')}`.trim().split(' ')
    const { status, stderr } = toonsmith(given, '', { cwd })
    const words = /hint: Try: toonsmith (.*)/.exec(stderr)?.[1].split(' ')
    if (status !== 2 || words === undefined) return
    if (!words.includes('--help')) suggested++
    expect([words, toonsmith(words, '', { cwd }).status]).toEqual([words, 0])
    const inputs = Object.keys(files).filter((name) =>
      given.some((word, at) => word === name && given[at - 1] !== '-o'),
    )
    for (const name of inputs) expect(readFileSync(join(cwd, name), 'utf8')).toBe(files[name])
  })
  fc.assert(property, runs(70))
  expect(suggested).toBeGreaterThan(5)
})

it('does not advise --force for an output that is the input', () => {
  const cwd = folderWith({ 'a.json': '1' })
  expect(failureOf(['a.json', '-o', './a.json'], '', { cwd })).toMatchObject({ exit: 2, hint: 'Choose another name.' })
})

it.each([
  '--to json --to csv',
  '-e -d',
  '-d',
  '--compact',
  '--to lines',
  '--indent x',
  '--template {a',
  'run',
  '--to',
  '--follow --to xml',
])('takes "%s" for bad usage', (line) => {
  expect(failureOf(line.split(' '), '[{"a":1}]')).toMatchObject({
    exit: 2,
    message: expect.any(String),
    expected: expect.any(String),
    hint: expect.any(String),
  })
})

it.each(['', ...COMMANDS.map(({ name }) => name)])('shows examples, and no aliases, in "%s --help"', (name) => {
  const { status, stdout } = toonsmith([name, '--help'].filter(Boolean))
  expect([status, /Examples:\n {2}\S/.test(stdout), /--format|ndjson|--no-pager/.test(stdout)]).toEqual([
    0,
    true,
    false,
  ])
})

it.runIf(process.platform === 'linux' && spawnSync('script', ['-V']).status === 0)(
  'prints help on a terminal instead of waiting for input',
  () => {
    const { stdout, status } = spawnSync('script', ['-qec', `"${process.execPath}" "${COMMAND}"`, '/dev/null'], {
      encoding: 'utf8',
      timeout: 20_000,
    })
    expect([status, stdout]).toEqual([0, expect.stringContaining('Usage: toonsmith')])
  },
)

import { spawnSync } from 'node:child_process'
import { expect, it } from 'vitest'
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
])('will not guess at "%s", and gives the corrected command', (line, corrected) => {
  const { status, stderr } = toonsmith(line.split(' '), '', { cwd: folderWith({ 'a.json': '1' }) })
  expect([status, stderr]).toEqual([2, expect.stringContaining(`hint: Try: ${corrected}\n`)])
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

import { readdirSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, it, vi } from 'vitest'
import { failureOf, folderWith, records, start, toonsmith } from './support/command.js'

const printed = (args, input, options) => toonsmith(args, input, options).stdout
const asLines = (values) => values.map((value) => `${JSON.stringify(value)}\n`).join('')
const PRICES = 'item,price\na,9.50\nb,10.25\nc,100.00\n'

describe('amounts', () => {
  it('are numbers to a filter, and keep their spelling', () => {
    expect(printed(['--jq', 'map(.price) | add'], PRICES)).toBe('119.75\n')
    expect(printed(['--jq', 'map(select(.price > 50))', '--to', 'csv'], PRICES)).toBe('item,price\nc,100.00\n')
    expect(printed(['--from', 'yaml', '--jq', 'map(.price) | add'], '- price: 9.50\n- price: 1.0\n')).toBe('10.5\n')
  })

  it.each(['jsonl', 'dense', 'table'])('come back from %s as they were', (format) => {
    expect(printed(['--from', format, '--to', 'csv'], printed(['--to', format], PRICES))).toBe(PRICES)
  })

  it('are settled by --types, which is refused where it would do nothing', () => {
    expect(printed(['--types', 'price=string', '--jq', '.[0].price', '--to', 'json'], PRICES)).toBe('"9.50"\n')
    expect(failureOf(['--types', 'a=number'], '{"a":"1"}')).toMatchObject({ exit: 2, code: 'BAD_USAGE' })
  })
})

describe('YAML through a filter', () => {
  const FIRST = 'kind: A\nreplicas: 1\nmode: 0400\ncode: "0400"\non: no\nword: "no"\nday: 2026-01-05\nref: !Ref a\n'
  const YAML = `${FIRST}---\nkind: B\n`
  const filtered = (...args) => printed(['--from', 'yaml', '--to', 'yaml', ...args], YAML)

  it('stays documents, and what was not touched stays as it was', () => {
    expect(filtered('--jq', '.[0].replicas = 3')).toBe(YAML.replace('replicas: 1', 'replicas: 3'))
    expect(filtered('--each', '--jq', 'select(.kind == "A")')).toBe(FIRST)
  })

  it('keeps a script in its block, wherever the filter moves it', () => {
    const yaml = 'a:\n  run: |\n    echo "# 1"\n\n      \tls\n  list:\n    - |-\n      x: 1\n      ---\n'
    const through = (filter) => printed(['--from', 'yaml', '--to', 'yaml', '--jq', filter], yaml)
    expect(through('.')).toBe(yaml)
    expect(through('.a.list[0]')).toBe('|-\n  x: 1\n  ---\n')
  })

  it('quotes a string that the filter brought', () => {
    expect(filtered('--jq', '{a: "2026-01-05", b: .[0].day}|del(.b)')).toBe('a: "2026-01-05"\n')
  })
})

describe("jq's flags", () => {
  it('prints strings bare with -r, and takes arguments', () => {
    const args = ['--jq', '" \\($a)", $b, .', '-r', '--arg', 'a', '-x y', '--argjson', 'b', '[1]', '--to', 'jsonl']
    expect(printed(args, '{"c":2}')).toBe(' -x y\n[1]\n{"c":2}\n')
  })

  it.each([
    ['.a', 1],
    ['.a, 1', 0],
    ['empty', 4],
  ])('gives the status of %s with --exit-status', (filter, status) => {
    expect(toonsmith(['--jq', filter, '--exit-status'], '{"a":false}').status).toBe(status)
    expect(toonsmith(['--jq', filter, '--exit-status', '--each'], '[{"a":false}]').status).toBe(status)
  })

  it('says that a filter for one record was given the whole list', () => {
    expect(failureOf(['--jq', 'select(.a)'], '{"a":1}\n{"a":2}\n').hint).toContain('.[] | select(.a)')
  })

  it('gives each output a line of JSONL, and says so of a sole list', () => {
    const { stdout, stderr } = toonsmith(['--jq', '.[]', '--to', 'jsonl'], '[[1,"a"]]')
    expect(stdout).toBe('[1,"a"]\n')
    expect(stderr).toContain('.[]')
  })
})

describe('--each', () => {
  const LONG = records(90_000)
  const CLOSED = LONG.filter(({ state }) => state === 'closed').map(({ id }) => ({ id }))
  const FILTER = ['--each', '--jq', 'select(.state == "closed") | {id}']

  it.each([
    ['JSONL', asLines(LONG)],
    [
      'JSONL with byte-order marks and CRLF',
      `\ufeff${asLines(LONG).replaceAll('\n', '\r\n').replace('{"id":70000', '\ufeff$&')}`,
    ],
    ['a JSON list', JSON.stringify(LONG, null, 1)],
  ])('filters long %s in order', (_, input) => {
    expect(printed([...FILTER, '--to', 'jsonl'], input)).toBe(asLines(CLOSED))
  })

  it('gives back all of a long input', () => {
    expect(printed(['--each', '--jq', '.', '--to', 'jsonl'], asLines(LONG))).toBe(asLines(LONG))
  })

  it('writes its outputs as one list in any other format', () => {
    expect(printed([...FILTER, '--to', 'csv'], asLines(LONG))).toBe(`id\n${CLOSED.map(({ id }) => `${id}\n`).join('')}`)
    expect(printed(['--each', '--jq', '.a', '--to', 'json', '--indent', '0'], '{"a":1}')).toBe('[1]\n')
  })

  it.each([
    [
      'a record that the filter fails on',
      '{"id":"x"}',
      { code: 'BAD_FILTER', message: expect.stringContaining('line 80,001') },
    ],
    ['a broken line', '{"id":}', { code: 'SYNTAX', line: 80_001 }],
  ])('names %s, and leaves no file', (_, line, failure) => {
    const folder = folderWith()
    const input = `${asLines(LONG.slice(0, 80_000))}${line}\n${asLines(LONG.slice(80_000))}`
    expect(failureOf(['--each', '--jq', '.id + 1', '-o', join(folder, 'a.jsonl')], input)).toMatchObject(failure)
    expect(readdirSync(folder)).toEqual([])
  })

  it('refuses inputs, which would see only some of the records', () => {
    expect(failureOf(['--each', '--jq', '[inputs]'], '[1,2]').message).toContain('do not go with --each')
  })

  it('ends quietly when its reader has gone', async () => {
    const running = start(['--each', '--jq', '.', '--to', 'jsonl'])
    running.child.stdout.once('data', () => running.child.stdout.destroy())
    running.child.stdin.end(asLines(LONG))
    expect(await running.ended).toBe(0)
    expect(running.stderr).toBe('')
  })

  it('follows a log, and goes on after a record that fails', async () => {
    const running = start(['--follow', '--each', '--jq', '.a + 1', '-r', '--pause', '10ms'])
    running.child.stdin.write('{"a":1}\n')
    await vi.waitFor(() => expect(running.stdout).toBe('2\n'), 30_000)
    running.child.stdin.end('words\n{"a":"x"}\n{"a":3}\n')
    expect(await running.ended).toBe(1)
    expect(running.stdout).toBe('2\nwords\n4\n')
    expect(running.stderr).toContain('record 2')
  })
})

describe('an extension', () => {
  const FILES = {
    'a.toml': 'name = "shop"\n',
    'a.md': 'Prices:\n\n| a |\n| - |\n| 1 |\n',
    'answer.md': 'Here it is:\n\n```json\n{"a":1}\n```\n',
  }

  it.each([
    ['a.toml', '{"name":"shop"}\n'],
    ['a.md', '{"a":1}\n'],
    ['answer.md', '{"a":1}\n'],
  ])('names the format of %s only in a conversion to data', (name, jsonl) => {
    const options = { cwd: folderWith(FILES) }
    expect(printed([name, '--to', 'jsonl'], '', options)).toBe(jsonl)
    expect(printed([name, '--to', 'auto'], '', options)).toBe(FILES[name])
    expect(printed(['pack', name], '', options)).toBe(FILES[name])
  })
})

it('packs a format that was named', () => {
  expect(printed(['pack', '--from', 'table', '--jq', 'map(.N)'], 'NAME  N\na     1\nb     2\n')).toBe('[1,2]\n')
})

it('completes flags and their choices, and leaves files to the shell', () => {
  expect(printed(['complete', 'zsh'])).toContain('compdef')
  expect(printed(['complete', '--', 'pack', '--max-t'])).toMatch(/^--max-tokens\t/)
  expect(printed(['complete', '--', '--from', 'tab'])).toMatch(/^table\b/)
  expect(printed(['complete', '--', 'pack', 'da'])).toBe(':0\n')
})

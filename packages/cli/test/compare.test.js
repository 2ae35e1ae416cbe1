import { execFileSync } from 'node:child_process'
import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { countTokens } from 'toonsmith/tokens'
import { pack } from 'toonsmith/tools'
import { expect, it } from 'vitest'
import { failureOf, folderWith, records, toonsmith } from './support/command.js'

const ROWS = JSON.stringify(records(80), null, 2)
const LOG = Array.from({ length: 30 }, (_, at) => `tests/test_orders.py::test_${at} PASSED [${at}%]\n`).join('')
const tokensOf = (text) => countTokens(text.replace(/\n$/, ''))
const survey = (args, cwd) => JSON.parse(toonsmith(['compare', '--json', ...args], '', { cwd }).stdout)

function teamFolder() {
  const cwd = folderWith({
    'a.log': LOG,
    'broken.json': '{"a":',
    '.hidden': LOG,
    'logo.png': Buffer.alloc(99, '\x89\0', 'latin1'),
  })
  mkdirSync(join(cwd, 'inner'))
  writeFileSync(join(cwd, "inner/it's.json"), ROWS)
  symlinkSync(cwd, join(cwd, 'inner/loop'))
  execFileSync('mkfifo', [join(cwd, 'pipe')])
  return cwd
}

it('surveys a folder of every kind of file, where an unreadable one is a row', () => {
  const { total, files } = survey(['.', 'a.log', 'gone.json', '--fold'], teamFolder())
  expect(files.map(({ name, kind, notation, error }) => [name, kind, notation ?? error.code])).toEqual([
    ['a.log', 'text', 'folded'],
    ['broken.json', 'unreadable', 'SYNTAX'],
    ["inner/it's.json", 'data', 'dense'],
    ['logo.png', 'unreadable', 'UNKNOWN_FORMAT'],
    ['gone.json', 'unreadable', 'IO'],
  ])
  expect(total).toMatchObject({
    files: 2,
    today: tokensOf(LOG) + tokensOf(ROWS),
    after: files[0].after + files[2].after,
  })
})

it('leads with the total and a command, which gives the tokens that it promised', () => {
  const cwd = teamFolder()
  const { total, files, command } = survey(['.', '--fold'], cwd)
  expect(command).toBe("toonsmith 'inner/it'\\''s.json' --to auto --fold")
  for (const { name, after } of files.filter(({ error }) => !error))
    expect(tokensOf(toonsmith([name, '--to', 'auto', '--fold'], '', { cwd }).stdout)).toBe(after)
  const { stdout } = toonsmith(['compare', '.', '--fold'], '', { cwd })
  const lines = stdout.split('\n')
  expect([lines[0].match(/[\d,]+/g).slice(0, 2), lines[3]]).toEqual([
    [total.today, total.after].map((n) => n.toLocaleString('en-US')),
    `  ${command}`,
  ])
  expect(stdout).toMatch(
    /\nfile .*\ninner.*dense\na\.log.*folded\nbroken\.json +unreadable\n[\s\S]*\n {2}~dense\n[\s\S]*Costliest fields/,
  )
})

it('recommends the proxy for its captures, and no change where nothing is gained', () => {
  const cwd = folderWith({ 'list-1798200000000-41-1.json': ROWS, 'notes.txt': 'Only a few words.\n' })
  expect(survey(['list-1798200000000-41-1.json'], cwd).command).toBe('toonsmith proxy -- YOUR_SERVER')
  const { command, recommendation } = survey(['notes.txt'], cwd)
  expect([command, recommendation]).toEqual([undefined, expect.stringMatching(/^Keep what you send/)])
})

it('fails if there is nothing that it can read', () => {
  const cwd = folderWith({ 'a.json': '{"a":', 'b.json': '[' })
  expect(failureOf(['compare', '.'], '', { cwd })).toMatchObject({ exit: 1, code: 'SYNTAX', file: 'a.json' })
  expect(failureOf(['compare', folderWith()])).toMatchObject({ exit: 1, code: 'UNKNOWN_FORMAT' })
})

it('sums up the cheap files on a terminal, lists all in a report, and says once what a format cannot hold', () => {
  const cwd = folderWith(Object.fromEntries(Array.from({ length: 30 }, (_, at) => [`f${at}.json`, `{"a": [[${at}]]}`])))
  const run = () => toonsmith(['compare', '.', '--report', 'r.md', '--force'], '', { cwd }).stdout
  const [first, again] = [run(), run()]
  const report = readFileSync(join(cwd, 'r.md'), 'utf8')
  expect([first, first.match(/^10 more; /gm).length, report.match(/No csv/g).length]).toEqual([again, 1, 1])
  expect(new Set(report.match(/f\d+\.json/g)).size).toBe(30)
})

it('promises nothing for a capture that the proxy leaves alone', () => {
  const names = ['a-1798200000000-41-1.kept.json', 'list-1798200000000-41-2.json']
  const { files } = survey(['.'], folderWith(Object.fromEntries(names.map((name) => [name, ROWS]))))
  expect(files.map(({ notation }) => notation)).toEqual(['unchanged', 'dense'])
})

it('keeps a file that is empty, or that the template does not suit, in the survey', () => {
  const cwd = folderWith({ 'a.json': ROWS, 'b.json': '{"x": 1}', 'c.json': '' })
  const [suited, unsuited, empty] = survey(['.', '--template', '{id}'], cwd).files
  expect([suited.formats, unsuited.skipped]).toEqual(
    Array(2).fill(expect.arrayContaining([expect.objectContaining({ format: 'lines' })])),
  )
  expect(empty).toMatchObject({ kind: 'text', today: 0 })
})

it('compares as JSON, with the chosen tokenizer', () => {
  const { files } = JSON.parse(toonsmith(['compare', '--json', '--tokenizer', 'cl100k_base'], ROWS).stdout)
  expect(files[0].formats).toContainEqual(
    expect.objectContaining({ format: 'input', tokens: countTokens(ROWS, 'cl100k_base') }),
  )
  expect(files[0]).toMatchObject({ name: 'standard input', best: 'dense' })
})

it.each(['html', 'md'])('writes a %s report in which names and data stay text', (kind) => {
  const name = '<img src=x>|*a*.json'
  const cwd = folderWith({
    [name]: JSON.stringify([1, 2].map((n) => ({ '<script>': `${n} long words `.repeat(9), n }))),
  })
  expect(toonsmith(['compare', name, '--price', '3', '--report', `r.${kind}`], '', { cwd }).stdout).toContain(
    'cost per 1,000 calls',
  )
  const report = readFileSync(join(cwd, `r.${kind}`), 'utf8')
  expect([/<img|<script|https?:/.test(report), /(&#60;|&lt;)script/.test(report)]).toEqual([false, true])
})

it('gives the median and the legends beside the total, and sets apart a format that holds only some files', () => {
  const cwd = folderWith({ 'a.json': ROWS, 'b.json': '{"a":[[1]]}', 'c.txt': 'Only words.\n' })
  expect(survey(['.'], cwd).total).toMatchObject({
    medianSaving: 0,
    legends: countTokens(pack(ROWS).text) - countTokens(pack(ROWS).payload),
  })
  const { stdout } = toonsmith(['compare', '.'], '', { cwd })
  expect(stdout).toContain('one file is 100% of the saving')
  expect(stdout).toMatch(/\nformat +files +tokens +in dense.*\ncsv +1 /)
})

it('names --conversations when it is given one without the flag', () => {
  const messages = JSON.stringify([{ role: 'tool', tool_call_id: 'a', content: '[1]' }])
  expect(toonsmith(['compare'], messages).stdout).toContain('add --conversations')
})

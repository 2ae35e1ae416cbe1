import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { afterAll, expect, it } from 'vitest'
import { readLabelledLogs } from '../src/cuts/labelled-logs.ts'
import { measureRealLogs } from '../src/cuts/measure-real-logs.ts'

const folder = mkdtempSync(join(tmpdir(), 'toonsmith-logs-'))
afterAll(() => rmSync(folder, { recursive: true }))

const steps = (word) => Array.from({ length: 900 }, (_, n) => `${word} package number ${n}\n`).join('')
const log = `${steps('Installing')}No rule makes <all> here\nThe command "make" exited with 2.\n${steps('Removing')}`
const example = (file) =>
  `<InputPath>C/a@b/failed/${file}</InputPath>\n<Output>ok\nNo rule makes &lt;all&gt;  here</Output>`
const signals = [
  { type: 'exit_code', value: '2', importance: 'critical' },
  { type: 'exception', value: 'not there', aliases: ['No rule'], importance: 'critical' },
  { type: 'step_name', value: 'make', importance: 'important' },
]
const FILES = {
  'master-thesis/tool/example-sets/BuildFailureReason/C/a@b.xml': example('1.log') + example('2.log'),
  'master-thesis/tool/samples/C/a@b/failed/1.log': log,
  'master-thesis/tool/samples/C/a@b/failed/2.log': 'too short',
  'LogDx/cases/dev/make-001/ground_truth.json': JSON.stringify({ required_signals: signals }),
  'LogDx/cases/dev/make-001/raw.log': log,
}
for (const [path, text] of Object.entries(FILES)) {
  mkdirSync(dirname(join(folder, path)), { recursive: true })
  writeFileSync(join(folder, path), text)
}

it('reads what is wanted of each log from the two clones', () => {
  expect(readLabelledLogs(folder).map(({ wanted }) => wanted)).toEqual([
    [['No rule makes <all> here']],
    [['not there', 'No rule']],
  ])
})

it('scores each cut by what it shows', () => {
  const scores = measureRealLogs(readLabelledLogs(folder).slice(0, 1)).filter(({ maxTokens }) => maxTokens === 1000)
  expect(scores).toMatchObject([
    { cut: 'digest', complete: 1, missed: 0 },
    { cut: 'tail', complete: 0, missed: 1 },
    { cut: 'grep', complete: 0, missed: 1 },
  ])
})

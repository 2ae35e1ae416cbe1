import { decode } from 'toonsmith'
import { expect, it } from 'vitest'
import { failureOf, folderWith, records, toonsmith } from './support/command.js'

const LOG = records(30)
  .map(({ id }) => `2026-12-25 07:49:33 INFO /var/lib/app/data/${id}.db\n`)
  .join('')

it('takes any bytes to a folded file and back', () => {
  const bytes = Buffer.concat([Buffer.from(`\ufeff# ${LOG}\r\n\`\`\`\n[1]:\n\n\`\`\`\n`), Buffer.of(0xff, 0x0d, 0x20)])
  const cwd = folderWith()
  toonsmith(['-o', 'log.folded'], bytes, { cwd })
  expect(toonsmith(['log.folded'], '', { cwd })).toMatchObject({ bytes, stderr: '' })
  expect(toonsmith(['check', 'log.folded'], '', { cwd }).stdout).toBe('log.folded: valid folded\n')
  expect(toonsmith(['-d'], toonsmith(['--to', 'folded', '--legend'], LOG).stdout).stdout).toBe(LOG)
})

it('refuses a folded document that was cut', () => {
  expect(failureOf(['check'], '~folded\n~[3] a/{}\n1\n~end\n')).toMatchObject({
    exit: 1,
    code: 'COUNT_MISMATCH',
    line: 2,
  })
})

it('folds under auto, pack and run, but not a file that a program prints', () => {
  const cwd = folderWith({ 'app.log': LOG })
  const printed = (args) => toonsmith(args, LOG, { cwd })
  for (const args of [
    ['--to', 'auto', '--fold'],
    ['--fold'],
    ['pack', '--fold'],
    ['run', '--fold', '--', 'grep', 'INFO', 'app.log'],
  ]) {
    expect(decode(printed(args).stdout)).toBe(LOG)
  }
  expect(decode(printed(['run', '--fold', '--', 'sh', '-c', 'grep INFO app.log >&2']).stderr)).toBe(LOG)
  expect(printed(['run', '--fold', '--', 'cat', 'app.log']).stdout).toBe(LOG)
})

it.each([[['--to', 'auto']], [['pack']], [['run', '--', 'grep', 'INFO']]])(
  'says under %j what folding would have saved',
  ([name, ...rest]) => {
    const args = name === 'run' ? [name, '--stats', ...rest] : [name, ...rest, '--stats']
    expect(toonsmith(args, LOG)).toMatchObject({
      stdout: LOG,
      stderr: expect.stringMatching(
        /^tokens \(o200k_base\): input \d+, .*\(100% of the input\); it is .*\n--fold would have saved \d+/,
      ),
    })
  },
)

it('puts a legend first, as a comment, if asked', () => {
  expect(toonsmith(['--fold', '--legend'], LOG).stdout).toMatch(/^# ~folded is text.*\n~folded\n/)
  expect(toonsmith(['--to', 'dense', '--legend'], '[1]').stdout).toMatch(/^# ~dense is JSON.*\n~dense\n\[1\]\n~end\n$/)
})

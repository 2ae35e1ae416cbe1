// What we print may be saved, piped or proxied, and then comes back to us.
import { pack } from 'toonsmith/tools'
import { describe, expect, it } from 'vitest'
import { sessionWith, texts } from '../../core/test/support/session.js'
import { records, toonsmith } from './support/command.js'

const rows = records(200)
const ROWS = JSON.stringify(rows)

describe.each([
  [['pack', '--legend']],
  [['pack', '--legend', '--notation', 'toon']],
  [['pack', '--legend', '--template', '{id} {state} {title}']],
  [['pack', '--legend', '--summary', 'All of the issues', '--next', 'get_issue', '--next', 'close_issue']],
  [['pack', '--summary', 'auto', '--omit', 'title', '--notation', 'json']],
  [['pack', '--summary', 'auto', '--omit', 'title', '--notation', 'toon']],
  [['--to', 'auto', '--legend']],
])('the output of %j', (args) => {
  const saved = toonsmith(args, ROWS).stdout

  it('has only its records, to the converter', () => {
    expect(toonsmith(['--jq', 'length'], saved).stdout).toBe('200\n')
  })

  it('is data to pack', () => {
    expect(toonsmith(['pack', '--jq', 'length'], saved).stdout).toMatch(/^200$/m)
  })

  it('keeps its first line and its records through --to auto', () => {
    const again = toonsmith(['--to', 'auto'], saved).stdout
    expect(toonsmith(['--to', 'json'], again).stdout).toBe(toonsmith(['--to', 'json'], saved).stdout)
    expect(again.split('\n')[0].replace(/^#.*/, '#')).toBe(saved.split('\n')[0].replace(/^#.*/, '#'))
  })
})

it('still says that a saved page is only a page', () => {
  const { text, nextOffset } = pack(rows, { maxTokens: 200 })
  const notice = `showing 1–${nextOffset} of 200 items`
  expect(toonsmith(['--jq', 'length'], text)).toMatchObject({
    stdout: `${nextOffset}\n`,
    stderr: expect.stringContaining(notice),
  })
  expect(toonsmith(['pack', '--jq', 'length'], text).stdout).toContain(notice)
})

it('leaves a row that reads like a notice in its table', () => {
  const table = 'id,said\n1,x\nThe result is empty.,y\n'
  expect(JSON.parse(toonsmith(['--to', 'json', '--from', 'csv'], table).stdout)).toHaveLength(2)
})

describe('a server that sends dense, behind the proxy', () => {
  const sent = pack(rows, { legend: true }).text

  it('keeps its legend', () => {
    expect(sessionWith({ legend: true }).call('query', {}, texts(sent)).content[0].text).toBe(sent)
    expect(sent).toMatch(/^# ~dense is JSON/)
  })

  it('is paged by records, each page with its header', async () => {
    const runJq = async (json) => ({ output: `${JSON.parse(json).length}` })
    const { call } = sessionWith({ config: { defaults: { maxTokens: 150, keep: 'start' } } }, runJq)
    const [, offset, id] = /next: offset=(\d+).*id="(\w+)"/s.exec(call('query', {}, texts(sent)).content[0].text)
    expect(call('toonsmith_more', { id, offset: +offset }).content[0].text).toMatch(
      /of 200 items.*\n~dense\n\[\d+\]\{id/s,
    )
    expect((await call('toonsmith_more', { id, jq: 'length' })).content[0].text).toBe('200')
  })
})

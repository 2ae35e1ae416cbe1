import { countTokens } from 'toonsmith/tokens'
import { unpack } from 'toonsmith/tools'
import { expect, it } from 'vitest'
import { failureOf, records, toonsmith } from './support/command.js'

const ROWS = JSON.stringify(records(80), null, 2)

it('packs within the budget, line break included, and says what it cut', () => {
  const { stdout } = toonsmith(
    ['pack', '--max-tokens', '120', '--summary', 'auto', '--omit', 'title', '--context', 'zone=UTC'],
    ROWS,
  )
  expect(stdout).toMatch(
    /^80 items: 71 open, 9 closed\nzone: UTC\nfields left out: title\nshowing 1–\d+ of 80 items; next: offset=/,
  )
  expect(countTokens(stdout)).toBeLessThanOrEqual(120)
  expect(failureOf(['pack', '--max-tokens', '3'], ROWS)).toMatchObject({ exit: 2, code: 'BUDGET_TOO_SMALL' })
})

it('packs with labels and exact numbers', () => {
  const { payload } = JSON.parse(
    toonsmith(['pack', '--json', '--labels', '{"p":{"1":"urgent"}}'], '{"p":1,"id":7205759403792793611}').stdout,
  )
  expect(unpack(payload)).toEqual({ p: 'urgent', id: '7205759403792793611' })
})

it('leaves plain text as it is unless it is over budget', () => {
  const text = 'Some words about the build.\n'.repeat(50)
  expect(toonsmith(['pack'], text).stdout).toBe(text)
  expect(toonsmith(['pack', '--max-tokens', '50', '--offset', '0'], text).stdout).toMatch(
    /^showing 1–\d+ of 1,400 characters; next: offset=\d+\nSome words/,
  )
})

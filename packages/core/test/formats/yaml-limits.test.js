import { readAs, writeAs } from 'toonsmith/formats'
import { expect, it } from 'vitest'
import { interpret } from '../../src/present/read/interpret.js'
import { thrown } from '../support/outcomes.js'

const nested = (depth) => JSON.parse('['.repeat(depth) + ']'.repeat(depth))

it('reads and writes 500 levels, and refuses more before the stack runs out', () => {
  expect(JSON.stringify(readAs('yaml', writeAs('yaml', nested(500))))).toBe(JSON.stringify(nested(500)))
  expect(
    [() => writeAs('yaml', nested(501)), () => readAs('yaml', `${'- '.repeat(600)}a`)].map((each) => thrown(each).code),
  ).toEqual(['TOO_DEEP', 'TOO_DEEP'])
})

it('does not read a large text as YAML on a guess, and says how to ask for that', () => {
  const text = `- id: 1\n  body: ${'word'.repeat(2 ** 18)}\n`
  expect(interpret(text)).toMatchObject({ kind: 'text', detail: expect.stringContaining('--from yaml') })
  expect(interpret(text, { format: 'yaml' }).kind).toBe('data')
})

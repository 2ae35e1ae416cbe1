import { spawnSync } from 'node:child_process'
import { expect, it } from 'vitest'
import { inRoot } from '../packages/cli/test/support/command.js'

const SCRIPT = `
import { decodeStreamSync, encode, encodeDense, ExactNumber } from 'toonsmith'
import { readAs, writeAs } from 'toonsmith/formats'
import { compare } from 'toonsmith/tokens'
import { pack } from 'toonsmith/tools'
const wrappers = [(v) => ({ a: v }), (v) => [v], (v, n) => (n % 2 ? [v, { n }] : { n, a: v }), (v, n) => ({ a: v, b: { a: n } })]
for (const wrap of wrappers) {
  const deep = (core) => Array.from({ length: 997 }).reduce((v, _, n) => wrap(v, n), core)
  const value = [deep('some words'), deep(new ExactNumber('1e400')), deep(3)]
  const actions = {
    ...Object.fromEntries(['toon', 'dense', 'json', 'xml'].map((f) => [f, () => readAs(f, writeAs(f, value), { numbers: 'exact' })])),
    default: () => readAs('dense', encodeDense([1, 2, 3, 4].map((id) => ({ id, same: value[0] })))),
    names: () => readAs('dense', encodeDense(value, { names: true })),
    events: () => [...decodeStreamSync(encodeDense(value).split('\\n'))],
    replacer: () => encode(value, { replacer: (_, each) => each }),
    pack: () => pack(value, { maxTokens: 900, omit: ['**.x'], labels: { n: { 1: 'one' } }, literal: ['n'] }),
    compare: () => compare(value, { tokenizer: (text) => text.length }),
  }
  for (const [name, action] of Object.entries(actions)) try { action() } catch (error) { console.log(name, String(wrap), error.stack.slice(0, 400)) }
}`

it('handles the deepest values with half of the usual call stack to spare', () => {
  const args = ['--stack-size=492', '--input-type=module', '-e', SCRIPT]
  expect(spawnSync(process.execPath, args, { cwd: inRoot(''), encoding: 'utf8' })).toMatchObject({
    status: 0,
    stdout: '',
  })
})

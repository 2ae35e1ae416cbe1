import { decode, encode, encodeDense, encodeRecords } from 'toonsmith'
import * as formats from 'toonsmith/formats'
import { compare } from 'toonsmith/tokens'
import * as tools from 'toonsmith/tools'
import { expect, it } from 'vitest'
import { thrown } from '../packages/core/test/support/outcomes.js'

it.each([
  [encodeDense, 1],
  [encodeRecords, [], '{a}'],
  [formats.detectFormat, ''],
  [formats.readAs, 'json', '1'],
  [formats.readList, 'json', () => '[]'],
  [formats.writeAs, 'json', 1],
  [formats.writeList, 'json', () => []],
  [compare, 1],
  [tools.absorb, {}, {}],
  [tools.lintTools, []],
  [tools.pack, 1],
  [tools.packText, ''],
  [tools.unpack, '1'],
  [tools.toModelOutput],
  [tools.wrapTool, () => 1],
])('%o refuses null for its options in our words', (action, ...args) => {
  expect(thrown(() => action(...args, null))).toMatchObject({ name: 'TypeError', code: 'BAD_OPTION' })
})

it('lets the codec take null, as the reference package does', () => {
  expect(decode(encode([1], null), null)).toEqual([1])
})

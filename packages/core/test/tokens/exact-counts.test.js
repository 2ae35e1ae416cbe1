import { readFileSync } from 'node:fs'
import fc from 'fast-check'
import { countTokens as cl100k_base } from 'gpt-tokenizer/encoding/cl100k_base'
import { countTokens as o200k_base } from 'gpt-tokenizer/encoding/o200k_base'
import { describe, expect, it } from 'vitest'
import { toonsmith } from '../../../cli/test/support/command.js'
import { countTokens as built } from '../../dist/node/tokens.js'
import { fewestTokens } from '../../src/tokens/bpe/fewest-tokens.js'
import { counterFor } from '../../src/tokens/count-tokens.js'
import { corpusFiles } from '../support/corpus.js'

const PARTS = [
  ...'aAzZ09 \t\n\r\'/.,-_"{é語あ😀𝐀𝐚𝟘²ǅʰ\u0301\u0085\u00a0\ufeff\u3000\u200dſ',
  ...[
    '\ud800',
    '\udc00',
    "'s",
    "'LL",
    "'re",
    '  ',
    '\r\n',
    'The',
    'HTTP',
    ' the',
    '<|endoftext|>',
    '\u{1e5d0}',
    '\u{323b0}',
  ],
]
const mixed = fc.array(fc.constantFrom(...PARTS), { maxLength: 24, size: 'max' }).map((parts) => parts.join(''))
const recorded = ['shell', 'servers'].map((name) =>
  readFileSync(new URL(`../../../../bench/recordings/${name}.json`, import.meta.url), 'utf8'),
)

describe.each(Object.entries({ o200k_base, cl100k_base }))('%s', (name, theirs) => {
  const oracle = (text) => theirs(text, { disallowedSpecial: new Set() })
  const count = counterFor(name)

  it('counts as gpt-tokenizer does, on every kind of character', () => {
    const texts = fc.oneof(
      { arbitrary: mixed, weight: 5 },
      fc.string({ unit: 'binary' }),
      fc.string({ unit: 'grapheme' }),
    )
    fc.assert(
      fc.property(texts, (text) => count(text) === oracle(text)),
      { seed: 15, numRuns: 10_000 },
    )
  })

  it('has a floor that is never above the count', () => {
    fc.assert(
      fc.property(mixed, (text) => fewestTokens(text) <= count(text)),
      { seed: 15, numRuns: 20_000 },
    )
  })

  it('counts a long text exactly up to any limit, also under other lines', () => {
    const long = fc.array(mixed, { minLength: 500, maxLength: 1200 }).map((parts) => parts.join(''))
    fc.assert(
      fc.property(long, mixed, (text, head) => {
        const [all, remembering] = [oracle(text), counterFor(name)]
        expect(remembering(text, all - 1)).toBeGreaterThan(all - 1)
        expect(remembering(text, all)).toBe(all)
        expect(remembering(`${head}\n${text}`)).toBe(oracle(`${head}\n${text}`))
      }),
      { seed: 15, numRuns: 25 },
    )
  })

  it('does so on the corpora, also as built', () => {
    const texts = [
      ...corpusFiles('json').map(({ text }) => text),
      ...corpusFiles('text').map(({ text }) => text),
      ...JSON.parse(recorded[0]).map(({ stdout }) => stdout),
      recorded[1],
    ]
    const expected = texts.map(oracle)
    expect([texts.map((text) => count(text)), texts.map((text) => built(text, name))]).toEqual([expected, expected])
    expect(JSON.parse(toonsmith(['pack', '--raw', '--json', '--tokenizer', name], recorded[1]).stdout).tokens).toBe(
      expected.at(-1),
    )
  })

  it.each(['a', ' ', '=', '\n', '从备份中导入会话时如果目标目录已经存在', '😀🎉', 'ACGTTGCAA'])(
    'does so on an unbroken run of %j',
    (unit) => {
      for (const length of [255, 257, 5000]) {
        const text = unit.repeat(length / unit.length)
        expect(count(text)).toBe(oracle(text))
      }
    },
  )

  it('stops only beyond a limit', () => {
    const long = fc.tuple(mixed, fc.nat(600)).map(([text, times]) => text.slice(0, 1).repeat(times) + text)
    const agrees = (text, limit) =>
      count(text) <= limit ? count(text, limit) === count(text) : count(text, limit) > limit
    fc.assert(fc.property(long, fc.nat(20), agrees), { seed: 15, numRuns: 500 })
  })
})

import { readFileSync } from 'node:fs'
import { ToonsmithError } from 'toonsmith'
import { writeAs } from 'toonsmith/formats'
import { inRoot } from '../locations.js'
import type { Random } from '../seeded-random.js'

const PIECES = [
  ...[...',:"\'\\[]{}=?`~#-|.*$&!<>;%@ \t\n\r\0'],
  ...[
    '\n  ',
    '\n- ',
    '- ',
    ': ',
    '[2]',
    '[1:]',
    '[:]',
    '[]',
    '{a}',
    '{a,b}:',
    '${a}',
    '${',
    '~dense\n',
    '\n~end',
    '~lines[1] ',
    '~folded\n',
    '\n~[3] ',
    '{:>4}',
    '```',
    '**',
    '---\n',
  ],
  ...[
    'a',
    'id',
    '__proto__',
    'constructor',
    'prototype',
    'toString',
    'toJSON',
    'length',
    'null',
    'true',
    '0',
    '-0',
    '1e400',
    '9007199254740993',
    '1.50',
  ],
  ...[
    '\\u',
    '\\ud800',
    '\ud800',
    '\ufeff',
    '\u2028',
    '語',
    '😀',
    '<a>',
    '</a>',
    '&a ',
    '*a',
    '<<: ',
    '!!int ',
    '<![CDATA[',
    '_x0040_',
  ],
]

/** Sound documents in every format, to be mutated. */
export function seedDocuments(): string[] {
  const read = (path: string): string => readFileSync(inRoot(path), 'utf8')
  const fixtures: { input: string; expected?: unknown }[] = ['dense', 'lines', 'folded'].flatMap((name) =>
    JSON.parse(read(`spec/fixtures/${name}.json`)),
  )
  const values = [
    JSON.parse(read('examples/issues.json')),
    ...fixtures.flatMap(({ expected }) => (expected === undefined ? [] : [expected])),
  ]
  const written = values.flatMap((value) =>
    (['toon', 'json', 'jsonl', 'xml', 'yaml', 'csv'] as const).flatMap((format) => {
      try {
        return [writeAs(format, value)]
      } catch (error) {
        if (error instanceof ToonsmithError) return []
        throw error
      }
    }),
  )
  return [...fixtures.map(({ input }) => input), ...written, '{id} [{a.b}] {c[]} {{x}}', 'items[*].a."b.c".**.x*y[2]']
}

export function nextInput(seeds: string[], random: Random): string {
  const pieces = (most: number): string =>
    Array.from({ length: 1 + random.below(most) }, () => random.pick(PIECES)).join('')
  let text = random.below(8) === 0 ? pieces(12) : random.pick(seeds)
  for (let edits = 1 + random.below(4); edits > 0; edits--) {
    const at = random.below(text.length + 1)
    const other = random.pick(seeds)
    const from = random.below(other.length)
    const kind = random.below(400)
    // Now and then a long run, which is what shows recursion and quadratic time.
    const insert =
      kind === 0
        ? pieces(2).repeat(20_000)
        : kind < 200
          ? pieces(2)
          : kind < 300
            ? other.slice(from, from + random.below(30))
            : ''
    text = text.slice(0, at) + insert + text.slice(at + random.below(4))
  }
  return text
}

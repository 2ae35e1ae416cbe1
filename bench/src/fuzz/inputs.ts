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
    '~let §a = ',
    '§a',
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

/** What no writer of ours makes. */
const ONLY_READ = [
  "[{'id': 1, 'at': datetime.datetime(2026, 1, 5, 9, 30, tzinfo=datetime.timezone.utc), 'sum': Decimal('9.50'), 'tags': (\"a\", None)}]",
  "[(UUID('12345678-1234-5678-1234-567812345678'), datetime.timedelta(days=1, seconds=5), True, '\\x41\\n')]",
  'level=info msg="disk \\"a\\" is full" took=1.50 retry\nlevel=warn msg= took=2\n',
  'name = "shop"\nat = 2026-01-05T09:30:00.123456Z\n[[item]]\nprice = 9.50\nsize = { a.b = [1, 0x1f] }\n',
  '  PID TTY   LAST SEEN  COMMAND\n    1 ?     5m ago     init --quiet\n12345 pts/0            語 x\n',
  ' id | name\n----+------\n  1 | Ada +\n    | King\n(1 row)\n',
  '+----+------+\n| id | name |\n+----+------+\n|  1 | a|b  |\n+----+------+\n1 row in set (0.00 sec)\n',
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
    (['toon', 'json', 'jsonl', 'xml', 'yaml', 'csv', 'markdown', 'table'] as const).flatMap((format) => {
      try {
        return [writeAs(format, value)]
      } catch (error) {
        if (error instanceof ToonsmithError) return []
        throw error
      }
    }),
  )
  return [
    ...fixtures.map(({ input }) => input),
    ...written,
    ...ONLY_READ,
    '{id} [{a.b}] {c[]} {{x}}',
    'items[*].a."b.c".**.x*y[2]',
  ]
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

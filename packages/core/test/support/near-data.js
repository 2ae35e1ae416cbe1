import fc from 'fast-check'

/** Each word is unique, so that none can pass for another that was lost. `@` stands for the next one. */
function withWords(skeleton) {
  let serial = 0
  return skeleton.replace(/@/g, () => `w${(serial++).toString(26).replace(/\d/g, (digit) => 'qrstuvwxyz'[digit])}`)
}

const VALUES = [
  '@',
  '@ @',
  '@ #@',
  '#@',
  '4812',
  '1234e56',
  '1e3',
  '0.50',
  '007',
  'True',
  'NULL',
  '"@ @"',
  "'@'",
  '[@, @]',
  '{@: @}',
  '@: @',
  '!@ @',
  '',
  '|',
  '@, @',
]
const value = fc.oneof({ weight: 3, arbitrary: fc.constantFrom('@', '@ @', '7') }, fc.constantFrom(...VALUES))

const keyLine = fc.oneof(
  { weight: 12, arbitrary: value.map((each) => `@: ${each}`) },
  { weight: 2, arbitrary: value.map((each) => `@:\n  @: ${each}`) },
  { weight: 2, arbitrary: value.map((each) => `@:\n  - ${each}\n  - @`) },
  { weight: 2, arbitrary: value.map((each) => `@[2]{@,@}:\n  @,${each}\n  @,@`) },
  fc.constantFrom('# @ @', '  # @', '---', '', '@ @ @', '- @', '```', '<<: {a: @}\na: @', '@[2]: 1.50,1e3'),
)

const table = fc
  .tuple(
    fc.constantFrom(',', '\t', ';'),
    fc.constantFrom('', '', '', '@ @\n\n', '# @\n'),
    fc.array(fc.tuple(value, fc.constantFrom('1', '2', '1,5', '@', '"@', '')), { minLength: 1, maxLength: 12 }),
  )
  .map(([delimiter, title, rows]) => title + [['@', '@'], ...rows].map((row) => row.join(delimiter)).join('\n'))

const markup = fc
  .array(fc.constantFrom('<b>@</b>', '<b c="@"/>', '@', '<!-- @ -->', '<?pi @?>', '\n  '), { maxLength: 9 })
  .map((parts) => `<a>${parts.join('')}</a>`)

const json = fc
  .tuple(fc.constantFrom('', '', '@:\n```json\n', '// @\n'), fc.constantFrom('', '\n', '\n```\n@', ' @'))
  .map(([before, after]) => `${before}[${'{"id": "@", "n": 1}, '.repeat(6)}{}]${after}`)

const lines = fc.array(keyLine, { minLength: 1, maxLength: 8 }).map((each) => each.join('\n'))

/** Text that parses, or nearly parses, as YAML, TOON, CSV, XML or JSON. */
export const nearData = fc.oneof(lines, lines, table, markup, json).map((skeleton) => withWords(`${skeleton}\n`))

const hash = fc.stringMatching(/^(?:[a-f]{7}|[a-f\d]{7})$/)
const COLUMNS = [
  hash,
  fc.constantFrom('ok  ', 'FAIL', '?   '),
  fc.constantFrom('ok', 'FAIL', 'skip'),
  fc.constantFrom('Ada King', 'Bob', 'Chen Wei', 'Dee'),
  fc.nat(99).map((n) => `ex.com/p${n}`),
  fc.nat(99).map((n) => `0.0${n}s`),
  fc.nat(99).map((n) => `web-${n}`),
  fc.nat(9999).map(String),
  fc.constantFrom('Fix login', 'Add export', 'Bump to v2', 'wip'),
]

/** A listing in which every row is a record, the first too. */
export const headlessTable = fc
  .tuple(fc.shuffledSubarray(COLUMNS, { minLength: 2, maxLength: 4 }), fc.constantFrom('\t', ','))
  .chain(([columns, delimiter]) =>
    fc.array(
      fc.tuple(...columns).map((cells) => `${cells.join(delimiter)}\n`),
      { minLength: 8, maxLength: 20 },
    ),
  )
  .map((rows) => rows.join(''))

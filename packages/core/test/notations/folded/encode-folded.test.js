import fc from 'fast-check'
import { decode, decodeFromLines, decodeStreamSync, encodeFolded, FOLDED_LEGEND } from 'toonsmith'
import { detectFormat, readAs } from 'toonsmith/formats'
import { countTokens } from 'toonsmith/tokens'
import { describe, expect, it } from 'vitest'
import { runs } from '../../support/arbitraries.js'
import { corpusFiles } from '../../support/corpus.js'
import { thrown } from '../../support/outcomes.js'

const PIECES = [
  ...[
    '~',
    '~~',
    '~end',
    '~folded',
    '~[2] {}',
    '~noeol',
    '~crlf',
    '~"',
    '{}',
    '{',
    '}',
    '{:>3}',
    '"',
    '""',
    '\\',
    '#',
    '```',
  ],
  ...[
    '',
    '',
    ' ',
    '  ',
    '\t',
    '\r',
    '\ufeff',
    '\ud800',
    '😀',
    '語',
    '\0',
    '\x1b[0m',
    '\u2028',
    '|',
    '│',
    '[',
    ']',
    '(',
    ':',
    '/',
    '=',
  ],
  ...['a', 'bb', 'src/x', 'x.ts:12:', 'a.ts-3-', '7', '42', '100%]', 'the', 'two words', '@@ -1 +1 @@'],
]
const piece = fc.array(fc.constantFrom(...PIECES), { maxLength: 2 }).map((pieces) => pieces.join(''))
const cell = fc.oneof({ weight: 6, arbitrary: fc.constantFrom('a', 'bb', 'ccc', '7', '42', '1999') }, piece)
const fixed = fc.oneof(
  piece,
  fc.constantFrom(' ', ' ', '  ', ' | ', ' /var/lib/app/', ' 2026-12-25T07:49:33Z ', ' [', '%] ', ' "', '" '),
)
const hole = fc.record({ before: fixed, pad: fc.constantFrom('', 'padStart', 'padEnd'), width: fc.nat(9) })

/** Lines that share a template, whose text and cells are full of the notation's own signs. */
const block = fc
  .tuple(
    fc.array(hole, { maxLength: 4 }),
    fixed,
    fc.array(fc.array(cell, { minLength: 4, maxLength: 4 }), { minLength: 1, maxLength: 9, size: 'max' }),
    fc.constantFrom('\n', '\n', '\r\n'),
    fc.constantFrom('', '', '2026-12-25 07:49:33 build/out/42.log '),
  )
  .map(([holes, last, rows, end, lead]) =>
    rows
      .map(
        (cells) =>
          lead +
          holes.map(({ before, pad, width }, at) => before + (pad ? cells[at][pad](width) : cells[at])).join('') +
          last +
          end,
      )
      .join(''),
  )
const text = fc
  .array(fc.oneof(block, block, piece, fc.string({ unit: 'binary' })), { maxLength: 4 })
  .map((parts) => parts.join(''))

it('gives back the very same string, however its document was saved or split', () => {
  const seen = { blocks: 0, left: 0, right: 0, repeats: 0, quoted: 0, escapedRows: 0 }
  const property = fc.property(text, (given) => {
    const folded = encodeFolded(given)
    expect(decode(folded)).toBe(given)
    expect(decode(`\ufeff${folded.replaceAll('\n', '\r\n')}\r\n`)).toBe(given)
    expect(decodeFromLines(folded.split(/\r\n|[\n\r\v\f\x85\u2028\u2029]/))).toBe(given)
    expect([...decodeStreamSync(folded.split('\n'))]).toEqual([{ type: 'primitive', value: given }])
    expect([folded.isWellFormed(), readAs(detectFormat(folded), folded)]).toEqual([true, given])
    const patterns = {
      blocks: /\{\}/,
      left: /\{:</,
      right: /\{:>/,
      repeats: /^[^{]*\n/,
      quoted: /\}.*\}.*\n"/,
      escapedRows: /\}.*\n~~/,
    }
    for (const [name, pattern] of Object.entries(patterns)) {
      if (
        folded
          .split(/^~\[/m)
          .slice(1)
          .some((each) => pattern.test(each))
      )
        seen[name]++
    }
  })
  fc.assert(property, runs(4000))
  expect(Math.min(...Object.values(seen)), JSON.stringify(seen)).toBeGreaterThan(3)
})

it.each(corpusFiles('text'))('takes $name there and back', ({ text: given }) => {
  expect(decode(encodeFolded(given))).toBe(given)
})

it('refuses a document that was cut anywhere after its first line of text', () => {
  const folded = encodeFolded(`start\n${lines(9, (n) => `/var/lib/app/data/${n}.db`)}`)
  for (let end = '~folded\ns'.length; end < folded.length; end++) {
    expect(thrown(() => decode(folded.slice(0, end))).line).toBeGreaterThan(1)
  }
})

it('stays within the expansion limit', () => {
  const given = `${'x'.repeat(9000)}\n`.repeat(4100)
  expect(decode(encodeFolded(given)) === given).toBe(true)
})

it('is explained in at most 60 tokens', () => {
  expect(countTokens(FOLDED_LEGEND)).toBeLessThanOrEqual(60)
})

function lines(count, line) {
  return Array.from({ length: count }, (_, n) => `${line(n)}\n`).join('')
}

const templatesOf = (given) => encodeFolded(given).match(/^~\[.*/gm) ?? []
const NAMES = [
  'total',
  'refund',
  'tax',
  'empty',
  'rounding',
  'coupon',
  'currency',
  'stock',
  'limits',
  'export',
  'undo',
  'audit',
]

describe('for its reader', () => {
  it.each([
    [
      'pads as the text does',
      (n) => `tests/test_orders.py::test_${NAMES[n]} PASSED [${`${n * 10}`.padStart(3)}%]`,
      'tests/test_orders.py::{} PASSED [{:>4}]',
    ],
    ['splits a path only after a folder', (n) => `src/api/v2/orders/handler_${NAMES[n]}.ts`, 'src/api/v2/orders/{}'],
    [
      'keeps a time whole',
      (n) => `2026-12-25T07:49:${10 + n}Z web-1 /api/v2/orders/${n}`,
      '{} web-1 /api/v2/orders/{}',
    ],
    ['keeps code whole', (n) => `src/api/client.ts:${n + 5}:  throw new Error('${NAMES[n]}')`, 'src/api/client.ts:{}'],
    [
      "keeps a search's path whole",
      (n) => `src/api/client.ts${n % 3 ? `-${n}-` : `:${n}:`}  run(${n})`,
      'src/api/client.ts{}',
    ],
    [
      'keeps a sentence whole',
      (n) => `07:49:33 web-1 app[77]: Cannot find module '${NAMES[n]}' here`,
      '07:49:33 web-1 app[77]: {}',
    ],
    [
      'keeps a quoted phrase whole',
      (n) => `192.0.2.1 - - "GET /shop/${NAMES[n]} HTTP/1.1" 200`,
      '192.0.2.1 - - "{}" 200',
    ],
    ['states a repeat once', () => 'Waiting for the lock', 'Waiting for the lock'],
  ])('%s', (_, line, template) => {
    expect(templatesOf(lines(12, line))).toEqual([`~[12] ${template}`])
  })

  it.each([
    ['source code', lines(12, (n) => `    export const ${NAMES[n]} = createHandler(options, ${n})`)],
    ['prose', lines(12, (n) => `The nightly job has finished with the ${NAMES[n]} report in time.`)],
    ['a diff', `@@ -1,0 +1,12 @@\n${lines(12, (n) => `+/var/lib/app/data/files/${n}.db`)}`],
    ['two lines', lines(2, (n) => `/var/lib/app/data/files/with/a/very/long/path/that/is/shared/${n}.db`)],
  ])('leaves %s alone', (_, given) => {
    expect(templatesOf(given)).toEqual([])
  })

  it('allows more than six holes only under a heading', () => {
    const rows = lines(30, (n) => `${Array.from({ length: 8 }, (_, at) => `${n + at} 192.0.2.1`).join(' ')}`)
    const holes = (given) => templatesOf(given)[0].split('{').length - 1
    expect([holes(rows), holes(`A  B  C\n${rows}`)]).toEqual([6, 8])
  })
})

it('gives a listing one template or none', () => {
  const entry = (at) =>
    `${at % 8 < 4 ? 'drwxr-xr-x  2' : '-rw-r--r--  1'} dev dev ${`${at % 8 < 4 ? 4096 : at * 131}`.padStart(6)} Mar ${10 + (at >> 2)} 09:${10 + (at >> 2)} name${at}\n`
  const folded = encodeFolded(Array.from({ length: 40 }, (_, at) => entry(at)).join(''))
  expect((folded.match(/^~\[/gm) ?? []).length).toBeLessThanOrEqual(1)
})

import { readAs, writeAs } from 'toonsmith/formats'
import { countTokens } from 'toonsmith/tokens'
import { pack } from 'toonsmith/tools'
import { expect, it } from 'vitest'
import { PythonGrammar } from '../../src/formats/python/python-grammar.ts'

const asJson = (text) => writeAs('json', readAs('python', text, { numbers: 'exact' }), { indentSize: 0 })

it('has a grammar without ambiguity', () => {
  expect(new PythonGrammar(true).parse('[]', 'safe')).toEqual([])
})

it.each([
  ["[{'a': True, \"it's\": None}, (), (1,), (2, False), (3)]", '[{"a":true,"it\'s":null},[],[1],[2,false],3]'],
  ["['\\n\\t\\\\\\'\\x00\\u00e9\\U0001f600', u'a']", '["\\n\\t\\\\\'\\u0000é😀","a"]'],
  ["[Decimal('100.50'), 2.0, -0.0, 1e-05, 12345678901234567890123]", '[100.50,2.0,-0.0,1e-05,12345678901234567890123]'],
  ["[UUID('3f2a9c1e-7b44-4d0a-9e55-0c6f1d2b8a77')]", '["3f2a9c1e-7b44-4d0a-9e55-0c6f1d2b8a77"]'],
  ['[datetime.date(2026, 1, 5), datetime.time(9, 30, 0, 50)]', '["2026-01-05","09:30:00.000050"]'],
  ['[datetime.datetime(2026, 1, 5, 0, 0, tzinfo=datetime.timezone.utc)]', '["2026-01-05T00:00:00+00:00"]'],
  [
    "[datetime.time(1, 2, tzinfo=datetime.timezone(datetime.timedelta(days=-1, seconds=73800), 'NST'))]",
    '["01:02:00-03:30[NST]"]',
  ],
  ["[datetime.time(1, 2, tzinfo=zoneinfo.ZoneInfo(key='Europe/Oslo'))]", '["01:02:00[Europe/Oslo]"]'],
  ['[datetime.timedelta(days=2, seconds=5, microseconds=70), datetime.timedelta(0)]', '["P2DT5.000070S","PT0S"]'],
  ["{1: 'a', '__proto__': {}}", '{"1":"a","__proto__":{}}'],
  ["{'long': 'one '\n         'string',\n 'b': [1,\n       2,]}", '{"long":"one string","b":[1,2]}'],
  ["(1, 'a')\r\n(2, 'b')\r\n", '[[1,"a"],[2,"b"]]'],
])('reads %s', (text, json) => {
  expect(asJson(text)).toBe(json)
})

it.each([
  ["[__import__('os')]", 'UNSUPPORTED_VALUE', 2],
  ["[Decimal('NaN')]", 'UNSUPPORTED_VALUE', 2],
  ['[1, nan]', 'UNSUPPORTED_VALUE', 5],
  ['[datetime.datetime(2026, 1, 5, 2, 30, fold=1)]', 'UNSUPPORTED_VALUE', 2],
  ["[b'ab']", 'UNSUPPORTED_VALUE', 2],
  ["{'a', 'b'}", 'SYNTAX', 5],
  ['[1 + 2]', 'SYNTAX', 4],
  ['[1,,]', 'SYNTAX', 4],
  ['[007]', 'SYNTAX', 2],
  ['(1,) (2,)', 'SYNTAX', 6],
  ['{None: 1}', 'SYNTAX', 2],
  ["{1: 'a', '1': 'b'}", 'DUPLICATE_KEY', 10],
  ["['a]", 'BAD_STRING', 2],
  ["['\\d']", 'BAD_STRING', 3],
  ['['.repeat(5000), 'TOO_DEEP', 101],
])('refuses %s, and leaves it text', (text, code, column) => {
  expect(() => readAs('python', text)).toThrow(expect.objectContaining({ code, line: 1, column }))
  expect(pack(text, { fold: true }).text).toBe(text)
})

const row = (id) =>
  `{'id': ${id}, 'total': Decimal('${id * 7}.${id % 2 ? '50' : '5'}'), 'paid': ${id % 3 ? 'False' : 'True'}, 'note': None}`
const ROWS = `[${Array.from({ length: 40 }, (_, id) => row(id)).join(', ')}]`

it('is a table under fold, with every digit', () => {
  const { text, tokens } = pack(ROWS, { fold: true })
  expect(text).toMatch(/^1,7\.50,?.*\n2,14\.5\b/m)
  expect(tokens).toBeLessThan(0.7 * countTokens(ROWS))
})

it('is cut between records', () => {
  expect(pack(ROWS, { fold: true, maxTokens: 100 }).omitted).toMatchObject([{ kind: 'items', total: 40 }])
})

it('gives no default to a number that is spelled otherwise', () => {
  const rows = ['9.5', '9.5', '9.5', '9.5', '9.50'].map((fee, id) => `{'id': ${id}, 'fee': Decimal('${fee}')}`)
  expect(pack(`[${rows}]`, { fold: true }).text).toContain('9.50')
})

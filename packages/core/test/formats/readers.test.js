import { ExactNumber } from 'toonsmith'
import { readAs, writeAs } from 'toonsmith/formats'
import { describe, expect, it } from 'vitest'
import { thrown } from '../support/outcomes.js'

function withWarnings(format, text, options) {
  const warnings = []
  return [readAs(format, text, { ...options, onWarning: ({ message }) => warnings.push(message) }), warnings]
}

describe('reads', () => {
  it.each([
    ['json', '{"a":1}\n{\n "a": 2\n}{"a":3}', [{ a: 1 }, { a: 2 }, { a: 3 }]],
    ['json', '\ufeff{"id":7205759403792793611}', { id: '7205759403792793611' }],
    ['json', '```json\n{"a":1}\n```\n', { a: 1 }],
    ['jsonl', '{"a":1}\r\n\r\n', [{ a: 1 }]],
    ['jsonl', '[\n  {"a":1}\n]\n', [{ a: 1 }]],
    ['xml', '<p><lot>0E12</lot><pin>0042</pin><ver>3.10</ver></p>', { p: { lot: '0E12', pin: '0042', ver: '3.10' } }],
    [
      'xml',
      '<r><ok n="1"/><no/><ok n="3"/><ok/></r>',
      { r: { '#children': [{ ok: { '@n': '1' } }, { no: '' }, { ok: [{ '@n': '3' }, ''] }] } },
    ],
    ['xml', '<p>a <b>b</b> <i>c</i></p>', { p: { '#children': ['a ', { b: 'b' }, ' ', { i: 'c' }] } }],
    [
      'xml',
      '\n<?xml version="1.0"?><x:a xmlns:x="u"><![CDATA[<&>]]>&#233;</x:a>',
      { 'x:a': { '@xmlns:x': 'u', '#text': '<&>é' } },
    ],
    ['xml', '<!DOCTYPE a [<!ENTITY co "Acme">]><a>&co;</a>', { a: 'Acme' }],
    [
      'yaml',
      'a: no\nb: 3.10\nc: 0755\nd: 1.5\ne: ~\n1.0: .inf\nf: !!float 3.10\ng: 2026-01-01',
      { a: 'no', b: '3.10', c: '0755', d: 1.5, e: null, '1.0': '.inf', f: 3.1, g: '2026-01-01' },
    ],
    ['yaml', '%YAML 1.1\n---\na: no', { a: 'no' }],
    ['yaml', '---\na: 1\n---\nb: 2\n---\n', [{ a: 1 }, { b: 2 }]],
    ['yaml', 'a: &x {p: 1, q: 2}\nb:\n  q: 3\n  <<: *x', { a: { p: 1, q: 2 }, b: { q: 3, p: 1 } }],
    ['yaml', 'a: !Ref b', { a: { '!Ref': 'b' } }],
    ['csv', '\ufeffsku,bin\r\n\r\nA1,north\r\n,\r\n', [{ sku: 'A1', bin: 'north' }]],
    ['csv', 'tag,,tag,tag_2\nred,2,big,x\n', [{ tag: 'red', column_2: 2, tag_3: 'big', tag_2: 'x' }]],
    [
      'csv',
      'zip,id,n,ok\n02134,7205759403792793611,1.5,true\n10115,1,,false',
      [
        { zip: '02134', id: '7205759403792793611', n: 1.5, ok: true },
        { zip: '10115', id: '1', n: null, ok: false },
      ],
    ],
    [
      'csv',
      'name;price\nTee;1,5\nMilch;1,234',
      [
        { name: 'Tee', price: 1.5 },
        { name: 'Milch', price: 1.234 },
      ],
    ],
    ['csv', 'sep=|\na|b\n1,5|2', [{ a: '1,5', b: 2 }]],
    ['csv', 'a, b\n1, "x, y"\n', [{ a: 1, b: 'x, y' }]],
    [
      'csv',
      'a, b\n1, x\n2,"y, z"\n',
      [
        { a: 1, b: 'x' },
        { a: 2, b: 'y, z' },
      ],
    ],
    ['csv', 'a,b,,\n1,2,,\n', [{ a: 1, b: 2 }]],
    ['csv', 'name\nAda\nBob Smith\n', [{ name: 'Ada' }, { name: 'Bob Smith' }]],
    ['csv', '__proto__,b\n1,5" disk\n', JSON.parse('[{"__proto__":1,"b":"5\\" disk"}]')],
    ['csv', 'id,body\n1,"Use:\n```csv\na,b\n```\n"\n', [{ id: 1, body: 'Use:\n```csv\na,b\n```\n' }]],
    ['csv', 'name\nSmith; John\nDoe; Jane\n', [{ name: 'Smith; John' }, { name: 'Doe; Jane' }]],
    [
      'csv',
      'name,,\nann,x,y\nbob,z,w\n',
      [
        { name: 'ann', column_2: 'x', column_3: 'y' },
        { name: 'bob', column_2: 'z', column_3: 'w' },
      ],
    ],
    ['xml', '<a>\n```xml\n&lt;b/>\n```\n</a>', { a: '\n```xml\n<b/>\n```\n' }],
    ['xml', '<!DOCTYPE r [<!-- <!ENTITY a "old"> --><!ENTITY a "new">]><r>&a;</r>', { r: 'new' }],
    ['jsonl', '\ufeff{"a":1}\n\ufeff{"a":2}\n', [{ a: 1 }, { a: 2 }]],
    ['yaml', 'a: !!float 1', { a: 1 }],
    ['yaml', '[0.0000007, 3.0e-4, 1e3, .5, 10]', [7e-7, 3e-4, 1000, 0.5, 10]],
    ['yaml', 'a: 1\n---\n---\nb: 2\n---\n', [{ a: 1 }, null, { b: 2 }]],
    ['tsv', 'id\tlat,lon,alt\n1\t1,2,3\n', [{ id: 1, 'lat,lon,alt': '1,2,3' }]],
    [
      'tsv',
      'a\tb\n"Hi" she said\t12"\n"x\t3"\n',
      [
        { a: '"Hi" she said', b: '12"' },
        { a: '"x', b: '3"' },
      ],
    ],
    ['csv', 'a,b\r\n"x\r\ny",5"\r\n', [{ a: 'x\r\ny', b: '5"' }]],
    ['csv', 'a,b\r"x\ry",z\r', [{ a: 'x\ny', b: 'z' }]],
    ['xml', '<!DOCTYPE a [<!ENTITY c "&#169; A &amp; B">]><a>&c;</a>', { a: '© A & B' }],
    [
      'xml',
      '<!DOCTYPE a [<!ATTLIST b k (x|y) "x" u CDATA #IMPLIED v CDATA #FIXED "1&gt;0">]><a><b/><b k="y"/></a>',
      {
        a: {
          b: [
            { '@k': 'x', '@v': '1>0' },
            { '@k': 'y', '@v': '1>0' },
          ],
        },
      },
    ],
    ['toon', '[1]{a}:\n  1\n\n    at stack\n', [{ a: 1 }, '    at stack']],
    ['tsv', 'a\tb\nx, y\t2\n', [{ a: 'x, y', b: 2 }]],
    ['toon', 'start\n[1]{a}:\n  1\n\nmiddle\n[1]{a}:\n  2\n\n', ['start', { a: 1 }, 'middle', { a: 2 }]],
    ['dense', '~dense\n[{a=1}]\n~end\n~dense\n[1]{a}:\n2\n~end\n', [{ a: 1 }, { a: 2 }]],
  ])('%s %j', (format, text, expected) => {
    expect(JSON.stringify(readAs(format, text))).toBe(JSON.stringify(expected))
  })

  it.each([
    ['json', '[7205759403792793611]'],
    ['yaml', '- 7205759403792793611'],
  ])('an exact number in %s', (format, text) => {
    expect(readAs(format, text, { numbers: 'exact' })).toEqual([new ExactNumber('7205759403792793611')])
  })
})

describe('warns', () => {
  it.each([
    ['json', '{"a":1,\n"a":2}', { strict: false }, { a: 2 }, /^Line 2: Duplicate key "a"/],
    ['json', 'Here it is:\n```json\n[1]\n```\nEnjoy!', {}, [1], /around the code fence/],
    [
      'csv',
      'Stock report,,\n\nsku,bin,n\nA1,north,2\n',
      {},
      [{ sku: 'A1', bin: 'north', n: 2 }],
      /title row "Stock report"/,
    ],
    ['json', '{"a": "//", // one\n/* "two */ "b": 2}', { strict: false }, { a: '//', b: 2 }, /^Comments .* line 1/],
    ['jsonc', '{"a": [1,],}', {}, { a: [1] }, /^Trailing commas/],
    ['yaml', 'a: "#"\nb: | # one\n  # text\n# two\n', {}, { a: '#', b: '# text\n' }, /^Comments .* line 2/],
    ['yaml', '[0.50, 007, 1234e56]', {}, ['0.50', '007', '1234e56'], /0.50 stays text.* 2 more/],
    ['xml', '<a>\n<!-- one --><?two?></a>', {}, { a: '\n' }, /^Comments .* line 2/],
    ['csv', 'n\n3.9\n3.10\n', {}, [{ n: '3.9' }, { n: '3.10' }], /"n" stays text: "3.10"/],
    ['toon', 'a: 1\n# one', {}, { a: 1 }, /^Comments .* line 2/],
    ['csv', 'a,b\n,\n1,2', {}, [{ a: 1, b: 2 }], /^Line 2: a row has only empty cells/],
    ['tsv', 'a\tb\n1\t"x\n2\t12"\n', {}, [{ a: 1, b: 'x\n2\t12' }], /^Line 2: .* could also be rows/],
    ...['$5', '1.23457E+17', 'soon', 'Total'].map((cell) => [
      'csv',
      `n\n1\n2\n${cell}\n`,
      {},
      [{ n: '1' }, { n: '2' }, { n: cell.replaceAll('"', '') }],
      `"n" stays text: "${cell.replaceAll('"', '').replace(/[+$]/, '\\$&')}" on line 4`,
    ]),
    ['csv', 'a;b\nx;1,234\n', {}, [{ a: 'x', b: '1,234' }], /"b" stays text/],
    ['csv', 'a;b\n1.234;1,5\n', {}, [{ a: '1.234', b: 1.5 }], /"a" stays text/],
    [
      'csv',
      'Size,\nwide,high\n1,2\n',
      {},
      [
        { Size: 'wide', column_2: 'high' },
        { Size: '1', column_2: '2' },
      ],
      /real header/,
    ],
  ])('%s %j', (format, text, options, value, warning) => {
    expect(withWarnings(format, text, options)).toEqual([value, [expect.stringMatching(warning)]])
  })
})

describe('refuses', () => {
  const bomb = `a0: &a0 [x,x,x,x,x,x,x,x,x]\n${[1, 2, 3, 4, 5, 6, 7, 8, 9].map((n) => `a${n}: &a${n} [${`*a${n - 1},`.repeat(9)}]`).join('\n')}`
  it.each([
    ['json', '{\n  "a": [1,]\n}', { code: 'SYNTAX', line: 2, column: 11 }],
    ['json', '{"a":1,"\\u0061":2}', { code: 'DUPLICATE_KEY', column: 8 }],
    ['json', '{"a":"x\ny"}', { code: 'BAD_STRING', line: 1, column: 6 }],
    ['json', '["\\x"]', { code: 'BAD_STRING', column: 3 }],
    ['json', '{ // a\n}', { code: 'SYNTAX', column: 3, hint: expect.stringContaining('--no-strict') }],
    ['dense', '~dense2\nx\n~end', { code: 'BAD_MARKER', line: 1, hint: expect.stringContaining('upgrade') }],
    ['json', '', { code: 'SYNTAX', line: 1 }],
    ['jsonl', '{"a":1}\n{a:2}\n', { code: 'SYNTAX', line: 2, column: 2 }],
    ['xml', '<a>\n<b></a>', { code: 'SYNTAX', line: 2 }],
    [
      'xml',
      '<!DOCTYPE a [<!ENTITY e SYSTEM "notes.txt">]><a>&e;</a>',
      { code: 'SYNTAX', hint: expect.stringContaining('never expanded') },
    ],
    ['xml', '<!DOCTYPE a [<!ENTITY x "x"><!ENTITY e "&x;&x;">]><a>&e;</a>', { code: 'SYNTAX', line: 1 }],
    [
      'xml',
      `<!DOCTYPE a [<!ENTITY e "${'x'.repeat(50_000)}">]><a>${'&e;'.repeat(5000)}</a>`,
      { code: 'EXPANSION_LIMIT', line: 1 },
    ],
    ['xml', '<![語TA[\ud800', { code: 'SYNTAX', column: 8 }],
    ['yaml', `- a: 1\n${'<<: '.repeat(20_000)}`, { code: 'SYNTAX', line: 2 }],
    ['yaml', `[1]{a}:\n  2\n${'- {a,b}:\n'.repeat(20_000)}`, { code: 'SYNTAX', line: 1 }],
    ['yaml', 'a: 1\na: 2', { code: 'DUPLICATE_KEY', line: 2 }],
    ['yaml', 'a: &x [*x]', { code: 'SYNTAX', column: 8 }],
    ['yaml', '? [a]\n: 1', { code: 'UNSUPPORTED_VALUE', line: 1 }],
    ['yaml', bomb, { code: 'EXPANSION_LIMIT' }],
    ['csv', 'a,b\n"x\ny",2\n1,2,3\n', { code: 'WIDTH_MISMATCH', line: 4 }],
    ['csv', 'a,b\n1,2\n3\n', { code: 'WIDTH_MISMATCH', line: 3 }],
    ['csv', 'a,b\n1,"open\n', { code: 'BAD_STRING', line: 2 }],
    ['dense', 'a: 1\nb: 2', { code: 'BAD_MARKER', line: 1 }],
    ['dense', '~dense\n[{a=1}]\n~end\n~dense\n[2]{a}:\n2\n', { code: 'MISSING_END', line: 6 }],
    ['dense', '~dense\n[{a=1}]\n~end\n~den', { code: 'MISSING_END', line: 4 }],
    ['toon', '[1]{a}:\n  1\njunk: 3\n', { code: 'TRAILING_CONTENT', line: 3 }],
  ])('%s (%#)', (format, text, expected) => {
    expect(thrown(() => readAs(format, text))).toMatchObject(expected)
  })
})

describe('writes', () => {
  it('CSV in which formulas stay text, unless told otherwise', () => {
    const records = [{ '=h': '=1+1', b: '@x', c: -5, d: '-5', e: { n: [1] }, f: null }]
    expect(writeAs('csv', records)).toBe(`'=h,b,c,d,e,f\n'=1+1,'@x,-5,-5,"{""n"":[1]}",\n`)
    expect(writeAs('csv', records, { formulaGuard: false })).toContain('\n=1+1,@x,')
  })

  it('Markdown in which pipes and markup stay text', () => {
    expect(writeAs('markdown', [{ created_at: 'a|b\n<i>*c*</i> [d](e) _f_' }])).toBe(
      '| created_at |\n| --- |\n| a\\|b<br>&lt;i&gt;\\*c\\*&lt;/i&gt; \\[d\\](e) \\_f\\_ |\n',
    )
  })

  it('YAML that a 1.1 reader would read the same', () => {
    expect(writeAs('yaml', { a: 'no', b: '3.10' })).toBe('a: "no"\nb: "3.10"\n')
    expect(writeAs('yaml', [1e-7, 1e21, '=', '\x85\x7f', { '\ufeffa': '\ufeff' }])).toBe(
      '- 1.0e-7\n- 1.0e+21\n- "="\n- "\\u0085\\u007f"\n- "\\ufeffa": "\\ufeff"\n',
    )
  })

  it.each([
    ['csv', [{ a: 1 }, 2], '$[1]'],
    ['xml', { a: [{ b: '\0' }] }, '$.a[0].b'],
    ['markdown', [[1]], '$[0]'],
  ])('no %s for %j, and says where', (format, value, path) => {
    expect(thrown(() => writeAs(format, value))).toMatchObject({ code: 'UNSUPPORTED_VALUE', path })
  })
})

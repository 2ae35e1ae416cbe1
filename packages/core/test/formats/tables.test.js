import fc from 'fast-check'
import { readAs, readList, writeAs } from 'toonsmith/formats'
import { describe, expect, it } from 'vitest'
import { runs } from '../support/arbitraries.js'

const rowsOf = (format, ...lines) => readAs(format, `${lines.join('\n')}\n`)
const table = (...lines) => rowsOf('table', ...lines)
const refusal = (code, line) => expect.objectContaining({ code, line })

describe('columns under a header', () => {
  it('reads headings of two words, values with spaces and empty cells', () => {
    expect(
      table(
        'CONTAINER ID   IMAGE     CREATED       PORTS      NAMES',
        '4c01db0b339c   nginx     2 hours ago   80/tcp     web',
        'd7886598dbe2   redis:7   3 days ago               cache',
      ),
    ).toEqual([
      { 'CONTAINER ID': '4c01db0b339c', IMAGE: 'nginx', CREATED: '2 hours ago', PORTS: '80/tcp', NAMES: 'web' },
      { 'CONTAINER ID': 'd7886598dbe2', IMAGE: 'redis:7', CREATED: '3 days ago', PORTS: '', NAMES: 'cache' },
    ])
  })

  it('reads numbers that are set right, and a last heading that is wider than its values', () => {
    expect(
      table(
        'Filesystem 1K-blocks   Used Mounted on',
        '/dev/vda   263174212 123456 /',
        'tmpfs             64      0 /run',
      ),
    ).toEqual([
      { Filesystem: '/dev/vda', '1K-blocks': 263174212, Used: 123456, 'Mounted on': '/' },
      { Filesystem: 'tmpfs', '1K-blocks': 64, Used: 0, 'Mounted on': '/run' },
    ])
  })

  it('reads a row that a wide value has pushed aside', () => {
    const rows = table(
      'USER   PID    VSZ   RSS TTY   COMMAND',
      'root     1  16844  1204 ?     init splash',
      'root     2      0     0 ?     [kthreadd]',
      'ada    931 1184402816 412000 pts/0 node  server.js',
    )
    expect(rows[2]).toEqual({
      USER: 'ada',
      PID: 931,
      VSZ: 1184402816,
      RSS: 412000,
      TTY: 'pts/0',
      COMMAND: 'node  server.js',
    })
  })

  it.each([
    ['as a terminal shows them', ['NAME    CITY  N', '東京都  a b   1', 'Oslo          2']],
    ['by code points', ['NAME    CITY  N', '東京都     a b   1', 'Oslo          2']],
  ])('reads wide characters that are padded %s', (_, lines) => {
    expect(table(...lines)[0]).toEqual({ NAME: '東京都', CITY: 'a b', N: 1 })
  })

  it('names a first column that has no heading', () => {
    expect(table('       total  used', 'Mem:     240    40', 'Swap:      0     0')[0]).toEqual({
      column_1: 'Mem:',
      total: 240,
      used: 40,
    })
  })

  it.each([
    [
      'a title',
      [
        'Active connections (only servers)',
        'Proto Recv-Q Local Address   State',
        'tcp        0 0.0.0.0:22      LISTEN',
      ],
      2,
    ],
    ['no header', ['total 12', '-rw-r--r-- 1 ada ada 120 a.txt'], 1],
    ['a plain list', ['bin', 'boot', 'dev'], 1],
    ['a second table', ['NAME  AGE', 'a     1d', '', 'KIND  N', 'b     2'], 4],
    ['a repeated header', ['NAME  AGE', 'a     1d', 'NAME  AGE', 'b     2d'], 3],
    ['an overflow beside empty cells', ['NAME  OWNER  N', 'a            1', 'a-very-long-name x'], 3],
  ])('refuses %s, with the line', (_, lines, line) => {
    expect(() => table(...lines)).toThrow(refusal('AMBIGUOUS_FORMAT', line))
  })
})

describe('boxes', () => {
  const ROWS = [
    { id: 1, name: 'a | b' },
    { id: 22, name: '' },
  ]

  it.each([
    ['psql', [' id | name  ', '----+-------', '  1 | a | b', ' 22 | ', '(2 rows)', '']],
    [
      'mysql',
      [
        '+----+-------+',
        '| id | name  |',
        '+----+-------+',
        '|  1 | a | b |',
        '| 22 |       |',
        '+----+-------+',
        '2 rows in set (0.00 sec)',
      ],
    ],
    [
      'sqlite3',
      ['┌────┬───────┐', '│ id │ name  │', '├────┼───────┤', '│ 1  │ a | b │', '│ 22 │       │', '└────┴───────┘'],
    ],
    ['dashes', ['id  name ', '--  -----', '1   a | b', '22       ']],
  ])('reads what %s prints', (_, lines) => {
    expect(table(...lines)).toEqual(ROWS)
  })

  it('joins the lines of a cell that goes on', () => {
    expect(table(' id | note ', '----+------', '  1 | one +', '    | two', '  2 | c++', '(2 rows)')).toEqual([
      { id: 1, note: 'one\ntwo' },
      { id: 2, note: 'c++' },
    ])
  })

  it('notices that rows are missing', () => {
    expect(() => table(' id | a', '----+---', '  1 | x', '(2 rows)')).toThrow(refusal('COUNT_MISMATCH', 4))
  })
})

it.each(['table', 'markdown'])('reads back the %s that it writes', (format) => {
  const text = fc.array(fc.constantFrom('a', 'b c', 'x  y', '東京', 'é', '|', '*', '<', '&', '-', '+', '`', '\\'), {
    maxLength: 4,
  })
  const row = fc.record(
    { 'full name': text.map((each) => `n${each.join('')}`), n: fc.integer(), note: text.map((each) => each.join('')) },
    { noNullPrototype: true },
  )
  const check = (rows) => {
    expect(readAs(format, writeAs(format, rows))).toEqual(rows)
  }
  fc.assert(fc.property(fc.array(row, { minLength: 1, maxLength: 5 }), check), runs(500))
})

it('writes a table in which no text moves the cursor', () => {
  expect(writeAs('table', [{ a: 'x\n\x1b[2J', n: 5 }])).toBe(
    'a                 n\n--------------  ---\n"x\\n\\u001b[2J"    5\n',
  )
})

describe('Markdown', () => {
  it('reads the tables of a document, but none in a code fence', () => {
    const lines = [
      '# Title',
      '',
      'a | b',
      '--|--',
      '`x\\|y` | **2**',
      '',
      '```',
      '| no |',
      '| -- |',
      '```',
      '',
      '| c |',
      '|:-:|',
      '| 1 |',
    ]
    expect(rowsOf('markdown', ...lines)).toEqual([[{ a: '`x|y`', b: '**2**' }], [{ c: 1 }]])
  })

  it('refuses a row with a cell too many', () => {
    expect(() => rowsOf('markdown', '', '| a |', '| - |', '| 1 | 2 |')).toThrow(refusal('WIDTH_MISMATCH', 4))
  })
})

describe('logfmt', () => {
  const LOG = 'level=info msg="a \\"b\\"\\n" ms=1.50 id=007 retry\n\nlevel=warn ms=2.25 id=8 url=/a?b=c err=\n'

  it('gives each key one type, whole or streamed', () => {
    const rows = [
      { level: 'info', msg: 'a "b"\n', ms: 1.5, id: '007', retry: true },
      { level: 'warn', ms: 2.25, id: '8', url: '/a?b=c', err: '' },
    ]
    expect(readAs('logfmt', LOG)).toEqual(rows)
    expect([...readList('logfmt', () => [LOG.slice(0, 20), LOG.slice(20)])()]).toEqual(rows)
  })

  it.each([
    ['panic: out of memory', 'SYNTAX'],
    ['msg="open', 'BAD_STRING'],
    ['a=1 a=2', 'DUPLICATE_KEY'],
  ])('refuses the line %s', (line, code) => {
    expect(() => readAs('logfmt', LOG + line)).toThrow(refusal(code, 4))
  })
})

describe('TOML', () => {
  it('keeps every digit of numbers and times', () => {
    const text =
      'id = 9223372036854775807\nfee = 1_0.50\nat = 2026-01-05T07:32:00.999999Z\n[[a]]\n"__proto__".b = 0xff\n[[a]]\n'
    expect(writeAs('jsonl', readAs('toml', text, { numbers: 'exact' }))).toBe(
      '{"id":9223372036854775807,"fee":10.50,"at":"2026-01-05T07:32:00.999999Z","a":[{"__proto__":{"b":255}},{}]}\n',
    )
  })

  it('says where it is broken', () => {
    expect(() => readAs('toml', 'a = 1\na = 2\n')).toThrow(refusal('SYNTAX', 2))
  })
})

describe('a column of CSV', () => {
  const column = (name, cells, options) => {
    const rows = readAs('csv', `n;${name}\n${cells.map((cell) => `1;${cell}\n`).join('')}`, {
      numbers: 'exact',
      ...options,
    })
    return writeAs(
      'json',
      rows.map((row) => row[name]),
      { indentSize: 0 },
    )
  }

  it.each([
    ['x', ['9.50', '10.25', '100.00', ''], '[9.50,10.25,100.00,null]'],
    ['x', ['2.0', '1.25', '-0.0', '1e-05'], '[2.0,1.25,-0.0,1e-05]'],
    ['x', ['1.234,5', '20,25'], '[1234.5,20.25]'],
    ['x', ['1,234.50', '7'], '[1234.50,7]'],
    ['x', ['3.9', '3.10'], '["3.9","3.10"]'],
    ['fee', ['3.9', '3.10'], '[3.9,3.10]'],
    ['appVersion', ['1.10', '1.20'], '["1.10","1.20"]'],
    ['version', ['1', '2'], '[1,2]'],
    ['zip', ['01234', '12345'], '["01234","12345"]'],
    ['x', ['+4712345678', '555 123 456'], '["+4712345678","555 123 456"]'],
    ['x', ['192.168.100.200'], '["192.168.100.200"]'],
  ])('named %s with %j is %s', (name, cells, json) => {
    expect(column(name, cells)).toBe(json)
  })

  it('warns of amounts that stay text, and says what settles them', () => {
    const warnings = []
    column('usd', ['$1234.5', '$2'], { onWarning: ({ message }) => warnings.push(message) })
    expect(warnings).toEqual([expect.stringContaining('--types "usd=number"')])
  })

  it.each([
    ['number', ['$1,234.50', '(5)', '007', '12%'], '[1234.50,-5,7,12]'],
    ['string', ['1', ''], '["1",""]'],
    ['boolean', ['TRUE', 'false', ''], '[true,false,null]'],
  ])('is a %s if it is told so', (type, cells, json) => {
    expect(column('x', cells, { types: { x: type } })).toBe(json)
  })

  it('refuses a cell that does not fit its type, and a type for no column', () => {
    expect(() => column('x', ['1', 'soon'], { types: { x: 'number' } })).toThrow(refusal('UNSUPPORTED_VALUE', 3))
    expect(() => column('x', ['1'], { types: { y: 'number' } })).toThrow(/no such column/)
  })
})

describe('dotted columns', () => {
  it('come back as they were nested', () => {
    const rows = [
      { id: 1, user: { name: 'Ada', tags: ['a', 'b'] }, links: [] },
      { id: 2, user: { name: 'Bob', tags: ['c'] }, links: [{ to: 5 }] },
      { id: 3, user: null, links: [] },
    ]
    const csv = writeAs('csv', rows, { flatten: true })
    expect(csv.split('\n')[0]).toBe('id,user.name,user.tags.0,user.tags.1,links,links.0.to,user')
    expect(readAs('csv', csv, { unflatten: true })).toEqual(rows)
  })

  it('refuse a value that has columns below it', () => {
    const clash = expect.objectContaining({ code: 'DUPLICATE_KEY', path: '$[0]' })
    expect(() => readAs('csv', 'a,a.b\n1,2\n', { unflatten: true })).toThrow(clash)
  })
})

it.each([
  ['<s><case/></s>', { s: { case: [''] } }],
  ['<s><case>1</case><out/><case>2</case></s>', { s: { case: ['1', '2'], out: '' } }],
])('makes a list of the elements that are named, in %s', (xml, value) => {
  expect(readAs('xml', xml, { xmlLists: ['case'] })).toEqual(value)
})

it.each([
  ['json', '{"a": NaN}', /no NaN/],
  ['yaml', 'a:\n\tb: 1\n', /indented with a tab/],
])('names the cause of broken %s', (format, text, hint) => {
  expect(() => readAs(format, text)).toThrow(expect.objectContaining({ hint: expect.stringMatching(hint) }))
})

it('refuses a first line of more words than any header has', () => {
  const wide = (words) => `${'A  '.repeat(words)}\n${'1  '.repeat(words)}`
  expect(Object.keys(readAs('table', wide(500))[0])).toHaveLength(500)
  expect(() => readAs('table', wide(501))).toThrow(/over 500 words/)
})

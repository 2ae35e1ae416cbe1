import { describe, expect, it } from 'vitest'
import { failureOf, toonsmith } from './support/command.js'

const out = (args, input) => {
  const { status, stdout, stderr } = toonsmith(args, input)
  expect({ status, stderr: status === 0 ? '' : stderr }).toEqual({ status: 0, stderr: '' })
  return stdout
}
const convert = (from, to, input, ...more) =>
  out(['--from', from, '--to', to, '--indent', to === 'json' ? '0' : '2', ...more], input)
const filter = (from, to, input, jq, ...more) => convert(from, to, input, '--jq', jq, ...more)
const rows = (count, row) => Array.from({ length: count }, (_, n) => `${row(n)}\n`).join('')

describe('YAML through a filter', () => {
  const list = '- name: b\n  ssl: off\n- name: a\n  ssl: "off"\n'

  it.each([
    ['dev: {ssl: off}\nprod: {ssl: "off"}\n', '.prod', 'ssl: "off"\n'],
    ['dev: {ssl: off}\nprod: {ssl: "off"}\n', '.dev', 'ssl: off\n'],
    [list, 'sort_by(.name)', '- name: a\n  ssl: "off"\n- name: b\n  ssl: off\n'],
    [list, 'del(.[0])', '- name: a\n  ssl: "off"\n'],
    [list, 'map(select(.ssl == "off"))', list],
    ['a: off\nb: 1\n', '.b = "off"', 'a: off\nb: "off"\n'],
    [
      'on: push\nmode: 0644\nv: 3.10\nsha: 1234e56\nn: 1e3\n',
      '.',
      'on: push\nmode: 0644\nv: 3.10\nsha: 1234e56\nn: 1e3\n',
    ],
    ['timeout: 2.0\nlr: 1.0\n', '.timeout *= 2 | .lr *= 3', 'timeout: 4\nlr: 3\n'],
  ])('keeps the meaning of %j under %s', (input, jq, output) => expect(filter('yaml', 'yaml', input, jq)).toBe(output))

  it('stops where it cannot tell which value had quotes', () => {
    const error = failureOf(['--from', 'yaml', '--to', 'yaml', '--jq', 'map(.ssl) | unique'], list)
    expect(error.message).toContain('whether "off" had quotes')
  })

  it('writes each output as a document under -r', () => {
    expect(filter('json', 'yaml', '[{"a":1},{"a":2}]', '.[]', '-r')).toBe('a: 1\n---\na: 2\n')
  })
})

it.each([
  ['toml', 'yaml', 'lr = 1.0\n', 'lr: 1.0\n'],
  ['yaml', 'json', 'lr: 1.0\npython: 3.10\n', '{"lr":1.0,"python":3.10}\n'],
  ['yaml', 'toon', 'python: 3.10\nsha: 1234e56\nprice: 9.50\n', 'python: "3.10"\nsha: "1234e56"\nprice: 9.5\n'],
  ['json', 'jsonl', '{"a":1.0,"b":9.50,"c":1e3,"d":0.0000001}', '{"a":1.0,"b":9.50,"c":1e3,"d":0.0000001}\n'],
  ['toml', 'toon', 'a = 1e3\n', 'a: 1000\n'],
  ['csv', 'toon', 'a,b\n9.50,x\n', '[1]{a,b}:\n  9.5,x\n'],
  ['csv', 'csv', 'country,2023,2022\nPeru,1,2\n', 'country,2023,2022\nPeru,1,2\n'],
  ['json', 'yaml', '{"404":1,"200":2}', '"404": 1\n"200": 2\n'],
  ['yaml', 'json', '404: a\n200: b\n', '{"404":"a","200":"b"}\n'],
  ['toml', 'json', '[a]\nb = 1\n[a.2]\n[a.1]\nc = 1\n', '{"a":{"b":1,"2":{},"1":{"c":1}}}\n'],
  ['csv', 'csv', 'n,ok,r\n1,TRUE,.5\nNA,FALSE,NA\n', 'n,ok,r\n1,TRUE,.5\nNA,FALSE,NA\n'],
  ['csv', 'json', 'id,n\n1,""\n2,5\n', '[{"id":1,"n":""},{"id":2,"n":5}]\n'],
  ['csv', 'csv', 'id,n\n1,""\n2,5\n3,\n', 'id,n\n1,""\n2,5\n3,\n'],
  ['xml', 'xml', '<p><q><b>Hello</b>\n<i>world</i></q>!</p>\n', '<p><q><b>Hello</b>\n<i>world</i></q>!</p>\n'],
  [
    'xml',
    'xml',
    '<!DOCTYPE plist SYSTEM "p.dtd">\n<plist>1</plist>\n',
    '<!DOCTYPE plist SYSTEM "p.dtd">\n<plist>1</plist>\n',
  ],
  ['yaml', 'json', 'a: 1\n...\n# note\n...\n---\nb: 2\n', '[{"a":1},{"b":2}]\n'],
  ['markdown', 'json', '> | a | b |\n> | - | - |\n> | 1 | x |\n', '[{"a":1,"b":"x"}]\n'],
  ['table', 'json', 'NAME\u00a0\u00a0AGE\nweb\u00a0\u00a0\u00a012\n', '[{"NAME":"web","AGE":12}]\n'],
])('from %s to %s keeps order, meaning and spelling of %j, with a filter too', (from, to, input, output) => {
  expect(convert(from, to, input)).toBe(output)
  expect(filter(from, to, input, '.')).toBe(output.replace(',.5', ',0.5'))
})

it.each([
  ['csv', `kind,id,note\n${rows(30, (n) => `same,${n},n${n}`)}`],
  [
    'xml',
    `<deps>\n${rows(30, (n) => `  <dep>\n    <groupId>org.same</groupId>\n    <name>n${n}</name>\n  </dep>`)}</deps>\n`,
  ],
])('keeps the order of %s through auto', (format, input) => {
  const cheap = out(['--from', format, '--to', 'auto'], input)
  expect(out(['--to', format], cheap)).toBe(input)
})

describe('a column under a calculation', () => {
  it.each([
    ['.097\n.2', 0.297],
    ['1.5\nNA\nn/a\n2', 3.5],
    ['12.50-\n(1.25)\n−0.25\n20.00', 6],
    ['-1.250E+01\n2.5E+00', -10],
    ['2 500,00\n1,50', 2501.5],
  ])('is numbers where that is plain: %j', (cells, sum) => {
    const input = `k;x\n${cells.replace(/^/gm, 'a;')}\n`
    expect(Number(filter('csv', 'json', input, 'map(.x) | add'))).toBeCloseTo(sum)
  })

  it.each([
    ['Konto;Betrag\na;1.200\nb;950\n', 'map(.Betrag) | add'],
    ['host;ports\na;22,80\nb;21,25\n', 'sort_by(.ports)'],
    ['host;open\na;22,80\nb;443\n', 'map(.open) | max'],
    ['k,rate2\na,1.5\nb,pending\nc,2\n', 'map(select(.rate2 > 0.15))'],
    ['k,v\na,1.10\nb,3.9\n', 'max_by(.v)'],
    ['disk,Use%\na,45%\nb,9%\n', 'map(select(."Use%" > 40))'],
    ['disk,size\na,10G\nb,9G\n', 'map(select(.size > 9))'],
  ])('stops in %j under %s, short or long, and names --types', (input, jq) => {
    const { hint } = failureOf(['--from', 'csv', '--jq', jq], input)
    expect(hint).toContain('--types')
  })

  it('stops before a long input has any output', () => {
    const input = `id,use\n${rows(400_000, (n) => `${n},${n % 99}%`)}`
    const { status, stdout } = toonsmith(
      ['--from', 'csv', '--each', '--jq', 'select(.use > 50)', '--to', 'jsonl'],
      input,
    )
    expect({ status, stdout }).toEqual({ status: 1, stdout: '' })
  })

  it.each([
    ['Konto;Betrag\na;1.200\nb;950\n', 'map(.Betrag) | add', ['--types', 'Betrag=number'], '2150'],
    ['zip,n\n02134,1\n01067,2\n', 'sort_by(.zip) | .[0].n', [], '2'],
    ['use,n\n45%,1\n9%,2\n', 'map(.n) | add', [], '3'],
    ['use,n\n45%,1\n9%,2\n', 'map(.use | rtrimstr("%") | tonumber) | add', [], '54'],
    ['name,active\nAda,TRUE\nBob,FALSE\n', 'map(select(.active)) | length', [], '1'],
  ])('goes on in %j under %s', (input, jq, more, answer) =>
    expect(filter('csv', 'json', input, jq, ...more)).toBe(`${answer}\n`),
  )
})

describe('CSV as people save it', () => {
  const records = '2024-03-01,Bakery,-12.50\n2024-03-02,Rent,-800.00\n'
  const clean = `date,what,amount\n${records}`

  it.each([records, '1,Ada,30\n2,Bob,41\n', 'Ada,30\nBob,41\n'])('without a header names --columns: %j', (input) => {
    expect(failureOf(['--from', 'csv'], input).hint).toContain('--columns')
  })

  it('takes the names of --columns', () =>
    expect(convert('csv', 'csv', records, '--columns', 'date,what,amount')).toBe(clean))

  it.each([
    `Account,12345\nPeriod,March\n${clean}`,
    `Account,12345,\n\n${clean}`,
    `${clean}Ending balance,187.50\n`,
    `${clean}Total,,-812.50\n`,
  ])('leaves out a summary, and says so: %j', (input) => {
    const { stdout, stderr } = toonsmith(['--from', 'csv', '--to', 'csv'], input)
    expect(stdout).toBe(clean)
    expect(stderr).toContain('was left out')
  })

  it('refuses a last record that was cut short', () => {
    expect(failureOf(['--from', 'csv'], `${clean}2024-03-03,Bak`).code).toBe('WIDTH_MISMATCH')
  })

  it('keeps a header that has no records', () => expect(convert('csv', 'csv', 'a,b\n')).toBe('a,b\n'))

  it('guards formulas, spares amounts, and reads both back', () => {
    const json = `[{"a":"@al","b":"-$5.00","c":"'=1"}]\n`
    const csv = convert('json', 'csv', json)
    expect(csv).toBe("a,b,c\n'@al,-$5.00,''=1\n")
    expect(convert('csv', 'json', csv)).toBe(json)
    expect(convert('csv', 'json', csv, '--no-formula-guard')).toContain(`"'@al"`)
  })
})

describe('dotted columns', () => {
  it('give back a key that has a point or a backslash', () => {
    const json = `${JSON.stringify([{ labels: { 'app.kubernetes.io/name': 'web' }, 'a\\': { 'b\\.c': 'x\\' } }])}\n`
    expect(convert('csv', 'json', convert('json', 'csv', json, '--flatten'), '--unflatten')).toBe(json)
  })

  it('that clash get a hint that works', () => {
    const input = 'score,score.best\n1,2\n'
    const [, jq] = /--jq '(.*)'/.exec(failureOf(['--from', 'csv', '--unflatten'], input).hint)
    expect(filter('csv', 'json', input, jq)).toBe('[{"score":{"value":1,"best":2}}]\n')
  })
})

it.each([
  ['<s><tc/><other/><tc/></s>', '2'],
  ['<s><tc a="1" b="2" c="3"/></s>', '1'],
])('does not miscount the elements of %s', (input, count) => {
  expect(failureOf(['--jq', '.s.tc | length'], input).hint).toContain('--xml-list tc')
  expect(filter('xml', 'json', input, '.s.tc | length', '--xml-list', 'tc')).toBe(`${count}\n`)
})

describe('--each on a long input', () => {
  const long = rows(100_000, (n) => `{"id":${n},"note":"${'x'.repeat(40)}"}`)

  it('ends at halt', () => {
    expect(out(['--each', '--jq', 'if .id == 2 then halt else .id end', '--to', 'jsonl'], long)).toBe('0\n1\n')
  })

  it('refuses a repeated key, with its line', () => {
    const { status, stderr } = toonsmith(['--each', '--jq', 'empty', '--to', 'jsonl'], `${long}{"id":1,"id":2}\n`)
    expect(status).toBe(1)
    expect(stderr).toMatch(/Duplicate key.*line 100001/s)
  })
})

it.each(['"', "'", '"""', "'''"])('reads a string of 125,000 characters between %s in TOML', (quote) => {
  const accent = quote[0] === '"' ? '\\u00e9' : 'é'
  const text = `a = ${quote}${`word ${accent}😀 and more `.repeat(8000)}${quote}\nb = 1\n`
  expect(JSON.parse(convert('toml', 'json', text))).toEqual({ a: 'word é😀 and more '.repeat(8000), b: 1 })
})

import { spawnSync } from 'node:child_process'
import { chmodSync, existsSync, lstatSync, readdirSync, readFileSync, statSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { decode } from 'toonsmith'
import { countTokens } from 'toonsmith/tokens'
import { describe, expect, it } from 'vitest'
import { corpusFiles } from '../../core/test/support/corpus.js'
import { COMMAND, failureOf, folderWith, records, start, toonsmith } from './support/command.js'

const JSON_ROWS = JSON.stringify(records(30))

describe('converting', () => {
  it('takes a long id there and back with every digit', () => {
    const { stdout } = toonsmith([], '{"id":7205759403792793611}')
    expect([stdout, toonsmith(['--indent', '0'], stdout).stdout]).toEqual([
      'id: 7205759403792793611\n',
      '{"id":7205759403792793611}\n',
    ])
  })

  it.each(corpusFiles('json'))('takes $name to TOON and back', ({ path, text }) => {
    expect(JSON.parse(toonsmith([], toonsmith([path]).stdout).stdout)).toEqual(JSON.parse(text))
  })

  it("takes the reference command's flags", () => {
    expect(toonsmith(['-e', '--delimiter', '|', '--indent', '4'], '{"a":{"b":[1,2]}}').stdout).toBe(
      'a:\n    b[2|]: 1|2\n',
    )
    expect(JSON.parse(toonsmith(['-d', '--no-strict'], 'steps[1]:\n  - mix\n  - bake').stdout)).toEqual({
      steps: ['mix', 'bake'],
    })
  })

  it('prints real counts on standard error, and says when dense would save more', () => {
    const { stdout, stderr } = toonsmith(['--stats'], JSON_ROWS)
    expect(stderr).toContain(`compact JSON ${countTokens(JSON_ROWS)}, toon ${countTokens(stdout.trimEnd())} (`)
    expect(stderr).toContain('dense would have saved more')
  })

  it('writes lines, and names what the template leaves out', () => {
    const { stdout, stderr } = toonsmith(
      ['--to', 'lines', '--template', '{id} [{state}]', '--no-header'],
      JSON.stringify(records(2)),
    )
    expect([stdout, stderr]).toEqual(['0 [closed]\n1 [open]\n', 'toonsmith: The template leaves out: title\n'])
  })

  it('passes the dense flags on', () => {
    for (const flags of [
      ['--no-defaults', '--no-patterns'],
      ['--literal', 'state,title'],
    ]) {
      expect(toonsmith(['--to', 'dense', ...flags], JSON_ROWS).stdout).toContain('[30]{id,state,title}:')
    }
  })

  it('names a --literal path that matches nothing', () => {
    for (const command of [['--to', 'dense'], ['pack'], ['--follow']]) {
      const { stderr } = toonsmith([...command, '--literal', 'state,titel'], JSON.stringify(records(1)[0]))
      expect(stderr).toBe('toonsmith: No field matches --literal "titel", so it had no effect.\n')
    }
  })

  it('changes no type from YAML to YAML', () => {
    const yaml = 'a: 0.50\nb: 1.0\nc: 0755\nd: no\ne: "1"\nf: !Ref x\n1: 2026-01-01\ng: 7205759403792793611\nh: null\n'
    expect(toonsmith(['--from', 'yaml', '--to', 'yaml'], yaml.replace(' null', ''))).toMatchObject({
      stdout: yaml,
      stderr: '',
    })
    expect(toonsmith(['--to', 'yaml'], '---\na: 1.0\n---\n---\nb: 2\n').stdout).toBe('a: 1.0\n---\nnull\n---\nb: 2\n')
  })

  it('warns of comments where the format is named, and does not claim that nothing is lost', () => {
    const yaml = `items:\n${'  - id: 1 # the same\n    state: open\n'.repeat(9)}`
    const cwd = folderWith({ 'a.yaml': yaml, 'b.jsonc': '{"a": 1, // one\n}' })
    expect(toonsmith(['a.yaml', '--to', 'auto'], '', { cwd }).stderr).toContain('Comments are left out')
    expect(toonsmith(['b.jsonc'], '', { cwd })).toMatchObject({
      stdout: 'a: 1\n',
      stderr: expect.stringContaining('Comments'),
    })
    expect(toonsmith(['check', 'a.yaml'], '', { cwd })).toMatchObject({ status: 0, stderr: '' })
    const [named, unnamed] = JSON.parse(toonsmith(['compare', '--json', 'a.yaml', '-'], yaml, { cwd }).stdout).files
    expect([named.recommendation, unnamed.best]).toEqual([
      expect.stringMatching(/JSON[.;].* Comments are left/),
      'input',
    ])
  })

  it('shows a fault with a caret, on standard error only', () => {
    const { status, stdout, stderr } = toonsmith([], '{"語": [1,}')
    expect([status, stdout]).toEqual([1, ''])
    expect(stderr).toContain('  1 | {"語": [1,}\n    |           ^\n')
  })
})

describe('--to auto', () => {
  it.each([
    JSON_ROWS,
    '{"error":"file not found"}',
    '{"a":"~"}',
    '{ "a": 1 }',
    '"\\ud800"',
    '{}',
    'a,b\n1,2\n',
    '<a>\n <b>1</b>\n</a>',
  ])('never raises the bill, and is read back: %.20s', (input) => {
    const { stdout } = toonsmith(['--to', 'auto'], input)
    expect(countTokens(stdout)).toBeLessThanOrEqual(countTokens(input))
    expect(toonsmith(['--to', 'json'], stdout)).toMatchObject({
      status: 0,
      stdout: toonsmith(['--to', 'json'], input).stdout,
    })
  })

  it.each([
    '',
    'fatal: not a git repository\n',
    '{"cut": [1,',
    'tags: [a, b]',
    `Notes\non\nthese\nrows\n\`\`\`json\n${JSON_ROWS}\n\`\`\`\n`,
    '\x89PNG\0\xff\xfe',
  ])('passes through what it cannot be sure of: %.20j', (text) => {
    const bytes = Buffer.from(text, text.includes('PNG') ? 'latin1' : 'utf8')
    expect(toonsmith(['--to', 'auto'], bytes)).toMatchObject({ status: 0, bytes })
  })
})

describe('bytes', () => {
  const csv = 'name,price\r\nCafé,€5\r\n'
  const utf16 = Buffer.from(`\ufeff${csv}`, 'utf16le')
  it.each([
    ['UTF-8 with a mark', Buffer.from(`\ufeff${csv}`)],
    ['UTF-16 from PowerShell', utf16],
    ['big-endian UTF-16', Buffer.from(utf16).swap16()],
    ['classic Mac line ends', Buffer.from(csv.replaceAll('\n', ''))],
  ])('in %s give the clean result', (_, bytes) => {
    expect(JSON.parse(toonsmith(['--to', 'json'], bytes).stdout)).toEqual([{ name: 'Café', price: '€5' }])
  })

  it.each([
    ['toon', 'a: 1\nb: caf\xe9 x', 2],
    ['json', '["\xc3\xa9",\n"\xff"]', 2],
    ['csv', 'a\n\xc4\xe3\xba\xc3\n', 2],
    ['yaml', 'a: \xe8\xaa', 1],
    ['csv', 'miasto\nKrak\xf3w\n', 2],
    ['csv', 'a\0\n\x001\0\n\0', 1],
  ])('that are not text are refused in %s', (format, text, line) => {
    expect(failureOf(['--from', format], Buffer.from(text, 'latin1'))).toMatchObject({
      exit: 1,
      code: 'BAD_ENCODING',
      line,
      hint: expect.stringContaining('--encoding'),
    })
  })

  it.each([
    [['--encoding', 'gbk'], 'a\n\xc4\xe3\xba\xc3\n', [{ a: '你好' }]],
    [['--encoding', 'windows-1252'], 'a\n\x80 \xe9\n', [{ a: '€ é' }]],
    [['--encoding', 'windows-1250'], 'a\n\xa3\xf3d\x9f\n', [{ a: 'Łódź' }]],
    [['--encoding', 'utf-16le'], 'a\0\n\0b\0\n\0', [{ a: 'b' }]],
    [['--encoding', 'windows-1252'], '\xef\xbb\xbfa\n\xc3\xa9\n', [{ a: 'é' }]],
  ])('under %j are read by their mark, or else as that (%#)', (flags, text, value) => {
    expect(
      JSON.parse(toonsmith(['--from', 'csv', '--to', 'json', ...flags], Buffer.from(text, 'latin1')).stdout),
    ).toEqual(value)
  })

  it.each([
    ['ISO-8859-1', 'latin1'],
    ['UTF-16', 'utf8'],
  ])('of XML that declares %s are read as %s', (declared, encoding) => {
    const xml = Buffer.from(`<?xml version="1.0" encoding="${declared}"?><a>Café</a>`, encoding)
    expect(JSON.parse(toonsmith(['--to', 'json'], xml).stdout)).toEqual({ a: 'Café' })
  })

  it.each(['a,b\n1,caf\xe9\n', 'a\0b\0', '\xff\xfe\0\0a\0\0\0'])(
    'that are no text pass through auto and run: %j',
    (text) => {
      const bytes = Buffer.from(text, 'latin1')
      const program = `process.stdout.write(Buffer.from(${JSON.stringify([...bytes])})); process.exitCode = 3`
      expect(toonsmith(['--to', 'auto'], bytes)).toMatchObject({ status: 0, bytes })
      expect(toonsmith(['run', '--', process.execPath, '-e', program])).toMatchObject({ status: 3, bytes })
    },
  )

  it('may arrive one at a time', async () => {
    const running = start([])
    for (const byte of Buffer.from('w: é😀語\n')) {
      running.child.stdin.write(Buffer.of(byte))
      await sleep(20)
    }
    running.child.stdin.end()
    expect([await running.ended, JSON.parse(running.stdout)]).toEqual([0, { w: 'é😀語' }])
  })
})

describe('-o', () => {
  it('takes the format from the name, and replaces a file only with --force', () => {
    const cwd = folderWith({ 'in.json': JSON_ROWS, 'old.dense': 'precious' })
    expect(failureOf(['in.json', '-o', 'old.dense'], '', { cwd })).toMatchObject({ exit: 2, code: 'FILE_EXISTS' })
    expect(toonsmith(['-o', 'old.dense', '--force'], '{"broken', { cwd }).status).toBe(1)
    expect(readFileSync(join(cwd, 'old.dense'), 'utf8')).toBe('precious')
    expect(toonsmith(['in.json', '-o', 'old.dense', '--force'], '', { cwd })).toMatchObject({ status: 0, stdout: '' })
    expect([readFileSync(join(cwd, 'old.dense'), 'utf8').slice(0, 6), readdirSync(cwd)]).toEqual([
      '~dense',
      ['in.json', 'old.dense'],
    ])
  })

  it("keeps a file's mode, a link, and what a log holds already", () => {
    const cwd = folderWith({ 'old.toon': '', log: 'before\n' })
    chmodSync(join(cwd, 'old.toon'), 0o664)
    symlinkSync('later.toon', join(cwd, 'link.toon'))
    const script = 'umask 22; for o in old.toon link.toon /dev/stdout; do echo 1 | "$0" "$1" -o $o --force >> log; done'
    spawnSync('sh', ['-c', script, process.execPath, COMMAND], { cwd })
    expect([statSync(join(cwd, 'old.toon')).mode & 0o777, lstatSync(join(cwd, 'link.toon')).isSymbolicLink()]).toEqual([
      0o664,
      true,
    ])
    expect(['later.toon', 'log'].map((name) => readFileSync(join(cwd, name), 'utf8'))).toEqual(['1\n', 'before\n1\n'])
  })

  it('leaves nothing behind when a write fails midway', () => {
    const cwd = folderWith({ 'in.json': JSON.stringify(records(9000)) })
    const { status, stderr } = spawnSync(
      'sh',
      ['-c', 'trap "" XFSZ; ulimit -f 8; exec "$0" "$1" in.json -o out.toon', process.execPath, COMMAND],
      { cwd },
    )
    expect([status, `${stderr}`, readdirSync(cwd)]).toEqual([
      1,
      expect.stringContaining('Cannot write "out.toon"'),
      ['in.json'],
    ])
  })

  it.runIf(existsSync('/dev/full'))('names a full disk', () => {
    expect(failureOf(['-o', '/dev/full'], '[1]')).toMatchObject({
      exit: 1,
      code: 'IO',
      message: expect.stringContaining('the disk is full'),
    })
  })
})

describe('a long list', () => {
  const rows = [...records(160_000), { id: 'last', extra: [1] }]
  const jsonl = rows.map((row) => JSON.stringify(row)).join('\n')

  it.each(['toon', 'dense', 'json'])(
    'streams from a pipe to %s and back, in a small heap, and leaves no spool',
    (to) => {
      const env = { ...process.env, TMPDIR: folderWith(), NODE_OPTIONS: '--max-old-space-size=48' }
      const { stdout } = toonsmith(['--to', to], jsonl, { env })
      expect(toonsmith(['--to', 'jsonl'], stdout, { env }).stdout === `${jsonl}\n`).toBe(true)
      expect(readdirSync(env.TMPDIR)).toEqual([])
    },
  )

  it('with a bad last line gives only the error, and no file', () => {
    const cwd = folderWith({ 'in.jsonl': `${jsonl}\n{"id":}` })
    for (const flags of [
      ['--to', 'json'],
      ['-o', 'out.json'],
    ]) {
      expect(failureOf(['in.jsonl', ...flags], '', { cwd })).toMatchObject({
        exit: 1,
        code: 'SYNTAX',
        line: 160_002,
        column: 7,
        file: 'in.jsonl',
      })
    }
    expect(readdirSync(cwd)).toEqual(['in.jsonl'])
  })

  it('is never dearer under auto, although its start promises a saving', () => {
    const row = (id) => `${id},${id < 115_000 ? 'active' : 'paused'},${'abcdefg'[id % 7]}${id % 977}\n`
    const csv = `id,status,code\n${Array.from({ length: 240_000 }, (_, id) => row(id)).join('')}`
    expect(csv.length).toBeGreaterThan(4 * 2 ** 20)
    expect(countTokens(toonsmith(['--to', 'auto'], csv).stdout)).toBeLessThanOrEqual(countTokens(csv))
  })

  it('passes through auto if it cannot be spooled, or has no header', () => {
    const env = { ...process.env, TMPDIR: join(folderWith(), 'missing') }
    const listing = `FAIL\tex.com/p\t0.002s\n${'ok  \tex.com/q\t0.002s\n'.repeat(220_000)}`
    for (const text of [jsonl, listing]) {
      const { status, stdout } = toonsmith(['--to', 'auto'], text, { env })
      expect([status, stdout === text]).toEqual([0, true])
    }
  })

  it.each([
    ['three lists in a row', (list) => `${list}\n${list}\n${list}\n`, 3],
    ['a fenced list', (list) => `Here:\n\`\`\`json\n${list}\n\`\`\`\n`, 90_000],
  ])('reads %s as it does a short one', (_, spell, length) => {
    const { status, stdout } = toonsmith(['--to', 'jsonl'], spell(JSON.stringify(rows.slice(0, 90_000))))
    expect([status, stdout.split('\n').length - 1]).toEqual([0, length])
  })

  it('leaves no file after Ctrl-C', async () => {
    const cwd = folderWith({ 'in.jsonl': `${jsonl}\n`.repeat(4) })
    const running = start(['in.jsonl', '-o', 'out.json'], { cwd })
    await expect.poll(() => readdirSync(cwd).length, { interval: 5, timeout: 30_000 }).toBe(2)
    running.child.kill('SIGINT')
    expect([await running.ended, readdirSync(cwd)]).toEqual([130, ['in.jsonl']])
  })

  it('ends quietly when its reader goes', async () => {
    const running = start([join(folderWith({ 'in.jsonl': jsonl }), 'in.jsonl')])
    running.child.stdout.once('data', () => running.child.stdout.destroy())
    expect([await running.ended, running.stderr]).toEqual([0, ''])
  })

  it('is refused where it must be held whole and is over the limit', () => {
    expect(failureOf(['--to', 'yaml', '--max-size', '5'], jsonl)).toMatchObject({ exit: 1, code: 'TOO_LARGE' })
  })
})

describe('--follow', () => {
  it.each(['toon', 'dense'])(
    'prints %s batches by count, by pause and when stopped, and reads them back',
    async (to) => {
      const running = start(['--follow', '--to', to, '--batch', '2', '--pause', '300ms'])
      running.child.stdin.write('starting\n{"n":1}\n{"n":2}\n{"n":3}\n  at stack\n~dense\n{"n":4444}\n')
      await expect.poll(() => running.stdout, { timeout: 20_000 }).toContain('4444')
      running.child.stdin.write('marker\n{"n":5}\n')
      await expect.poll(() => running.stdout, { interval: 5, timeout: 20_000 }).toContain('marker')
      running.child.kill('SIGTERM')
      expect(await running.ended).toBe(0)
      const all = ['starting', { n: 1 }, { n: 2 }, { n: 3 }, '  at stack', '~dense', { n: 4444 }, 'marker', { n: 5 }]
      expect(JSON.parse(toonsmith([], running.stdout).stdout)).toEqual(all)
    },
  )

  it('prints an unfinished last line when it is stopped', async () => {
    const running = start(['--follow'])
    running.child.stdin.write('starting\nhalf a li')
    await expect.poll(() => running.stdout, { timeout: 20_000 }).toBe('starting\n')
    running.child.kill('SIGINT')
    expect([await running.ended, running.stdout]).toEqual([0, 'starting\nhalf a li'])
  })

  it('makes each batch a document of its own', () => {
    const batches = toonsmith(
      ['--follow', '--to', 'dense', '--batch', '20'],
      records(30)
        .map((row) => `${JSON.stringify(row)}\n`)
        .join(''),
    ).stdout.split(/(?<=~end\n)/)
    expect(batches.map((batch) => decode(batch).length)).toEqual([20, 10])
  })
})

describe('check', () => {
  it('reports every file, and fails if one is bad', () => {
    const cwd = folderWith({ 'a.toon': 'a: 1', 'b.toon': 'a[2]: 1', 'c.dense': '~dense\n[1]\n~end\njunk' })
    expect(toonsmith(['check', 'a.toon'], '', { cwd })).toMatchObject({ status: 0, stdout: 'a.toon: valid toon\n' })
    expect(failureOf(['check', 'a.toon', 'b.toon', 'c.dense'], '', { cwd })).toMatchObject({
      exit: 1,
      code: 'COUNT_MISMATCH',
      file: 'b.toon',
      others: [{ code: 'TRAILING_CONTENT', file: 'c.dense' }],
    })
  })
})

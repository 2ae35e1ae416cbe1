import fc from 'fast-check'
import { decode } from 'toonsmith'
import { countTokens } from 'toonsmith/tokens'
import { pack, packText, wrapTool } from 'toonsmith/tools'
import { describe, expect, it } from 'vitest'
import { measureFailures, readRecording } from '../../../../bench/src/cuts/measure-failures.ts'
import { runs } from '../support/arbitraries.js'
import { sessionWith, texts } from '../support/session.js'

const lines = (count, line) => Array.from({ length: count }, (_, n) => `${line(n)}\n`).join('')
const name = (n) => `${['user', 'order', 'cart', 'tax', 'mail'][n % 5]}_${(n * 7919).toString(36)}`
const digest = (text, maxTokens = 1000) => packText(text, { maxTokens, keep: 'unusual' })

describe.each(measureFailures('tuning'))('the real output $name', ({ kind, failures, digest }) => {
  it('shows every distinct failure with its name and values, and the verdict', () => {
    expect(digest).toMatchObject({ failures, hasVerdict: true })
    expect(digest.tokens).toBeLessThanOrEqual(kind === 'passing' ? 150 : 1000)
  })
})

it('shows a cause that failed many tests once, and counts the others', () => {
  const { text } = digest(readRecording('tuning', 'pytest-two-causes.txt'))
  expect(text.match(/^E .*/gm)).toEqual([
    expect.stringContaining('shard 5187'),
    expect.stringContaining('signing key 4797'),
  ])
  expect(text.match(/^\[\d+ more like this: test_/gm)).toEqual([
    '[7 more like this: test_',
    '[32 more like this: test_',
  ])
})

it('finds the one line among thousands, with no word of failure to go by', () => {
  const KINDS = [
    [
      (n) => `tests/test_${n >> 6}.py::test_${name(n)} PASSED [${Math.floor(n / 50)}%]`,
      'tests/test_9.py::test_tax_x XPASS [50%]',
    ],
    [(n) => `ok  \tex.com/${name(n)}\t0.0${n % 97}s`, '?   \tex.com/cart\t[no test files]'],
    [
      (n) => `2026-12-25 07:${10 + (n >> 7)}:${10 + (n % 50)} INFO GET /${name(n)} 200 ${n % 31}ms`,
      '2026-12-25 07:30:11 INFO GET /cart 503 9ms',
    ],
    [(n) => `[${n}] ${['Starting job', 'Cache is warm', 'Wrote a file'][n % 3]}`, '    at Pool.take (db.js:41:9)'],
  ]
  const property = fc.property(fc.constantFrom(...KINDS), fc.integer({ min: 99, max: 4900 }), ([usual, odd], at) => {
    const { text } = digest(
      lines(5000, (n) => (n === at ? odd : usual(n))),
      300,
    )
    expect(text).toContain(`\n${odd}\n`)
    expect(text.endsWith(`${usual(4999)}\n`)).toBe(true)
  })
  fc.assert(property, runs(24))
})

it('goes by shape where it knows none of the words', () => {
  const wrong = { 70: 'odotettiin 1249, saatiin 1250', 310: 'yhteys katkesi portissa 7731' }
  const run = lines(400, (n) => (wrong[n] ? `testi ${name(n)} HYLÄTTY\n    ${wrong[n]}` : `testi ${name(n)} LÄPÄISTY`))
  const { text } = digest(`${run}Yhteensä 400, hylätty 2\n`, 300)
  for (const needed of [name(70), name(310), ...Object.values(wrong), 'Yhteensä 400']) expect(text).toContain(needed)
})

it('keeps a whole stack trace before warnings that repeat', () => {
  const trace = [
    'TypeError: x is null',
    ...Array.from({ length: 6 }, (_, n) => `    at step${'abcdef'[n]} (app.js:${n}:1)`),
  ]
  const log = lines(3000, (n) => trace[n - 1500] ?? `2026-12-25 ${n % 40 ? 'INFO served' : 'WARN slow'} /${name(n)}`)
  expect(digest(log, 500).text).toContain(trace.join('\n'))
})

it('reads on in a list in which nothing stands out, and folds before it cuts', () => {
  const list = lines(900, (n) => `/var/lib/app/data/files/${n}.db`)
  expect(digest(list, 300).tokens).toBeGreaterThan(270)
  expect(decode(packText(list, { maxTokens: countTokens(list) >> 1, keep: 'unusual', fold: true }).text)).toBe(list)
})

it('pages prose from its start, and names the lines that it left out', () => {
  const prose = lines(
    300,
    (n) => `In the ${name(n).slice(0, 3)} chapter, the river rose and the people of the town moved their goods uphill.`,
  )
  const { text, payload, nextOffset } = digest(prose, 200)
  expect(payload).toBe(prose.slice(0, nextOffset))
  expect(text).toContain(`lines ${payload.split('\n').length}-300 cut`)
})

it('is never over its budget, and all that it leaves out can be fetched by the lines that it names', () => {
  const recording = fc.constantFrom('node-test-tap', 'gcc-make', 'pytest-two-causes', 'ctest', 'go-logfmt', 'eslint')
  const property = fc.property(
    recording,
    fc.nat(300),
    fc.integer({ min: 40, max: 1500 }),
    (file, skipped, maxTokens) => {
      const all = readRecording('tuning', `${file}.txt`).split('\n')
      const given = all
        .slice(Math.min(skipped, all.length - 200))
        .map((line) => line.slice(0, 300))
        .join('\n')
      const { payload, tokens } = digest(given, maxTokens)
      const fetch = (_, range) => (range ? packText(given, { lines: range }).payload : '')
      expect(tokens).toBeLessThanOrEqual(maxTokens)
      expect(payload.replace(/^\[(?:\d+ more like this.*?)?(?:(?:; )?lines (\d+-\d+) cut)?\]\n/gm, fetch)).toBe(given)
    },
  )
  fc.assert(property, runs(60))
})

describe.each([
  ['a log', (n, level) => `2026-12-25 07:${10 + (n >> 6)}:${10 + (n % 50)} ${level} wrote ${name(n)}`],
  [
    'a log of JSON lines',
    (n, level) => JSON.stringify({ time: `2026-12-25T07:10:${10 + (n % 50)}Z`, level, msg: `wrote ${name(n)}` }),
  ],
])('%s with one FATAL in the middle', (_, entry) => {
  const log = lines(2000, (n) => entry(n, n === 1111 ? 'FATAL' : 'INFO'))

  it('keeps it in the proxy, which can then fetch the lines around it', () => {
    const { call } = sessionWith({ config: { defaults: { fold: true, pack: { maxTokens: 400 } } } })
    const [{ text }] = call('logs', {}, texts(log)).content
    expect(text).toContain(entry(1111, 'FATAL'))
    const answer = call('toonsmith_more', { id: /id="(\w+)"/.exec(text)[1], lines: '1111-1111' })
    expect(answer.content[0].text).toBe(`lines 1111-1111 of 2,000\n${entry(1110, 'INFO')}\n`)
  })

  it('keeps it in pack and wrapTool, unless a page is asked for', async () => {
    const options = { maxTokens: 400 }
    expect(pack(log, options).text).toContain('FATAL')
    expect((await wrapTool(() => log, options)()).content[0].text).toContain('FATAL')
    expect(pack(log, { ...options, offset: 0 }).nextOffset).toBeGreaterThan(0)
  })
})

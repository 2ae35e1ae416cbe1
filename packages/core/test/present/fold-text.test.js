import fc from 'fast-check'
import { decode } from 'toonsmith'
import { writeAs } from 'toonsmith/formats'
import { countTokens } from 'toonsmith/tokens'
import { pack, packText, wrapTool } from 'toonsmith/tools'
import { expect, it } from 'vitest'
import { runs } from '../support/arbitraries.js'
import { corpusFiles } from '../support/corpus.js'
import { nearData } from '../support/near-data.js'
import { sessionWith, texts } from '../support/session.js'

const orders = Array.from({ length: 30 }, (_, id) => ({ id, state: 'paid', total: id * 3 }))
const JSON_TEXT = JSON.stringify(orders, null, 2)
const JSON_LINES = orders.map((order) => JSON.stringify(order)).join('\n')
const LOG = orders.map(({ id }) => `2026-12-25 07:49:33 INFO /var/lib/app/data/${id}.db\n`).join('')
const fold = (text, options) => packText(text, { fold: true, ...options })
const PART = /^~(?:dense|folded)\n.*?^~end$/gms

it.each([
  ['Found 30 orders:\n', JSON_TEXT, ''],
  ['HTTP/1.1 200 OK\nContent-Type: application/json\n\n', JSON.stringify(orders), ''],
  ['Here:\n```json\n', JSON_TEXT, '\n```\n\nDone.'],
  ['[warn] starting\n', JSON_LINES, '\n    at stack\n{"id":1}\n'],
])('re-encodes the JSON after %j in place', (before, json, after) => {
  const { text } = fold(before + json + after, { legend: false })
  const [part] = text.match(PART)
  expect([text, decode(part)]).toEqual([before + part + after, orders])
})

it('writes parts that follow each other, and explains those that it used', () => {
  const { text, payload, parts } = fold(`${LOG}${JSON_TEXT}\nDone.\n`, { legend: true })
  expect([parts, payload.match(PART).map((part) => decode(part))]).toEqual([
    ['folded', 'dense', 'text'],
    [LOG, orders],
  ])
  expect(text.replace(payload, '')).toMatch(/^# ~folded is text.*\n# ~dense is JSON.*\n$/)
})

it.each([
  ['\x1b[1;31mFAIL\x1b(B\x1b[m a\r\n', 'FAIL a\r\n'],
  ['\x1b[32m 3\x1b[2mms\x1b[22m\x1b[39m\n', ' 3ms\n'],
  ['\r45%\r\x1b[Kok\n', 'ok\n'],
  ['\x1b[33m10\x1b[m\x1b[36m50\x1b[m\n\x1b[1mDone\x1b[m\n', '\x1b[33m10\x1b[m\x1b[36m50\x1b[m\nDone\n'],
])('takes from %j only the codes that part no words', (given, shown) => {
  expect(fold(given).text).toBe(shown)
})

it.each([
  `\x1b[1m--- a\x1b[m\n+++ b\n@@ -0,0 +1,30 @@\n${LOG.replace(/^2/gm, '+2')}`,
  `${LOG}~dense\n[1]\n~end\n`,
  `${LOG}\x1b[0m~end\n`,
  `[\n  ${JSON_TEXT.slice(4, -9)}`,
])('leaves alone a diff, our own markers and broken JSON (%#)', (text) => {
  expect(fold(text).text).toBe(text)
})

it('is never dearer, and loses no word', () => {
  const all = fc.array(fc.oneof(nearData, fc.constantFrom(LOG, `${JSON_TEXT}\n`)), { maxLength: 4 })
  const property = fc.property(all, (pieces) => {
    const given = pieces.join('')
    const { payload } = fold(given)
    const restored = payload.replace(PART, (part) => (part[1] === 'f' ? decode(part) : JSON.stringify(decode(part))))
    expect(countTokens(payload)).toBeLessThanOrEqual(countTokens(given))
    expect(restored.match(/\w+/g)?.sort()).toEqual(given.match(/\w+/g)?.sort())
  })
  fc.assert(property, runs(300))
})

it.each(corpusFiles('text'))('makes $name no dearer', ({ text }) => {
  expect(fold(text).tokens).toBeLessThanOrEqual(countTokens(text))
})

it('folds each page, so that a budget shows more', () => {
  const long = LOG.repeat(9)
  const [plain, folded] = [false, true].map((each) => packText(long, { fold: each, maxTokens: 200 }))
  expect(folded.nextOffset).toBeGreaterThan(2 * plain.nextOffset)
  expect(decode(folded.payload)).toBe(long.slice(0, folded.nextOffset))
})

it('is off unless asked for, and works through pack and wrapTool', async () => {
  const { content } = await wrapTool(() => LOG, { fold: true })()
  expect([packText(LOG).text, decode(content[0].text), decode(pack(LOG, { fold: true }).text)]).toEqual([LOG, LOG, LOG])
})

it('in the proxy spares files, and explains every result', () => {
  const { call } = sessionWith({ config: { defaults: { fold: true }, tools: { logs: { legend: true } } } })
  const textOf = (tool) => call(tool, {}, texts(LOG)).content[0].text
  const [file, first, second] = ['read_file', 'logs', 'logs'].map(textOf)
  expect([file, first, decode(second)]).toEqual([LOG, second, LOG])
  expect(second).toMatch(/^# ~folded is text/)
  expect(sessionWith().call('logs', {}, texts(LOG))).toEqual(texts(LOG))
})

it.each([
  'Ada is 36\r years old\n',
  'alpha one\rbeta two\rgamma',
  '12345\rab\n',
  'one\rtwo\r',
  Array.from({ length: 30 }, (_, n) => `${n},${n * 10}`).join('\r'),
  'timeout = \x1b[31m10\x1b[m\x1b[32m50\x1b[m\n\x1b[31mretries = 3\x1b[m\n',
  'the \x1b[31mquick\x1b[m \x1b[32mslow\x1b[m fox\n',
  '\x1b[32mlogin\x1b[m\n\x1b[31mcheckout\x1b[m\n',
  `commit 1\n${LOG}\x1b[36m@@ -1,2 +1,2 @@\x1b[m\nretries = 3 \x1b[32mat most\x1b[m\n`,
  'Expected:\n{\n  "total": 10.50,\n  "change": -0,\n  "currency": "EUR"\n}\n',
])('leaves %j as it came, since any change would lose something', (text) => {
  expect(fold(text).text).toBe(text)
})

it('keeps the order of keys that look like integers', () => {
  const { text } = fold('Received:\n{\n  "907": "the first order",\n  "12": "the second order"\n}\n')
  expect(text).toBe('Received:\n{"907":"the first order","12":"the second order"}\n')
})

it('keeps the order of the keys in each record of JSON inside a text', () => {
  const swapped = orders.map(({ id, state, total }) => (id === 7 ? { total, id, state } : { id, state, total }))
  const { text } = fold(`Received:\n${JSON.stringify(swapped, null, 2)}\n`)
  expect(text.replace(PART, (part) => JSON.stringify(decode(part)))).toBe(`Received:\n${JSON.stringify(swapped)}\n`)
})

const progress = (frame) => `${Array.from({ length: 41 }, (_, n) => frame(n)).join('\r')}\ndone\n`

it.each([
  [(n) => `Receiving objects: ${n}% (${n * 3}/120), ${n}.5 MiB`, 'Receiving objects: 40% (120/120), 40.5 MiB'],
  [(n) => `[${'#'.repeat(n).padEnd(40)}] ${n}%`, `[${'#'.repeat(40)}] 40%`],
  [(n) => `[${n}/40] Building part${n}.o\x1b[K`, '[40/40] Building part40.o'],
])('leaves out the frames of progress that were drawn over, and says so (%#)', (frame, last) => {
  expect(fold(progress(frame)).text).toBe(`[40 earlier frames of progress left out]\n${last}\ndone\n`)
})

it('searches the frames that it would leave out', () => {
  expect(
    fold(
      progress((n) => `[${n}/40] Building part${n}.o`),
      { search: 'part17.o' },
    ).payload,
  ).toContain('part17.o')
})

it('keeps every word and number as it was spelled, or says what went', () => {
  const word = fc.constantFrom('Ada', 'years', 'timeout', 'é語', '10', '50', '7', '10.50', '-0', '36%', '3/9')
  const control = fc.constantFrom(
    ' ',
    ' ',
    '\n',
    '\r',
    '\r\n',
    '\b',
    '\x1b[31m',
    '\x1b[32m',
    '\x1b[1m',
    '\x1b[m',
    '\x1b[K',
    '\x1b[2K',
    '\x1b[G',
  )
  const number = fc.constantFrom('1', '2.5', '10.50', '-0', '1e3', '1.0', '7205759403792793611')
  const json = fc
    .array(number, { minLength: 2, maxLength: 9 })
    .map((all) => `\n[\n${all.map((each) => `  { "price": ${each}, "state": "paid" }`).join(',\n')}\n]\n`)
  const pieces = fc.array(
    fc.oneof({ weight: 9, arbitrary: fc.tuple(word, control).map((pair) => pair.join('')) }, json),
    { maxLength: 40 },
  )
  const wordsIn = (text) => text.replace(/\x1b\[\d*[mKG]/g, ' ').match(/-?[\p{L}\d]+(?:\.\d+)?/gu) ?? []
  let changed = 0
  const property = fc.property(pieces, (all) => {
    const given = `Output:\n${all.join('')}`
    const { text } = fold(given)
    if (text !== given) changed++
    if (/^\[\d+ earlier frames? of progress left out\]/.test(text)) return
    const restored = text.replace(PART, (part) =>
      part[1] === 'f' ? decode(part) : writeAs('json', decode(part, { numbers: 'exact' })),
    )
    // Progress that a terminal was told to erase goes without a word.
    const onScreen = given.replace(/^[^\n]*(?:%|3\/9)[^\n]*(?:\x1b\[2K|(?:\r|\x1b\[G)[^\n]*\x1b\[K)[^\n]*/gm, '')
    if (onScreen === given) expect(wordsIn(restored).sort()).toEqual(wordsIn(given).sort())
    else expect(wordsIn(restored)).toEqual(expect.arrayContaining(wordsIn(onScreen)))
  })
  fc.assert(property, runs(1500))
  expect(changed).toBeGreaterThan(300)
})

it('keeps apart two documents that differ only in where a constant key stands', () => {
  const [expected, received] = [orders, orders.map(({ id, state, total }) => ({ id, total, state }))]
  const { text } = fold(
    `Expected:\n${JSON.stringify(expected, null, 2)}\nReceived:\n${JSON.stringify(received, null, 2)}\n`,
  )
  expect(text.match(PART).map((part) => Object.keys(decode(part)[0]).join())).toEqual([
    'id,state,total',
    'id,total,state',
  ])
})

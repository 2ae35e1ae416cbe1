import fc from 'fast-check'
import { decode, FOLDED_LEGEND, LEGEND } from 'toonsmith'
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
  ['HTTP/1.1 200 OK\r\nContent-Type: application/json\r\n\r\n', JSON.stringify(orders), '\r\n'],
  ['Here:\n```json\n', JSON_TEXT, '\n```\nDone.\n'],
  ['[warn] starting\n', JSON_LINES, '\n    at stack\n{"id":1}\n'],
])('re-encodes the JSON after %j in place', (before, json, after) => {
  const { text } = fold(before + json + after)
  const [part] = text.match(PART)
  expect([text, decode(part)]).toEqual([before + part + after, orders])
})

it('writes parts that follow each other, and explains those that it used', () => {
  const { text, payload, parts } = fold(`${LOG}${JSON_TEXT}\nDone.\n`, { legend: true })
  expect([parts, payload.match(PART).map((part) => decode(part))]).toEqual([
    ['folded', 'dense', 'text'],
    [LOG, orders],
  ])
  expect(text).toBe(`${FOLDED_LEGEND}\n${LEGEND}\n${payload}`)
})

it.each([
  ['\x1b[1;31mFAIL\x1b(B\x1b[m a\r\n', 'FAIL a\r\n'],
  ['10%\r55%\r100%\ndone\n', '100%\ndone\n'],
  ['downloading\r\x1b[Kok\n', 'ok\n'],
  ['12345\rab\n', 'ab345\n'],
  ['one\rtwo\r', 'one\rtwo\r'],
])('shows %j as a terminal would', (given, shown) => {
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

it('in the proxy spares files, and gives its legend once', () => {
  const { call } = sessionWith({ legend: true, config: { defaults: { fold: true } } })
  const textOf = (tool) => call(tool, {}, texts(LOG)).content[0].text
  const [file, first, second] = ['read_file', 'logs', 'logs'].map(textOf)
  expect([file, first, decode(second)]).toEqual([LOG, `${FOLDED_LEGEND}\n${second}`, LOG])
  expect(sessionWith().call('logs', {}, texts(LOG))).toEqual(texts(LOG))
})

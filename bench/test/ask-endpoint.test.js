import { once } from 'node:events'
import { createServer } from 'node:http'
import { join } from 'node:path'
import { json } from 'node:stream/consumers'
import { expect, it, onTestFinished, vi } from 'vitest'
import { folderWith } from '../../packages/cli/test/support/command.js'
import { askEndpoint, waitOf } from '../src/exam/ask-endpoint.ts'
import { readReplies } from '../src/exam/mark.ts'

const sheets = ['a', 'b', 'c'].map((id) => ({ id, prompt: `Sheet ${id}`, questions: [{ answer: 'secret' }] }))
const reply = (content, ending = 'stop') => ({
  body: JSON.stringify({ choices: [{ message: { content }, finish_reason: ending }] }),
})

/** An endpoint that gives `responses` in turn. */
async function mock(responses, options) {
  const requests = []
  const server = createServer(async (request, response) => {
    requests.push(await json(request))
    const isMeant = request.url === '/v1/chat/completions' && request.headers.authorization === 'Bearer k'
    const { status = 200, headers, body = 'refused' } = isMeant ? responses.shift() : { status: 404 }
    response.writeHead(status, headers).end(body)
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => void server.close())
  const url = `http://127.0.0.1:${server.address().port}/v1`
  const answers = join(folderWith(), 'answers.jsonl')
  return {
    requests,
    ask: (some = sheets) => askEndpoint(some, { url, model: 'mock', key: 'k', retryMs: 1, ...options }, answers),
    saved: () => Object.fromEntries(readReplies(answers)),
  }
}

it('retries a busy endpoint, and resumes after a refusal', async () => {
  const { ask, saved } = await mock([
    { status: 429 },
    { status: 500 },
    reply('1'),
    { status: 401 },
    reply('2'),
    reply('3'),
  ])
  await expect(ask()).rejects.toThrow('refused (HTTP 401)')
  expect(saved()).toEqual({ a: '1' })
  await ask()
  expect(saved()).toEqual({ a: '1', b: '2', c: '3' })
})

it('asks again after an empty or cut-off reply, and never saves one', async () => {
  const told = vi.spyOn(console, 'error').mockImplementation(() => {})
  onTestFinished(() => told.mockRestore())
  const cut = reply('{"1": "se', 'length')
  const { ask, saved } = await mock([
    reply(null),
    cut,
    reply('1'),
    cut,
    cut,
    reply(' '),
    { body: '{"choi' },
    reply('3'),
  ])
  await ask()
  expect(saved()).toEqual({ a: '1', c: '3' })
  expect(told.mock.calls).toEqual([['Sheet b stays open for the next run: the reply was empty.']])
})

it('stops at once when the quota is spent', async () => {
  const { ask, requests } = await mock([{ status: 429, body: '{"error":{"code":"insufficient_quota"}}' }, reply('1')])
  await expect(ask()).rejects.toThrow('insufficient_quota')
  expect(requests).toHaveLength(1)
})

it('waits as long as Retry-After says, in seconds or as a date', async () => {
  const now = Date.parse('2026-10-21T07:28:00Z')
  const headers = ['7', 'Wed, 21 Oct 2026 07:28:30 GMT', 'Wed, 21 Oct 2026 07:00:00 GMT', 'soon', null]
  expect(headers.map((header) => waitOf(header, now))).toEqual([7000, 30_000, 0, undefined, undefined])
  // Our own wait would outlast the test.
  const busy = { status: 503, headers: { 'retry-after': new Date(0).toUTCString() } }
  const { ask, saved } = await mock([busy, reply('1')], { retryMs: 1e9 })
  await ask(sheets.slice(0, 1))
  expect(saved()).toEqual({ a: '1' })
})

it('constrains a reply without giving its answer away', async () => {
  const { ask, requests } = await mock([reply('1')], { constrain: true })
  await ask(sheets.slice(0, 1))
  expect(requests[0]).toMatchObject({
    temperature: 0,
    response_format: { json_schema: { schema: { required: ['1'] } } },
  })
  expect(JSON.stringify(requests)).not.toContain('secret')
})

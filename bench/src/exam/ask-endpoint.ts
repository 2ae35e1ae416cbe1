import { appendFileSync } from 'node:fs'
import { setTimeout as sleep } from 'node:timers/promises'
import { readReplies } from './mark.js'
import type { Sheet } from './sheets.js'

export interface Endpoint {
  /** The base address, such as http://localhost:8000/v1. */
  url: string
  model: string
  key?: string
  /** The wait before the first retry. It doubles each time. */
  retryMs?: number
}

const ATTEMPTS = 6
const TIMEOUT_MS = 300_000

export function unanswered(sheets: Sheet[], answersPath: string): Sheet[] {
  const replies = readReplies(answersPath)
  return sheets.filter(({ id }) => !replies.has(id))
}

/** Asks the sheets that have no reply yet, and appends each reply at once, so that a stopped run can resume. */
export async function askEndpoint(sheets: Sheet[], endpoint: Endpoint, answersPath: string): Promise<void> {
  for (const { id, prompt } of unanswered(sheets, answersPath)) {
    appendFileSync(
      answersPath,
      `\n${JSON.stringify({ sheet: id, model: endpoint.model, reply: await ask(prompt, endpoint) })}`,
    )
  }
}

async function ask(content: string, { url, model, key, retryMs = 1000 }: Endpoint): Promise<string> {
  const headers = { 'content-type': 'application/json', ...(key && { authorization: `Bearer ${key}` }) }
  const body = JSON.stringify({ model, messages: [{ role: 'user', content }] })
  for (let attempt = 1; ; attempt++) {
    const request = { method: 'POST', headers, body, signal: AbortSignal.timeout(TIMEOUT_MS) }
    const response = await fetch(`${url.replace(/\/$/, '')}/chat/completions`, request).catch((error: Error) => error)
    if (response instanceof Response && response.ok)
      return Object(await response.json()).choices?.[0]?.message?.content ?? ''
    const isPassing =
      response instanceof Error || response.status === 408 || response.status === 429 || response.status >= 500
    const reason =
      response instanceof Error
        ? `${response.cause ?? response}`
        : `${(await response.text()).slice(0, 500)} (HTTP ${response.status})`
    if (!isPassing || attempt === ATTEMPTS)
      throw new Error(`The endpoint failed: ${reason}. Replies so far are saved; run again to resume.`)
    const asked = response instanceof Response ? Number(response.headers.get('retry-after')) * 1000 : 0
    await sleep(asked || retryMs * 2 ** (attempt - 1))
  }
}

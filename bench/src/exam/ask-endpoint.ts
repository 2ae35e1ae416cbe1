import { appendFileSync } from 'node:fs'
import { setTimeout as sleep } from 'node:timers/promises'
import { readReplies } from './mark.js'
import type { Sheet } from './sheets.js'

export interface Endpoint {
  /** The base address, such as http://localhost:8000/v1. */
  url: string
  model: string
  key?: string
  /** Holds replies to the JSON that is asked for, at temperature 0. Small models need it. */
  constrain?: boolean
  /** The wait before the first retry. It doubles each time. */
  retryMs?: number
}

/** Why there is no reply. */
interface Setback {
  reason: string
  /** `reply`: the endpoint works, but what the model wrote is no answer. */
  kind: 'passing' | 'lasting' | 'reply'
  waitMs?: number
}

const ATTEMPTS = { passing: 6, reply: 3, lasting: 1 }
const TIMEOUT_MS = 300_000

export function unanswered(sheets: Sheet[], answersPath: string): Sheet[] {
  const replies = readReplies(answersPath)
  // Two formats that write a document alike share its sheets.
  return [...new Map(sheets.map((sheet) => [sheet.id, sheet])).values()].filter(({ id }) => !replies.has(id))
}

/** Asks the sheets that have no reply yet, and appends each reply at once, so that a stopped run can resume. */
export async function askEndpoint(sheets: Sheet[], endpoint: Endpoint, answersPath: string): Promise<void> {
  for (const sheet of unanswered(sheets, answersPath)) {
    const reply = await askUntilAnswered(sheet, endpoint)
    if (typeof reply === 'string')
      appendFileSync(answersPath, `\n${JSON.stringify({ sheet: sheet.id, model: endpoint.model, reply })}`)
    else if (reply.kind === 'reply') console.error(`Sheet ${sheet.id} stays open for the next run: ${reply.reason}.`)
    else throw new Error(`The endpoint failed: ${reply.reason}. Replies so far are saved; run again to resume.`)
  }
}

const askUntilAnswered = (sheet: Sheet, endpoint: Endpoint): Promise<string | Setback> =>
  persist(async () => {
    const body = { messages: [{ role: 'user', content: sheet.prompt }], ...(endpoint.constrain && constraintOf(sheet)) }
    const choice = await post(body, endpoint)
    if (isSetback(choice)) return choice
    if (choice.finish_reason === 'length' || choice.finish_reason === 'content_filter')
      return { kind: 'reply', reason: 'the reply was cut off' }
    return choice.message?.content?.trim() || { kind: 'reply', reason: 'the reply was empty' }
  }, endpoint)

/** The model's message for a request. It outlasts passing failures, and throws on others. */
export async function complete(body: object, endpoint: Endpoint): Promise<object> {
  const choice = await persist(() => post(body, endpoint), endpoint)
  if (isSetback(choice))
    throw new Error(`The endpoint failed: ${choice.reason}. Answers so far are saved; run again to resume.`)
  return choice.message ?? {}
}

interface Choice {
  message?: { content?: string }
  finish_reason?: string
}

const isSetback = (outcome: unknown): outcome is Setback => 'reason' in Object(outcome)

async function persist<Result>(ask: () => Promise<Result | Setback>, endpoint: Endpoint): Promise<Result | Setback> {
  for (let attempt = 1; ; attempt++) {
    const reply = await ask().catch((error: Error): Setback => ({ kind: 'passing', reason: `${error.cause ?? error}` }))
    if (!isSetback(reply) || attempt >= ATTEMPTS[reply.kind]) return reply
    await sleep(reply.waitMs ?? (endpoint.retryMs ?? 1000) * 2 ** (attempt - 1))
  }
}

async function post(body: object, { url, model, key }: Endpoint): Promise<Choice | Setback> {
  const response = await fetch(`${url.replace(/\/$/, '')}/chat/completions`, {
    method: 'POST',
    headers: { 'content-type': 'application/json', ...(key && { authorization: `Bearer ${key}` }) },
    body: JSON.stringify({ model, ...body }),
    signal: AbortSignal.timeout(TIMEOUT_MS),
  })
  return response.ok ? Object(Object(await response.json()).choices?.[0]) : setbackOf(response, await response.text())
}

function setbackOf({ status, headers }: Response, body: string): Setback {
  // An empty account answers 429 as well, but no wait mends it.
  const isPassing = status === 408 || status >= 500 || (status === 429 && !body.includes('insufficient_quota'))
  const reason = `${body.slice(0, 500)} (HTTP ${status})`
  return { kind: isPassing ? 'passing' : 'lasting', reason, waitMs: waitOf(headers.get('retry-after')) }
}

/** `Retry-After` is a number of seconds, or a date. */
export function waitOf(header: string | null, now = Date.now()): number | undefined {
  if (!header) return undefined
  const wait = Number.isNaN(Number(header)) ? Date.parse(header) - now : Number(header) * 1000
  return Number.isNaN(wait) ? undefined : Math.max(0, wait)
}

/** The schema tells a list from one value, as the question does, and gives away nothing else. */
function constraintOf({ questions }: Sheet): object {
  const text = (maxLength: number): object => ({ type: 'string', maxLength })
  const answers = questions.map(({ answer }, at) => [
    `${at + 1}`,
    Array.isArray(answer) ? { type: 'array', items: text(60), maxItems: 10 } : text(200),
  ])
  const properties = Object.fromEntries(answers)
  const schema = { type: 'object', properties, required: Object.keys(properties), additionalProperties: false }
  return { temperature: 0, response_format: { type: 'json_schema', json_schema: { name: 'answers', schema } } }
}

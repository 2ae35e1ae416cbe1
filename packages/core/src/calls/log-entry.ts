import { attempt } from '../errors/attempt.js'
import { parseContainer } from '../formats/json/read-json.js'
import { writeJson } from '../formats/json/write-json.js'
import type { Interpretation, Reason } from '../present/read/interpret.js'
import { counterFor } from '../tokens/count-tokens.js'
import type { Counter } from '../tokens/counter.js'
import { normalize } from '../value/normalize.js'
import type { Value, ValueObject } from '../value/value.js'
import type { Call, Outcome } from './call.js'
import { textsOf, wordsIn } from './content-blocks.js'
import type { Reply } from './reply.js'

export type ResultKind = 'data' | 'text' | 'file'

/** Why a result cost what it did before. */
export type NoSaving = Reason | 'disabled' | 'app' | 'for-user' | 'error' | 'no-cheaper' | 'no-text'

export interface BeforeAndAfter {
  before: number
  after: number
}

/** One line of `--log`. */
export interface LoggedCall {
  time: string
  tool: string
  /** As the model sent them. */
  arguments: Value
  outcome: 'ok' | 'error' | 'protocol-error' | 'no-answer' | 'cancelled'
  error?: string
  /** What `absorb` changed. */
  mended?: string[]
  tokens: { text: BeforeAndAfter; structured: BeforeAndAfter }
  /** Set under `--observe`, where `after` is what it would have been. */
  observed?: boolean
  /** The tool's input schema and whether it is destructive, with its first call, so that `audit` can replay. */
  schema?: Value
  destructive?: boolean
  /** Whether the tool does not say if it is destructive. It goes with `schema`. */
  unannotated?: boolean
  /** With the first call after the tools were listed: what their names, descriptions and input schemas cost. */
  definitions?: BeforeAndAfter
  kind?: ResultKind
  /** Why nothing was saved. */
  reason?: NoSaving
  /** Set if a budget cut the result, so that what was saved is not lossless. */
  cut?: boolean
}

export function tokensOf(before: ValueObject, after: ValueObject, count: Counter): LoggedCall['tokens'] {
  const measure = (part: (result: ValueObject) => string[]): BeforeAndAfter => {
    const total = (result: ValueObject): number => part(result).reduce((sum, text) => sum + count(text), 0)
    const first = total(before)
    return { before: first, after: after === before ? first : total(after) }
  }
  return {
    text: measure(({ content }) => (Array.isArray(content) ? content.flatMap((block) => wordsIn(block) ?? []) : [])),
    structured: measure(structuredTextOf),
  }
}

function structuredTextOf({ structuredContent }: ValueObject): string[] {
  return structuredContent === undefined ? [] : [writeJson(structuredContent)]
}

export interface Capture {
  text: string
  /** Whether the proxy passes it on as it is, as it does a file's contents. */
  isKept: boolean
}

/** The JSON documents in a result, for `--capture`. */
export function capturesOf(result: ValueObject, shown: ValueObject): Capture[] {
  const [before, after] = [textsOf(result), textsOf(shown)]
  const documents = before.filter((text) => parseContainer(text) !== undefined)
  if (documents.length > 0) return documents.map((text) => ({ text, isKept: after.includes(text) }))
  return structuredTextOf(result).map((text) => ({ text, isKept: before.length > 0 || after.length === 0 }))
}

type Told = Pick<Reply, 'result' | 'main' | 'isCut'>

const LONGEST_ERROR = 2000

export function kindOf(what: Interpretation): ResultKind {
  if (what.kind === 'data') return 'data'
  return what.kind === 'text' || what.reason === 'raw' ? 'text' : 'file'
}

/** The entry for a call that gave no result. */
export function entryFor({ tool, args, mended }: Call, outcome: LoggedCall['outcome'], error?: string): LoggedCall {
  return {
    time: new Date().toISOString(),
    tool,
    arguments: args,
    outcome,
    ...(error !== undefined && { error: error.slice(0, LONGEST_ERROR) }),
    ...(mended?.length && { mended }),
    tokens: { text: { before: 0, after: 0 }, structured: { before: 0, after: 0 } },
  }
}

/** @param given What the model would have read without us. */
export function entryOfReply(call: Call, given: Outcome, reply: Told): LoggedCall {
  const { result, main, isCut } = reply
  const before = 'result' in given ? given.result : { content: [{ type: 'text', text: asText(given.value) }] }
  const isError = result.isError === true
  const isSame = !isCut && (main === undefined || main.spelling === 'input')
  return {
    ...entryFor(call, isError ? 'error' : 'ok', isError ? textsOf(result).join('\n') : undefined),
    tokens: tokensOf(before, result, counterFor(call.settings.tokenizer)),
    ...(main && { kind: kindOf(main.what) }),
    ...(isSame && { reason: whyNoSaving(call, reply) }),
    ...(isCut && { cut: true }),
  }
}

const asText = (value: unknown): string =>
  typeof value === 'string' ? value : (attempt(() => writeJson(normalize(value, { asJson: true }))) ?? '')

function whyNoSaving({ settings, isForApp }: Call, { result, main }: Told): NoSaving {
  if (settings.enabled === false) return 'disabled'
  if (isForApp) return 'app'
  if (result.isError === true) return 'error'
  if (main === undefined) return textsOf(result).length > 0 ? 'for-user' : 'no-text'
  return main.what.kind === 'data' ? 'no-cheaper' : main.what.reason
}

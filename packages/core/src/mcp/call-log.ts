import { parseContainer } from '../formats/json/read-json.js'
import { writeJson } from '../formats/json/write-json.js'
import type { Counter } from '../tokens/counter.js'
import type { Value, ValueObject } from '../value/value.js'
import { fieldsOf } from '../value/value.js'
import type { NoSaving, ResultKind } from './account-for.js'
import { textsOf, wordsIn } from './content-blocks.js'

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
  /** The tokens that `--fold` would have saved. */
  foldable?: number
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

/** A logged call, as `audit` reads it. */
export interface Call
  extends Pick<
    LoggedCall,
    | 'tool'
    | 'outcome'
    | 'tokens'
    | 'schema'
    | 'destructive'
    | 'unannotated'
    | 'definitions'
    | 'reason'
    | 'foldable'
    | 'cut'
  > {
  /** Set where several logs are read together. */
  file?: string
  line: number
  args: ValueObject
  error: string
}

export function asCall(entry: ValueObject, line: number): Call {
  const counts = (part: Value | undefined): BeforeAndAfter => {
    const { before, after } = fieldsOf(part)
    return { before: Number(before) || 0, after: Number(after) || 0 }
  }
  return {
    line,
    tool: entry.tool as string,
    outcome: entry.outcome as Call['outcome'],
    args: fieldsOf(entry.arguments),
    error: String(entry.error ?? ''),
    tokens: { text: counts(fieldsOf(entry.tokens).text), structured: counts(fieldsOf(entry.tokens).structured) },
    definitions: entry.definitions === undefined ? undefined : counts(entry.definitions),
    reason: entry.reason as NoSaving | undefined,
    foldable: Number(entry.foldable) || 0,
    cut: entry.cut === true,
    unannotated: entry.unannotated === true,
    schema: entry.schema,
    destructive: entry.destructive === true,
  }
}

import type { Settings } from '../present/job.js'
import type { Origin } from '../present/output.js'
import type { ToolSettings } from '../settings/options.js'
import { fieldsOf, type Value, type ValueObject } from '../value/value.js'
import type { CursorCall } from './page.js'
import { isToolResult } from './tool-error.js'

export interface CallSettings extends ToolSettings, Settings {
  /** A second budget, in characters, for a client that shows no more. */
  maxChars?: number
  /** The argument in which the model passes the offset of the next page. Without one, a cut promises no next page. */
  offsetFrom?: string
}

/** One call of a tool, with all that decides what the model reads of its result. */
export interface Call {
  /** Empty if it is not known. */
  tool: string
  args: ValueObject
  settings: CallSettings
  /** What was changed in the arguments. */
  mended?: string[]
  /** More to say of a finished result, in blocks of their own. */
  remarks?: string[]
  /** Whether the model may be told to call again with a filter, since the tool takes one and only reads. */
  mayRepeat?: boolean
  /** Stops whatever is still being done for it. */
  signal?: AbortSignal
  /** Whether an app reads the result too, so that only `omit` and `fields` may change it. */
  isForApp?: boolean
  /** Where the arguments are ours to read, so that a cut page can be continued. */
  cursor?: CursorCall
  /** In place of judging the result by the tool's name and arguments. */
  originOf?(output: string): Origin | undefined
}

/** What a tool gave: a finished result in the shape of MCP, or any value. */
export type Outcome = { result: ValueObject } | { value: unknown }

/** What takes a result's place after a filter. It is plain data, so a chat app can store it and present it again. */
export interface Filtered {
  toonsmith: 'filtered'
  /** The filter's output; or the result itself, if the filter gave nothing of use. */
  value: Value
  /** The lines that go before it. */
  notes: string[]
  /** Whether `value` is the result, of which the model is to see the outline. */
  wantsOutline?: boolean
  /** As in a `Reading`. */
  scope?: string
  isError?: boolean
}

export const isFiltered = (value: unknown): value is Filtered =>
  Object(value).toonsmith === 'filtered' && Array.isArray(Object(value).notes)

/** The same outcome with one more thing said of it, as plain data. */
export function withNote(outcome: Outcome, note: string): Outcome {
  if ('value' in outcome) return { value: { toonsmith: 'filtered', value: outcome.value, notes: [note] } }
  const content = [outcome.result.content ?? []].flat()
  return { result: { ...outcome.result, content: [...content, { type: 'text', text: note }] } }
}

export const outcomeOfHandler = (returned: unknown): Outcome =>
  isToolResult(returned) ? { result: returned as ValueObject } : { value: returned }

/** For a framework that has no block for a link. As text, it is under `omit` and the budget. */
export function withLinksAsText(outcome: Outcome): Outcome {
  const blocks = 'result' in outcome && Array.isArray(outcome.result.content) ? outcome.result.content : []
  const isLink = (block: Value): boolean => fieldsOf(block).type === 'resource_link'
  if (!('result' in outcome) || !blocks.some(isLink)) return outcome
  const content = blocks.map((block) => (isLink(block) ? { type: 'text', text: JSON.stringify(block) } : block))
  return { result: { ...outcome.result, content } }
}

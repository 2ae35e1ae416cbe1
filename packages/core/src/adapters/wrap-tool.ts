import { type AbsorbRules, absorb } from '../absorb/absorb.js'
import type { ArgumentsOf, ToolSchema } from '../absorb/schema-source.js'
import { type Call, outcomeOfHandler } from '../calls/call.js'
import { isPage, openPage, PAGE_KEY, takeCursor, withOffset } from '../calls/page.js'
import { type Reply, replyTo, replyToFailure } from '../calls/reply.js'
import { isToolResult, type ToolResult, URL_ELICITATION_REQUIRED } from '../calls/tool-error.js'
import { warnOnce } from '../errors/warn-once.js'
import { unpack } from '../formats/unpack.js'
import { overlay } from '../settings/config.js'
import type { PackOptions } from '../settings/options.js'
import { checkSettings } from '../settings/table.js'
import { normalize } from '../value/normalize.js'
import { fieldsOf, isObject, isScalar, type Value } from '../value/value.js'

export interface WrapOptions<Schema extends ToolSchema, Result> extends PackOptions {
  /** The argument in which the model passes the offset of the next page. Without one, a cut promises no next page. */
  offsetFrom?: string
  /** The arguments' JSON Schema or Zod schema. Without one they reach the handler as they are. */
  schema?: Schema
  /** For a handler that returns a `page` with a `nextCursor`: the argument that takes it. Default `cursor`. */
  cursorFrom?: string
  rules?: AbsorbRules
  /** Applies only the explicit `rules` to the arguments. */
  destructive?: boolean
  /** Options that depend on the call, such as `summary`, `context` or `offset`. They override the fixed ones. */
  perCall?: (result: Exclude<Result, ToolResult>, args: ArgumentsOf<Schema>) => PackOptions
  /**
   * Also returns the result as `structuredContent`, which a tool with an `outputSchema` must. `true` gives all that
   * `omit` and `fields` allow; `'shown'` gives only what the text shows, and leaves a list a list.
   */
  structured?: boolean | 'shown'
}

/**
 * Wraps a tool's handler: mends its arguments with `absorb`, packs what it returns, and turns any failure into a
 * `toolError`. The protocol's own interruptions pass through: a request for input, a task, and the one error that the
 * wrapper throws on, a request to visit a URL.
 *
 * @example
 * const listIssues = wrapTool(({ state }) => tracker.list(state), { schema, summary: 'auto', maxTokens: 2000 })
 */
export function wrapTool<Schema extends ToolSchema, Result, Rest extends unknown[]>(
  handler: (args: ArgumentsOf<Schema>, ...rest: Rest) => Result | Promise<Result>,
  options: WrapOptions<Schema, Result> = {},
): (args?: unknown, ...rest: Rest) => Promise<ToolResult> {
  checkSettings(options, ['writing', 'asking', 'counting', 'paging', 'handler'], 'wrapTool')
  const { schema, rules, destructive = rules?.destructive, structured, perCall, offsetFrom } = options
  return async (given, ...rest) => {
    const cursor = takeCursor(given, options.cursorFrom)
    const call: Call = { tool: '', args: fieldsOf(cursor.args), settings: options, cursor }
    try {
      const absorbed = schema && absorb(cursor.args, schema, { ...rules, destructive })
      if (absorbed?.ok === false) throw absorbed.error
      const args = (absorbed ? absorbed.args : (cursor.args ?? {})) as ArgumentsOf<Schema>
      const watched = watchingOffset(args, offsetFrom)
      const result = await handler(watched.args, ...rest)
      if (isInterruption(result)) return result as ToolResult
      if (watched.wasRead && !isPage(result) && !isToolResult(result)) warnOnce(appliedTwice(offsetFrom))
      const own = isToolResult(result) ? {} : checked(perCall?.(result as Exclude<Result, ToolResult>, args))
      const mended = absorbed?.changes.map(({ message }) => message)
      const settings = overlay(withOffset(options, args), own)
      const made = { ...call, args: fieldsOf(args), settings, mended }
      const shown = withStructure(replyTo(made, outcomeOfHandler(result)), structured)
      return isPage(result) ? ({ ...shown, _meta: { [PAGE_KEY]: openPage(result, made).facts } } as ToolResult) : shown
    } catch (error) {
      if (asksToVisitUrl(error)) throw error
      return replyToFailure(call, (await withBodyRead(error)) ?? error).result as ToolResult
    }
  }
}

/** A model fills an optional argument with nothing, and a tool passes that on. */
function checked(given: PackOptions = {}): PackOptions {
  const { search, regex, lines } = given
  const own = { ...given, search: search || undefined, regex: regex || undefined, lines: lines || undefined }
  checkSettings(own, ['writing', 'asking', 'counting'], 'perCall')
  return own
}

/** Notices whether a handler reads the offset, which it has no use for unless it applies that itself. */
function watchingOffset<Args>(args: Args, name: string | undefined): { args: Args; wasRead: boolean } {
  const watched = { args, wasRead: false }
  if (name === undefined || !isObject(args as Value)) return watched
  let offset = Object(args)[name]
  const get = (): unknown => {
    watched.wasRead = true
    return offset
  }
  const set = (value: unknown): void => {
    offset = value
  }
  watched.args = Object.defineProperty({ ...args }, name, {
    get,
    set,
    enumerable: name in Object(args),
    configurable: true,
  })
  return watched
}

const appliedTwice = (name: string | undefined): string =>
  `A handler reads "${name}", which offsetFrom applies to its result as well. If the handler fetches only one page, the offset is applied twice and rows are lost: return page(rows, { offset, total }) instead.`

function isInterruption(result: unknown): boolean {
  const { resultType, inputRequests, requestState, taskId } = Object(result)
  if (resultType === 'task') return typeof taskId === 'string'
  return resultType === 'input_required' && (inputRequests ?? requestState) !== undefined
}

function asksToVisitUrl(error: unknown): boolean {
  return error instanceof Error && Object.getOwnPropertyDescriptor(error, 'code')?.value === URL_ELICITATION_REQUIRED
}

function withStructure({ result, selected, main }: Reply, structured: boolean | 'shown' | undefined): ToolResult {
  if (!structured || !('value' in selected) || main === undefined) return result as ToolResult
  const { value: whole } = selected
  if (structured === true) {
    const value = normalize(isPage(whole) ? { ...whole, toonsmith: undefined } : whole, { asJson: true })
    return { ...result, structuredContent: isObject(value) ? value : { result: value } } as ToolResult
  }
  // Read back from the text, so that the two cannot differ.
  const { payload, notation } = main.packed()
  const value = notation === 'text' || typeof whole === 'string' ? payload : unpack(payload, { numbers: 'exact' })
  return { ...result, structuredContent: isScalar(value) ? { result: value } : value } as ToolResult
}

/** A thrown `fetch` response, or an error that carries one, holds its best message in a body that is still unread. */
async function withBodyRead(error: unknown): Promise<object | undefined> {
  try {
    const response = error instanceof Response ? error : Object(error).response
    if (!(response instanceof Response)) return undefined
    return {
      status: response.status,
      message: Object(error).message ?? response.statusText,
      body: await response.text(),
    }
  } catch {
    return undefined
  }
}

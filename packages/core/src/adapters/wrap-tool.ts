import { type AbsorbRules, absorb } from '../absorb/absorb.js'
import type { ArgumentsOf, ToolSchema } from '../absorb/schema-source.js'
import type { Packed, PackOptions } from '../present/options.js'
import { POLICIES } from '../present/policies.js'
import { Presenter } from '../present/presenter.js'
import { fromCall } from '../present/source/call.js'
import { counterFor } from '../tokens/count-tokens.js'
import { isToolResult, type ToolResult, toolError, URL_ELICITATION_REQUIRED } from '../tools/tool-error.js'
import { normalize } from '../value/normalize.js'
import type { Value } from '../value/value.js'
import { fieldsOf, isObject, isScalar } from '../value/value.js'
import type { ModelOutputOptions } from './call-options.js'
import { CALL_OPTIONS, presentable, withOffset } from './call-options.js'
import { warnOfUnknownOptions, warnOnce } from './known-options.js'
import { isPage, takeCursor } from './page.js'
import { unpack } from './unpack.js'

export interface WrapOptions<Schema extends ToolSchema, Result> extends ModelOutputOptions {
  /** The arguments' JSON Schema or Zod schema. Without one they reach the handler as they are. */
  schema?: Schema
  /** For a handler that returns a `page` with a `nextCursor`: the argument that takes it. Default `cursor`. */
  cursorFrom?: string
  rules?: AbsorbRules
  /** Applies only the explicit `rules` to the arguments. */
  destructive?: boolean
  /** Options that depend on the call, such as `summary`, `context` or `offset`. They override the fixed ones. */
  perCall?: (result: Exclude<Result, ToolResult>, args: ArgumentsOf<Schema>) => PackOptions
  /** Also returns the result as `structuredContent`, which a tool with an `outputSchema` must. `true` gives all of
   * it, even what `omit` hides; `'shown'` gives only what the text shows, and leaves a list a list. */
  structured?: boolean | 'shown'
}

const WRAP_OPTIONS = [...CALL_OPTIONS, 'cursorFrom', 'schema', 'rules', 'destructive', 'perCall', 'structured']

/**
 * Wraps a tool's handler: mends its arguments with `absorb`, packs what it returns, and turns any failure into a
 * `toolError`. A string is packed as plain text. A finished result passes through, as do the protocol's own
 * interruptions: a request for input, a task, and the one error that the wrapper throws on, a request to visit a URL.
 *
 * @example
 * const listIssues = wrapTool(({ state }) => tracker.list(state), { schema, summary: 'auto', maxTokens: 2000 })
 */
export function wrapTool<Schema extends ToolSchema, Result, Rest extends unknown[]>(
  handler: (args: ArgumentsOf<Schema>, ...rest: Rest) => Result | Promise<Result>,
  options: WrapOptions<Schema, Result> = {},
): (args?: unknown, ...rest: Rest) => Promise<ToolResult> {
  warnOfUnknownOptions(options, WRAP_OPTIONS, 'wrapTool')
  return async (given, ...rest) => {
    try {
      const { schema, rules, destructive = rules?.destructive } = options
      const call = takeCursor(given, options.cursorFrom)
      const mended = schema ? absorb(call.args, schema, { ...rules, destructive }) : undefined
      if (mended && !mended.ok) return toolError(mended.error)
      const args = (mended ? mended.args : (call.args ?? {})) as ArgumentsOf<Schema>
      const watched = watchingOffset(args, options.offsetFrom)
      const result = await handler(watched.args, ...rest)
      if (watched.wasRead && !isPage(result) && !isToolResult(result)) warnOnce(appliedTwice(options.offsetFrom))
      if (isInterruption(result)) return result as ToolResult
      const mends = mended?.changes.length
        ? [`Arguments mended: ${mended.changes.map(({ message }) => message).join('; ')}`]
        : []
      if (isToolResult(result))
        return { ...result, content: [...result.content, ...mends.map((text) => ({ type: 'text', text }) as const)] }
      const packing = withOffset(options, args, options.perCall?.(result as Exclude<Result, ToolResult>, args))
      const presenter = new Presenter(POLICIES.library, { count: counterFor(packing.tokenizer) })
      const noted = { ...packing, notes: mends.concat(packing.notes ?? []) }
      const packed = presenter.present(...presentable(result, fromCall('', fieldsOf(args)), noted, call)).packed()
      return {
        content: [{ type: 'text', text: packed.text }],
        ...(options.structured && {
          structuredContent: options.structured === 'shown' ? shownIn(packed, result) : asStructure(result),
        }),
      }
    } catch (error) {
      if (asksToVisitUrl(error)) throw error
      return toolError((await withBodyRead(error)) ?? error)
    }
  }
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

/** Read back from the text, so that the two cannot differ. */
function shownIn({ payload, notation }: Packed, result: unknown): Record<string, unknown> {
  const value = notation === 'text' || typeof result === 'string' ? payload : unpack(payload, { numbers: 'exact' })
  return (isScalar(value) ? { result: value } : value) as Record<string, unknown>
}

function asStructure(result: unknown): Record<string, unknown> {
  const value = normalize(isPage(result) ? { ...result, toonsmith: undefined } : result, { asJson: true })
  return isObject(value) ? value : { result: value }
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

import { checkOptions } from '../errors/bad-option.js'
import { counterFor } from '../tokens/count-tokens.js'
import { normalize } from '../value/normalize.js'
import { fieldsOf, getOwn, isObject } from '../value/value.js'
import { type AbsorbRules, absorb } from './absorb/absorb.js'
import type { ArgumentsOf, ToolSchema } from './absorb/tool-schema.js'
import type { PackOptions } from './pack/pack-options.js'
import type { OutputOptions } from './pack/pack-output.js'
import { packAny } from './pack/pack-output.js'
import { isToolResult, type ToolResult, toolError } from './tool-error.js'

export interface ModelOutputOptions extends PackOptions {
  /** The argument in which the model passes the offset of the next page. Without one, a cut promises no next page. */
  offsetFrom?: string
}

export interface WrapOptions<Schema extends ToolSchema, Result> extends ModelOutputOptions {
  /** The arguments' JSON Schema or Zod schema. Without one they reach the handler as they are. */
  schema?: Schema
  rules?: AbsorbRules
  /** Applies only the explicit `rules` to the arguments. */
  destructive?: boolean
  /** Options that depend on the call, such as `summary`, `context` or `offset`. They override the fixed ones. */
  perCall?: (result: Exclude<Result, ToolResult>, args: ArgumentsOf<Schema>) => PackOptions
  /** Also returns the result as `structuredContent`, which a tool with an `outputSchema` must. */
  structured?: boolean
}

/**
 * Wraps a tool's handler: mends its arguments with `absorb`, packs what it returns, and turns any failure into a
 * `toolError`. The wrapper never throws. A string is packed as plain text, and a finished result passes through.
 *
 * @example
 * const listIssues = wrapTool(({ state }) => tracker.list(state), { schema, summary: 'auto', maxTokens: 2000 })
 */
export function wrapTool<Schema extends ToolSchema, Result, Rest extends unknown[]>(
  handler: (args: ArgumentsOf<Schema>, ...rest: Rest) => Result | Promise<Result>,
  options: WrapOptions<Schema, Result> = {},
): (args?: unknown, ...rest: Rest) => Promise<ToolResult> {
  checkOptions(options)
  return async (given, ...rest) => {
    try {
      const { schema, rules, destructive = rules?.destructive } = options
      const mended = schema ? absorb(given, schema, { ...rules, destructive }) : undefined
      if (mended && !mended.ok) return toolError(mended.error)
      const args = (mended ? mended.args : (given ?? {})) as ArgumentsOf<Schema>
      const result = await handler(args, ...rest)
      const mends = mended?.changes.length
        ? [`Arguments mended: ${mended.changes.map(({ message }) => message).join('; ')}`]
        : []
      if (isToolResult(result))
        return { ...result, content: [...result.content, ...mends.map((text) => ({ type: 'text', text }) as const)] }
      const packing = withOffset(options, args, options.perCall?.(result as Exclude<Result, ToolResult>, args))
      const text = packAny(
        result,
        { ...packing, notes: mends.concat(packing.notes ?? []) },
        counterFor(packing.tokenizer),
      ).text
      return {
        content: [{ type: 'text', text }],
        ...(options.structured && { structuredContent: asStructure(result) }),
      }
    } catch (error) {
      return toolError((await withBodyRead(error)) ?? error)
    }
  }
}

/**
 * Makes a `toModelOutput` for a tool of the AI SDK: the model reads the packed text, and the program keeps the object.
 *
 * @example
 * tool({ inputSchema, execute: listIssues, toModelOutput: toModelOutput({ maxTokens: 2000 }) })
 */
export function toModelOutput(
  options: ModelOutputOptions = {},
): (call: { input?: unknown; output: unknown }) => { type: 'text' | 'error-text'; value: string } {
  checkOptions(options)
  return ({ input, output }) => {
    if (!isToolResult(output))
      return { type: 'text', value: packAny(output, withOffset(options, input), counterFor(options.tokenizer)).text }
    return {
      type: output.isError ? 'error-text' : 'text',
      value: output.content.map(({ type, text }) => text ?? `[${type} left out]`).join('\n'),
    }
  }
}

/** A tool may have an `offset` that it applies itself, so only one that was named is ours to use. */
function withOffset(options: ModelOutputOptions, args: unknown, own: PackOptions = {}): OutputOptions {
  const { offsetFrom } = options
  const given = offsetFrom === undefined ? {} : { offset: Number(getOwn(fieldsOf(args), offsetFrom) ?? 0) }
  const all = { ...options, ...given, ...own }
  return { ...all, promisesNext: 'offset' in all }
}

function asStructure(result: unknown): Record<string, unknown> {
  const value = normalize(result, { asJson: true })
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

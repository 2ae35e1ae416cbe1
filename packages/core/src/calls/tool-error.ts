import type { Failure } from '../errors/failure.js'
import { printNextActions } from '../present/frame.js'
import { bestMessage, type Scrub } from './best-message.js'

/** A tool's answer, in the shape that MCP gives it. */
export type ToolResult = {
  content: { type: 'text'; text: string }[]
  isError?: boolean
  structuredContent?: Record<string, unknown>
}

/** The code of the protocol's request that the user visit a URL. It is no failure, and a person reads it. */
export const URL_ELICITATION_REQUIRED = -32042

/** The keys in which `toolError` looks for an account of a failure. */
type TellingKey =
  | ('message' | 'summary' | 'detail' | 'error_description' | 'error' | 'errors' | 'cause' | 'code' | 'content')
  | ('stdout' | 'stderr' | 'response' | 'status' | 'statusCode' | 'length')

/** An object with keys of which none tells of a failure is a `Failure` with a typing mistake. Anything else passes. */
type Telling<Thrown> = [keyof Thrown] extends [never]
  ? unknown
  : Thrown extends object
    ? [keyof Thrown & TellingKey] extends [never]
      ? Failure
      : unknown
    : unknown

/**
 * Makes a failed result that a model can act on: what is wrong, what was expected, an example, then what to try next.
 * Anything thrown works in place of the parts; its best message is used, and never its stack.
 *
 * @example
 * toolError({ message: 'No issue PROD-9', expected: 'an id from list_issues', example: { id: 'PROD-587' } })
 */
export function toolError<Thrown>(failure: Thrown & Telling<Thrown>): ToolResult {
  return errorResult(failure)
}

export function errorResult(failure: unknown, scrub?: Scrub): ToolResult {
  if (isFinished(failure)) return { ...failure, isError: true }
  const { message, expected, example, next = [] } = bestMessage(failure, scrub)
  const lines = [
    `Error: ${message}`,
    ...(expected ? [`Expected: ${expected}`] : []),
    ...(example === undefined ? [] : [`Example: ${example}`]),
    ...printNextActions([next].flat()),
  ]
  return { content: [{ type: 'text', text: lines.join('\n') }], isError: true }
}

/** `isToolResult` for a thrown thing, whose getters may throw too. */
function isFinished(thrown: unknown): thrown is ToolResult {
  try {
    return isToolResult(thrown)
  } catch {
    return false
  }
}

export function isToolResult(value: unknown): value is ToolResult {
  if (typeof value !== 'object' || value === null || !('content' in value) || !Array.isArray(value.content))
    return false
  const isBlock = (block: unknown): boolean =>
    /^(?:text|image|audio|resource|resource_link)$/.test(String(Object(block).type))
  const known = ['content', 'isError', 'structuredContent', '_meta', 'resultType']
  return (
    (value.content.length > 0 || 'structuredContent' in value || 'isError' in value) &&
    value.content.every(isBlock) &&
    Object.keys(value).every((key) => known.includes(key))
  )
}

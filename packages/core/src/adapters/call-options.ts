import type { PackOptions, PresentOptions } from '../present/options.js'
import type { Output, Source } from '../present/output.js'
import { outputOf } from '../present/output.js'
import { fieldsOf, getOwn } from '../value/value.js'
import { PACK_OPTIONS } from './known-options.js'
import type { CursorCall } from './page.js'
import { isPage, windowOn } from './page.js'

export interface ModelOutputOptions extends PackOptions {
  /** The argument in which the model passes the offset of the next page. Without one, a cut promises no next page. */
  offsetFrom?: string
}

export const CALL_OPTIONS = [...PACK_OPTIONS, 'offsetFrom']

/** A tool may have an `offset` that it applies itself, so only one that was named is ours to use. */
export function withOffset(options: ModelOutputOptions, args: unknown, own: PackOptions = {}): PresentOptions {
  const { offsetFrom } = options
  const asked = offsetFrom === undefined ? undefined : (getOwn(fieldsOf(args), offsetFrom) ?? undefined)
  const all: PresentOptions = { ...options, ...(asked !== undefined && { offset: Number(asked) }), ...own }
  // A model fills an optional argument with nothing, and a tool passes that on.
  for (const question of ['search', 'regex', 'lines'] as const) all[question] ||= undefined
  return { ...all, promisesNext: offsetFrom !== undefined || 'offset' in all }
}

/** What to present for a handler's result. The handler of a page has applied the offset itself. */
export function presentable(
  result: unknown,
  source: Source,
  options: PresentOptions & ModelOutputOptions,
  call?: CursorCall,
): [Output, PresentOptions] {
  if (!isPage(result)) return [outputOf(result, source), options]
  const { rows, window } = windowOn(result, options.offsetFrom ?? 'offset', call)
  return [{ value: rows }, { ...options, offset: undefined, window }]
}

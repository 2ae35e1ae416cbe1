import type { PackOptions, PresentOptions } from '../present/options.js'
import { fieldsOf, getOwn } from '../value/value.js'

export interface ModelOutputOptions extends PackOptions {
  /** The argument in which the model passes the offset of the next page. Without one, a cut promises no next page. */
  offsetFrom?: string
}

/** A tool may have an `offset` that it applies itself, so only one that was named is ours to use. */
export function withOffset(options: ModelOutputOptions, args: unknown, own: PackOptions = {}): PresentOptions {
  const { offsetFrom } = options
  const asked = offsetFrom === undefined ? undefined : (getOwn(fieldsOf(args), offsetFrom) ?? undefined)
  const all: PresentOptions = { ...options, ...(asked !== undefined && { offset: Number(asked) }), ...own }
  // A model fills an optional argument with nothing, and a tool passes that on.
  for (const question of ['search', 'regex', 'lines'] as const) all[question] ||= undefined
  return { ...all, promisesNext: offsetFrom !== undefined || 'offset' in all }
}

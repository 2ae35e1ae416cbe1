import type { PackOptions, PresentOptions } from '../present/options.js'
import { fieldsOf, getOwn } from '../value/value.js'

export interface ModelOutputOptions extends PackOptions {
  /** The argument in which the model passes the offset of the next page. Without one, a cut promises no next page. */
  offsetFrom?: string
}

/** A tool may have an `offset` that it applies itself, so only one that was named is ours to use. */
export function withOffset(options: ModelOutputOptions, args: unknown, own: PackOptions = {}): PresentOptions {
  const { offsetFrom } = options
  const given = offsetFrom === undefined ? {} : { offset: Number(getOwn(fieldsOf(args), offsetFrom) ?? 0) }
  const all = { ...options, ...given, ...own }
  return { ...all, promisesNext: 'offset' in all }
}

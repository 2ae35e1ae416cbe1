import { wordsOf } from './words.js'

/** How surely a key's value names a thing, as opposed to describing it. Models copy such values, so they stay whole. */
export enum IdRank {
  None,
  /** Points at a thing: `url`, `file`, `nextCursor`, `ids`. */
  Reference,
  /** May be what a record is known by: `name`, `user_id`, `sha`. */
  Identifier,
  /** The record's own id. */
  Id,
}

const ID = /^_?(?:id|u?uid)$/i
const IDENTIFIER = /[_-]id$|[a-z]I[dD]$|^(?:key|name|path|number|sha|hash)$/
const REFERENCE = /^(?:id|uu?id|url|uri|href|path|file|filename|name|sha|hash|token|cursor)s?$/

export const isIdKey = (key: string): boolean => ID.test(key)
export const isIdentifierKey = (key: string): boolean => IDENTIFIER.test(key)

export function idRank(key: string): IdRank {
  if (isIdKey(key)) return IdRank.Id
  if (isIdentifierKey(key)) return IdRank.Identifier
  return REFERENCE.test(wordsOf(key).at(-1) ?? '') ? IdRank.Reference : IdRank.None
}

export function namesAThing(key: string): boolean {
  return idRank(key) !== IdRank.None
}

import { IdRank, idRank } from '../../value/id-keys.js'
import type { Value } from '../../value/value.js'
import { isObject, isScalar } from '../../value/value.js'
import { wordsOf } from '../../value/words.js'
import { isIndivisible } from './cut-text.js'

/** The order in which a record's fields stay when not all fit. */
export enum Importance {
  /** What the thing is called. */
  Name,
  /** How it stands, and whether there is more. */
  State,
  /** What it says, and the named things that it is about. */
  Prose,
  Identifier,
  Short,
  Long,
  /** Links and paths, which cost much and tell little. */
  Address,
  Empty,
}

const NAME = /^(?:name|title|key|number|login)$/
const STATE = /\b(?:state|status|ok|success|errors?|kind|total|count|more|next|cursor|truncated)\b/

export function importanceOf(key: string, value: Value, isShort: boolean): Importance {
  const words = wordsOf(key).join(' ')
  const isEmpty =
    value === null ||
    value === '' ||
    (typeof value === 'object' && !isScalar(value) && isShort && Object.keys(value).length === 0)
  if (isEmpty) return Importance.Empty
  if (isShort && (idRank(key) === IdRank.Id || NAME.test(words))) return Importance.Name
  if (STATE.test(words) && (isShort || isObject(value))) return Importance.State
  if (isObject(value) && Object.hasOwn(value, 'name')) return Importance.Prose
  if (typeof value === 'string' && isIndivisible(value, '') && /[/\\]/.test(value) && key !== 'path')
    return Importance.Address
  if (typeof value === 'string' && /\p{L} \p{L}|[\u3040-\u9fff]{4}/u.test(value.slice(0, 200))) return Importance.Prose
  if (isShort && idRank(key) === IdRank.Identifier) return Importance.Identifier
  return isShort ? Importance.Short : Importance.Long
}

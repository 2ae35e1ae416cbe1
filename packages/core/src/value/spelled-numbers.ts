import { ExactNumber, NumberOrCode, SpelledNumber } from './exact-number.js'
import { emptyLike } from './key-order.js'
import { isScalar, setOwn, type Value } from './value.js'

function spelledIn(value: Value, found: SpelledNumber[] = []): SpelledNumber[] {
  if (value instanceof SpelledNumber) found.push(value)
  else if (Array.isArray(value)) {
    for (const item of value) if (typeof item === 'object') spelledIn(item, found)
  } else if (!isScalar(value)) for (const key in value) if (typeof value[key] === 'object') spelledIn(value[key], found)
  return found
}

export const holdsSpelledNumber = (value: Value): boolean => spelledIn(value).length > 0

/** A filter's output, in which a number that came through untouched may be a version or an id again, as in `input`. */
export function withCodesOf(input: Value, output: Value): Value {
  const codes = new Map(spelledIn(input).flatMap((each) => (each instanceof NumberOrCode ? [[each.text, each]] : [])))
  const restore = (value: Value): Value => {
    if (isScalar(value)) return (value instanceof ExactNumber && codes.get(value.text)) || value
    if (Array.isArray(value)) return value.map(restore)
    const copy = emptyLike(value)
    for (const [key, each] of Object.entries(value)) setOwn(copy, key, restore(each))
    return copy
  }
  return codes.size === 0 ? output : restore(output)
}

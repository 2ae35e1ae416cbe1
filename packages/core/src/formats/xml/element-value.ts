import { getOwn, setOwn, type Value, type ValueObject } from '../../value/value.js'
import { CHILDREN, ITEM, TEXT, TYPE_ATTRIBUTE } from './xml-names.js'

export type Content = string | [key: string, value: Value]

/** The value of an element whose children have theirs already. */
export function elementValue(attributes: [string, string][], content: Content[]): Value {
  const marked = markedValue(attributes, content)
  if (marked !== undefined) return marked
  const elements = content.filter((part) => typeof part !== 'string')
  if (elements.length === 0 && attributes.length === 0) return content.join('')
  const object: ValueObject = {}
  for (const [key, text] of attributes) object[`@${key}`] = text
  if (elements.length === 0) {
    if (content.length > 0) object[TEXT] = content.join('')
    return object
  }
  const runs = elements.length === content.length ? groupRuns(elements, object) : undefined
  if (runs) for (const [key, values] of runs) setOwn(object, key, values.length === 1 ? values[0] : values)
  else object[CHILDREN] = content.map((part) => (typeof part === 'string' ? part : Object.fromEntries([part])))
  return object
}

/** The elements by name, or `undefined` if grouping them would lose their order. */
function groupRuns(elements: [string, Value][], taken: ValueObject): Map<string, Value[]> | undefined {
  const runs = new Map<string, Value[]>()
  let previous: string | undefined
  for (const [key, value] of elements) {
    if (key === previous) runs.get(key)?.push(value)
    else if (runs.has(key) || getOwn(taken, key) !== undefined) return undefined
    else runs.set(key, [value])
    previous = key
  }
  return runs
}

function markedValue(attributes: [string, string][], content: Content[]): Value | undefined {
  if (attributes.length !== 1 || attributes[0][0] !== TYPE_ATTRIBUTE) return undefined
  const type = attributes[0][1]
  if (type === 'list' && content.every((part) => typeof part !== 'string' && part[0] === ITEM)) {
    return content.map((part) => part[1])
  }
  if (content.length > 0) return undefined
  return type === 'null' ? null : type === 'object' ? {} : undefined
}

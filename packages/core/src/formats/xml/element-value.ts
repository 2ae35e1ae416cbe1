import { withKey } from '../../value/key-order.js'
import type { Value, ValueObject } from '../../value/value.js'
import { CHILDREN, ITEM, TEXT, TYPE_ATTRIBUTE } from './xml-names.js'

export type Content = string | [key: string, value: Value]

/**
 * The value of an element whose children have theirs already.
 *
 * @param lists The names of elements that are always a list.
 */
export function elementValue(
  attributes: [string, string][],
  content: Content[],
  lists: readonly string[],
  inOrder: boolean,
): Value {
  const marked = markedValue(attributes, content)
  if (marked !== undefined) return marked
  const elements = content.filter((part) => typeof part !== 'string')
  if (elements.length === 0 && attributes.length === 0) return content.join('')
  let object: ValueObject = {}
  for (const [key, text] of attributes) object[`@${key}`] = text
  if (elements.length === 0) {
    if (content.length > 0) object[TEXT] = content.join('')
    return object
  }
  const runs = elements.some(([name]) => lists.includes(name)) ? groupByName(content, lists) : groupRuns(content)
  const names = runs.map((run) => (typeof run === 'string' ? undefined : run[0]))
  const isByName =
    new Set(names).size === names.length && names.every((name) => name !== undefined && !Object.hasOwn(object, name))
  if (isByName) for (const [key, value] of runs as [string, Value][]) object = withKey(object, key, value, inOrder)
  else object[CHILDREN] = runs.map((run) => (typeof run === 'string' ? run : Object.fromEntries([run])))
  return object
}

/** Joins neighbouring elements of one name into a list. */
function groupRuns(content: Content[]): Content[] {
  const runs: (string | [string, Value[]])[] = []
  for (const part of content) {
    const last = runs.at(-1)
    if (typeof part === 'string') runs.push(part)
    else if (typeof last === 'object' && last[0] === part[0]) last[1].push(part[1])
    else runs.push([part[0], [part[1]]])
  }
  return runs.map((run) => (typeof run === 'string' || run[1].length > 1 ? run : [run[0], run[1][0]]))
}

/** Joins all elements of one name, and all text, wherever they stand. */
function groupByName(content: Content[], lists: readonly string[]): Content[] {
  const groups = new Map<string, Value[]>()
  for (const part of content) {
    const [name, value] = typeof part === 'string' ? [TEXT, part] : part
    if (!groups.has(name)) groups.set(name, [])
    groups.get(name)?.push(value)
  }
  return Array.from(groups, ([name, values]) => [
    name,
    name === TEXT ? values.join('') : values.length > 1 || lists.includes(name) ? values : values[0],
  ])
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

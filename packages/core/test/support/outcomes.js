import { expect } from 'vitest'

/** The error that `action` throws. */
export function thrown(action) {
  try {
    action()
  } catch (error) {
    return error
  }
  return expect.unreachable('nothing was thrown')
}

/** JSON with sorted keys: equal text means equal JSON values, `__proto__` and `constructor` included. */
export function canonical(value) {
  if (Array.isArray(value)) return `[${value.map(canonical)}]`
  if (value === null || typeof value !== 'object') return JSON.stringify(value)
  return `{${Object.keys(value)
    .sort()
    .map((key) => `${JSON.stringify(key)}:${canonical(value[key])}`)}}`
}

export function nested(levels, wrap, core = 1) {
  let value = core
  for (let level = 0; level < levels; level++) value = wrap(value)
  return value
}

/** Builds the value that a list of stream events describes. */
export function valueOfEvents(events) {
  const open = [[]]
  let key
  for (const event of events) {
    if (event.type === 'key') key = event.key
    else if (event.type.startsWith('end')) open.pop()
    else {
      const value = event.type === 'primitive' ? event.value : event.type === 'startArray' ? [] : Object.create(null)
      const parent = open.at(-1)
      parent[Array.isArray(parent) ? parent.length : key] = value
      if (event.type !== 'primitive') open.push(value)
    }
  }
  return open[0][0]
}

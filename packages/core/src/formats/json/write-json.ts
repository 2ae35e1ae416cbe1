import { ExactNumber } from '../../value/exact-number.js'
import { isScalar, type Value } from '../../value/value.js'

/** `JSON.stringify`, except that an `ExactNumber` is printed bare. */
export function writeJson(value: Value, indentSize = 0): string {
  const step = ' '.repeat(Math.min(indentSize, 10))
  return holdsExactNumber(value) ? print(value, step, step && '\n') : JSON.stringify(value, null, step)
}

export function holdsExactNumber(value: Value): boolean {
  if (typeof value !== 'object' || value === null) return false
  if (value instanceof ExactNumber || Array.isArray(value)) return !Array.isArray(value) || value.some(holdsExactNumber)
  // for…in allocates nothing, which counts when this runs for every record of a stream.
  for (const key in value) if (typeof value[key] === 'object' && holdsExactNumber(value[key])) return true
  return false
}

function print(value: Value, step: string, margin: string): string {
  if (isScalar(value)) return value instanceof ExactNumber ? value.text : JSON.stringify(value)
  const inner = margin + step
  const keys = Array.isArray(value) ? undefined : Object.keys(value)
  let text = ''
  for (const [at, child] of Object.values(value).entries()) {
    const name = keys ? `${JSON.stringify(keys[at])}:${step && ' '}` : ''
    text += (at === 0 ? '' : ',') + inner + name + print(child, step, inner)
  }
  const body = text && text + margin
  return keys ? `{${body}}` : `[${body}]`
}

export function* writeJsonList(items: Iterable<Value>, indentSize: number): Iterable<string> {
  const margin = indentSize > 0 ? `\n${' '.repeat(Math.min(indentSize, 10))}` : ''
  let opened = false
  for (const item of items) {
    yield (opened ? ',' : '[') + margin + writeJson(item, indentSize).replaceAll('\n', margin)
    opened = true
  }
  yield opened ? `${margin && '\n'}]` : '[]'
}

export function* writeJsonLines(items: Iterable<Value>): Iterable<string> {
  for (const item of items) yield `${writeJson(item)}\n`
}

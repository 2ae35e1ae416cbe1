import { isUtf8 } from 'node:buffer'
import { ExactNumber, ToonsmithError, type Value } from 'toonsmith'
import { readAs } from 'toonsmith/formats'

export type Fields = { [key: string]: Value }

export function isFields(value: Value | undefined): value is Fields {
  return typeof value === 'object' && value !== null && !Array.isArray(value) && !(value instanceof ExactNumber)
}

export function fieldsOf(value: Value | undefined): Fields {
  return isFields(value) ? value : {}
}

/** The list or object that `text` holds as JSON, with its numbers exact; `undefined` if it holds anything else. */
export function parseContainer(text: string): Value | undefined {
  if (!/^\s*[[{]/.test(text) || !/[\]}]$/.test(text.trimEnd()) || /^(?:```|~~~)/m.test(text)) return undefined
  try {
    // Inside brackets, several documents in a row are an error instead of a list.
    const [only, second] = readAs('json', `[${text}]`, { numbers: 'exact' }) as Value[]
    return second === undefined ? only : undefined
  } catch (error) {
    if (error instanceof ToonsmithError) return undefined
    throw error
  }
}

/** The JSON object on a line, if that is what it holds. */
export function parseLine(line: Buffer): Fields | undefined {
  const value = isUtf8(line) ? parseContainer(line.toString()) : undefined
  return isFields(value) ? value : undefined
}

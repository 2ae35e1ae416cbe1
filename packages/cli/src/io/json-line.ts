import { isUtf8 } from 'node:buffer'
import type { ValueObject } from 'toonsmith'
import { isObject, parseContainer } from 'toonsmith/private'

/** The JSON object on a line, if that is what it holds. */
export function parseLine(line: Buffer, numbers?: 'spelled'): ValueObject | undefined {
  const value = isUtf8(line) ? parseContainer(line.toString(), numbers) : undefined
  return isObject(value) ? value : undefined
}

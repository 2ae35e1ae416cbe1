import { badOption, checkOptions, oneOf } from '../errors/bad-option.js'
import type { PlainValue, Value } from '../value/value.js'
import type { ReadOptions } from './options.js'
import { readWith } from './read-with.js'
import { FORMATS, INPUT_FORMATS, type ReadableFormat } from './registry.js'

/**
 * Reads a text in the given format. A byte-order mark, a code fence around it and our own legends are ignored.
 *
 * @example
 * readAs('csv', 'zip,count\n02134,7\n') // [{ zip: '02134', count: 7 }]
 */
export function readAs(format: ReadableFormat, text: string, options?: ReadOptions & { numbers?: 'safe' }): PlainValue
export function readAs(format: ReadableFormat, text: string, options?: ReadOptions): Value
export function readAs(format: ReadableFormat, text: string, options: ReadOptions = {}): Value {
  checkOptions(options)
  oneOf('format', format, INPUT_FORMATS)
  if (typeof text !== 'string') throw badOption('text', text, 'a string', "readAs('json', bytes.toString('utf8'))")
  return readWith(FORMATS[format], format, text, options)
}

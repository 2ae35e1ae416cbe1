import { type DecodeOptions, decodeSettings, type ExactDecodeOptions } from '../decode/decode-options.js'
import { DocumentReader } from '../decode/document-reader.js'
import { EventQueue, type JsonStreamEvent } from '../decode/event-queue.js'
import { ValueBuilder } from '../decode/value-builder.js'
import { badOption } from '../errors/bad-option.js'
import { keepsOrder } from '../value/key-order.js'
import type { PlainValue, Scalar, Value } from '../value/value.js'
import { NOTATIONS } from './notation-table.js'

type Lines = Iterable<string>
type AnyLines = AsyncIterable<string> | Lines

/**
 * Reads a TOON, dense or lines document.
 *
 * @example
 * decode('users[2]{id,name}:\n  1,Ada\n  2,Bob') // { users: [{ id: 1, name: 'Ada' }, { id: 2, name: 'Bob' }] }
 */
export function decode(input: string, options?: DecodeOptions): PlainValue
export function decode(input: string, options?: ExactDecodeOptions): Value
export function decode(input: string, options?: ExactDecodeOptions): Value {
  if (typeof input !== 'string') throw badOption('input', input, 'a string', "decode(bytes.toString('utf8'))")
  const builder = new ValueBuilder(keepsOrder(options?.numbers))
  new DocumentReader(NOTATIONS, builder, decodeSettings(options)).readText(input)
  return builder.result()
}

/**
 * Reads a document that is already split into lines.
 *
 * @example
 * decodeFromLines(['name: Ada', 'age: 30']) // { name: 'Ada', age: 30 }
 */
export function decodeFromLines(lines: Lines, options?: DecodeOptions): PlainValue
export function decodeFromLines(lines: Lines, options?: ExactDecodeOptions): Value
export function decodeFromLines(lines: Lines, options?: ExactDecodeOptions): Value {
  const builder = new ValueBuilder(keepsOrder(options?.numbers))
  const reader = new DocumentReader(NOTATIONS, builder, decodeSettings(options))
  for (const line of lines) reader.readLine(line)
  reader.finish()
  return builder.result()
}

/**
 * Reads lines as they are asked for and yields events, without building the value.
 *
 * @example
 * for (const event of decodeStreamSync(['name: Ada'])) console.log(event.type) // startObject, key, primitive, endObject
 */
export function decodeStreamSync(lines: Lines, options?: DecodeOptions): Iterable<JsonStreamEvent>
export function decodeStreamSync(lines: Lines, options?: ExactDecodeOptions): Iterable<JsonStreamEvent<Scalar>>
export function* decodeStreamSync(lines: Lines, options?: ExactDecodeOptions): Iterable<JsonStreamEvent<Scalar>> {
  const queue = new EventQueue()
  const reader = new DocumentReader(NOTATIONS, queue, decodeSettings(options))
  for (const line of lines) {
    reader.readLine(line)
    yield* queue.take()
  }
  reader.finish()
  yield* queue.take()
}

/**
 * `decodeStreamSync` for lines that arrive over time.
 *
 * @example
 * for await (const event of decodeStream(readline.createInterface({ input }))) console.log(event)
 */
export function decodeStream(source: AnyLines, options?: DecodeOptions): AsyncIterable<JsonStreamEvent>
export function decodeStream(source: AnyLines, options?: ExactDecodeOptions): AsyncIterable<JsonStreamEvent<Scalar>>
export async function* decodeStream(
  source: AnyLines,
  options?: ExactDecodeOptions,
): AsyncIterable<JsonStreamEvent<Scalar>> {
  const queue = new EventQueue()
  const reader = new DocumentReader(NOTATIONS, queue, decodeSettings(options))
  for await (const line of source) {
    reader.readLine(line)
    for (const event of queue.take()) yield event
  }
  reader.finish()
  for (const event of queue.take()) yield event
}

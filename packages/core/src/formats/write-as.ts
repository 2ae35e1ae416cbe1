import { checkOptions, oneOf } from '../errors/bad-option.js'
import { normalize } from '../value/normalize.js'
import type { Value } from '../value/value.js'
import { eachRecord, flattenRecord } from './columns/dotted-keys.js'
import type { Format, Shortcuts } from './format.js'
import type { ListSource, WriteOptions } from './options.js'
import { FORMATS, LIST_OUTPUT_FORMATS, type ListOutputFormat, OUTPUT_FORMATS, type OutputFormat } from './registry.js'

/**
 * Writes a value in the given format. To JSONL, CSV, TSV and Markdown, a value that is not a list is one record.
 *
 * @example
 * writeAs('csv', [{ id: 1, tags: ['a', 'b'] }]) // id,tags\n1,"[""a"",""b""]"\n
 */
export function writeAs(format: OutputFormat, input: unknown, options: WriteOptions = {}): string {
  checkOptions(options)
  const { write } = FORMATS[oneOf('format', format, OUTPUT_FORMATS)] as Required<Format>
  if (options.flatten) return write(eachRecord(normalize(input), flattenRecord), options)
  // The TOON encoder normalises for itself, since it also takes raw strings.
  return write(format === 'toon' ? (input as Value) : normalize(input), options)
}

/**
 * Writes a list of any length in constant memory, as pieces of text to be joined. `items` is called once for each
 * pass, of which there are at most two, and must give the same items each time.
 *
 * @example
 * for (const piece of writeList('dense', () => database.rows())) output.write(piece)
 */
export function writeList(
  format: ListOutputFormat,
  items: ListSource<unknown>,
  options: WriteOptions = {},
): Iterable<string> {
  checkOptions(options)
  const { writeList: write } = FORMATS[oneOf('format', format, LIST_OUTPUT_FORMATS)] as Required<Format>
  const { jsonLines } = items as Shortcuts
  if (format === 'jsonl' && jsonLines && !options.flatten) return jsonLines()
  function* normalized(): Iterable<Value> {
    let index = 0
    for (const item of items()) {
      const value = normalize(item, { path: [index] })
      yield options.flatten ? flattenRecord(value) : value
      index++
    }
  }
  return write(normalized, options)
}

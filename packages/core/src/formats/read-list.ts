import { checkOptions, oneOf } from '../errors/bad-option.js'
import { keepsOrder } from '../value/key-order.js'
import type { Value } from '../value/value.js'
import { unflattenRecord } from './columns/dotted-keys.js'
import { aboveFence } from './detect/code-fence.js'
import type { ListSource, ReadOptions, TextSource } from './options.js'
import { isInsideValue } from './read-with.js'
import { FORMATS, INPUT_FORMATS, type ReadableFormat } from './registry.js'
import { headOf } from './text-window.js'

const HEAD_LENGTH = 2 ** 20

/**
 * Reads a list of any length in constant memory. `text` is called once for each pass, and must give the same text
 * from its start each time. Returns a function that yields the items; or `undefined` if the document is not a list,
 * or its format is one that must be read whole.
 *
 * @example
 * const items = readList('jsonl', () => chunksOf(file))
 * if (items) for (const piece of writeList('toon', items)) output.write(piece)
 */
export function readList(
  format: ReadableFormat,
  text: TextSource,
  options: ReadOptions = {},
): ListSource<Value> | undefined {
  checkOptions(options)
  const read = FORMATS[oneOf('format', format, INPUT_FORMATS)].readList
  if (read === undefined) return undefined
  const head = headOf(text(), HEAD_LENGTH)
  const above = aboveFence(head)
  const items = above === undefined || isInsideValue(above, format) ? read(text, head, options) : undefined
  if (items === undefined || !options.unflatten) return items
  return function* () {
    let row = 0
    for (const item of items()) yield unflattenRecord(item, row++, keepsOrder(options.numbers))
  }
}

import { keepsOrder } from '../value/key-order.js'
import type { Value } from '../value/value.js'
import { eachRecord, unflattenRecord } from './columns/dotted-keys.js'
import { type Fenced, findFence } from './detect/code-fence.js'
import { markerOf } from './detect/marker-of.js'
import { type Unframed, unframe } from './detect/own-words.js'
import type { Format } from './format.js'
import type { ReadOptions } from './options.js'
import type { ReadableFormat } from './registry.js'

/** Reads a text by one entry of the registry. A byte-order mark, a code fence around it and our own legends are ignored. */
export function readWith(entry: Format | undefined, format: ReadableFormat, text: string, options: ReadOptions): Value {
  const value = readUnwrapped(entry as Required<Format>, format, text, options)
  return options.unflatten
    ? eachRecord(value, (record, row) => unflattenRecord(record, row, keepsOrder(options.numbers)))
    : value
}

function readUnwrapped(
  { read, isOnlyByName }: Required<Format>,
  format: ReadableFormat,
  text: string,
  options: ReadOptions,
): Value {
  const unframed = format === 'csv' || format === 'tsv' || isOnlyByName ? undefined : unframe(text)
  if (unframed) return readUnframed(unframed, read, options)
  // TOON strips its own mark, and a second one is content.
  const clean = text.startsWith('\ufeff') && format !== 'toon' ? text.slice(1) : text
  const fenced = findFence(text.replace(/^\ufeff/, ''))
  return fenced === undefined || (isOnlyByName && fenced.hasProse) || isInsideValue(fenced.before, format)
    ? read(clean, options)
    : readFenced(fenced, read, options)
}

/** Only a quoted CSV cell and XML text can have a fence at the start of a line. Broken JSON stays broken JSON. */
export function isInsideValue(before: string, format: ReadableFormat): boolean {
  if (format === 'csv' || format === 'tsv') return before.split('"').length % 2 === 0
  return /^\s*[<[{]/.test(before) || markerOf(before) !== undefined
}

function readFenced(fenced: Fenced, read: Required<Format>['read'], options: ReadOptions): Value {
  const value = read(fenced.text, options)
  const message = 'Words stand around the code fence. They were left out.'
  if (fenced.hasProse) options.onWarning?.({ code: 'TRAILING_CONTENT', message })
  return value
}

function readUnframed({ text, before, after }: Unframed, read: Required<Format>['read'], options: ReadOptions): Value {
  const value = read(text, options)
  const remarks = [...before, ...after]
  const message = `Words stand around the data. They were left out: ${remarks.join(' / ')}`
  if (remarks.length > 0) options.onWarning?.({ code: 'LEFT_OUT', message })
  return value
}

import { oneOf } from '../errors/bad-option.js'
import type { Value } from '../value/value.js'
import { readCsv } from './csv/read-csv.js'
import { OPENS_INDENTED_LIST, readJsonItems, readJsonLines } from './json/read-json.js'
import { skimJson, skipWhitespace } from './json/skim-json.js'
import { Batch, readBatches } from './notations/read-batches.js'
import { mayBeBatches } from './notations/read-notation.js'
import type { InputFormat, ListSource, ReadOptions, TextSource } from './options.js'
import { headOf, linesOf } from './text-window.js'

const LIST_FORMATS = ['json', 'jsonl', 'csv', 'tsv', 'toon', 'dense', 'lines'] as const
const HEAD_LENGTH = 2 ** 20
const ROOT_LIST = /^(?:[ \t\r\n]|#.*\n)*(?:~dense *\r?\n\s*)?(?:\[\d+[|\t]?\][:{]|~lines\[)/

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
  format: InputFormat,
  text: TextSource,
  options: ReadOptions = {},
): ListSource<Value> | undefined {
  if (format === 'xml' || format === 'yaml') return undefined
  oneOf('format', format, LIST_FORMATS)
  const head = headOf(text(), HEAD_LENGTH)
  if (/^\s*```/.test(head)) return undefined
  if (format === 'csv' || format === 'tsv') return readCsv(text, format === 'tsv', options)
  const read = chooseReader(format, head)
  let passes = 0
  // A later pass would only repeat the warnings of the first.
  return read && (() => read(text(), passes++ === 0 ? options : { ...options, onWarning: undefined }))
}

type ItemReader = (input: string | Iterable<string>, options: ReadOptions) => Iterable<Value>

function chooseReader(format: InputFormat, head: string): ItemReader | undefined {
  if (format === 'jsonl' && !OPENS_INDENTED_LIST.test(head)) return readJsonLines
  if (format !== 'json' && format !== 'jsonl')
    return mayBeBatches(head) ? readBatches : ROOT_LIST.test(head.slice(0, 4096)) ? readDocument : undefined
  const start = skipWhitespace(head, 0)
  const { end } = skimJson(head, start)
  if (end >= 0 && skipWhitespace(head, end) < head.length) return readJsonLines
  return head[start] === '[' ? readJsonItems : undefined
}

function* readDocument(input: string | Iterable<string>, options: ReadOptions): Iterable<Value> {
  const document = new Batch(undefined, 1, options)
  for (const line of linesOf(input)) yield* document.read(line)
  yield* document.finish()
}

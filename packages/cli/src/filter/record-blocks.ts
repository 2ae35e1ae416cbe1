import { isUtf8 } from 'node:buffer'
import type { Value } from 'toonsmith'
import type { ReadableFormat } from 'toonsmith/formats'
import { attempt, readJsonLines, writeJson } from 'toonsmith/private'
import { openList } from '../convert/convert-stream.js'
import type { FilterFlags } from '../convert/filter-flags.js'
import { failure, inFile, withExtras } from '../failure/failures.js'
import type { Input } from '../io/input.js'
import { checkedOptions, readForFilter } from './check-filter.js'
import type { Block } from './record-filter.js'

/** Starting a filter takes jq a few milliseconds, and a larger block more memory. */
const BLOCK = 2 ** 18
const LINE_FEED = 10
const BYTE_ORDER_MARK = Buffer.from('\ufeff')

/** The records of a list, or else the one value of the input, for jq. */
export async function* recordBlocks(
  input: Input,
  format: ReadableFormat,
  isLong: boolean,
  flags: FilterFlags,
): AsyncIterable<Block> {
  const { unflatten, strict } = input.options
  const isPlain = input.isUtf8 && !unflatten && strict !== false && !/^\s*\[ *\r?\n/.test(input.head())
  if (isLong && format === 'jsonl' && isPlain) return yield* blocksOfLines(input)
  const items = isLong ? await openList(input, format, checkedOptions(input, format, flags)) : undefined
  if (items) return yield* blocksOfValues(items())
  await input.fillWhole(format)
  const value = readForFilter(input, format, flags)
  yield* blocksOfValues(Array.isArray(value) ? value : [value])
}

function* blocksOfValues(values: Iterable<Value>): Iterable<Block> {
  let [text, first, next] = ['', 1, 1]
  for (const value of values) {
    text += `${writeJson(value)}\n`
    next++
    if (text.length < BLOCK) continue
    yield { json: Buffer.from(text), first, unit: 'record' }
    ;[text, first] = ['', next]
  }
  // Even an empty block shows whether the filter compiles.
  yield { json: Buffer.from(text), first, unit: 'record' }
}

/** JSONL goes to jq as it comes, a block at a time once that is checked, so that a pipe need not be spooled. */
async function* blocksOfLines(input: Input): AsyncIterable<Block> {
  let chunks: Buffer[] = []
  let [size, first] = [0, 1]
  const blockOf = (json: Buffer): Block => {
    if (!isUtf8(json)) throw withExtras(notUtf8(first), { file: input.bytes.name })
    const block: Block = { json: withoutMarks(json), first, unit: 'line' }
    inFile(input.bytes.name, () => check(block))
    for (let at = json.indexOf(LINE_FEED); at >= 0; at = json.indexOf(LINE_FEED, at + 1)) first++
    return block
  }
  for await (const chunk of input.bytes.drain()) {
    size += chunk.length
    const cut = size < BLOCK ? -1 : lastRecordStart(chunk)
    if (cut < 0) chunks.push(chunk)
    else {
      yield blockOf(Buffer.concat([...chunks, chunk.subarray(0, cut)]))
      chunks = [chunk.subarray(cut)]
      size = chunk.length - cut
    }
  }
  yield blockOf(Buffer.concat(chunks))
}

/** jq lets the last of two equal keys win, and takes some text that is no JSON. */
function check({ json, first }: Block): void {
  const read = (text: string): Value[] => [...readJsonLines(text, { numbers: 'exact' })]
  // Only a fault needs the lines above it, for its place.
  if (attempt(() => read(`${json}`)) === undefined) read('\n'.repeat(first - 1) + json)
}

/** A record may span lines, which are then indented, or close it. */
function lastRecordStart(chunk: Buffer): number {
  for (let end = chunk.lastIndexOf(LINE_FEED, -2); end > 0; end = chunk.lastIndexOf(LINE_FEED, end - 1))
    if (!' \t\r\n]}'.includes(String.fromCharCode(chunk[end + 1]))) return end + 1
  return -1
}

/** Files that were joined with cat each bring their byte-order mark. */
function withoutMarks(json: Buffer): Buffer {
  return json.includes(BYTE_ORDER_MARK) ? Buffer.from(json.toString().replace(/(?<=^|\n)\ufeff/g, '')) : json
}

function notUtf8(line: number): Error {
  return failure(
    'BAD_ENCODING',
    `After line ${line}, the input is no longer UTF-8`,
    'one encoding throughout',
    'Name it: --encoding windows-1252',
  )
}

import { attempt } from '../errors/attempt.js'
import { detectFormat } from '../formats/detect/detect-format.js'
import { writeJsonList } from '../formats/json/write-json.js'
import { planDenseList, printDenseList } from '../formats/notations/write-list.js'
import type { ListSource, ReadOptions, WriteOptions } from '../formats/options.js'
import type { InputFormat } from '../formats/registry.js'
import { inBlocks } from '../formats/text-window.js'
import type { Counter } from '../tokens/counter.js'
import type { Value } from '../value/value.js'
import { cheapest } from './spellings.js'

export interface LongList {
  items: ListSource<Value>
  /** The text as it came, unless that could not be read back without its name. */
  text?: () => Iterable<string>
  /** Its size in bytes. */
  size: number
}

const BLOCK = 2 ** 16
/** About this many characters of each spelling are counted. A longer list is judged by blocks from all along it. */
const MOST_COUNTED = 6 * 2 ** 20
/** An estimate must beat the input by this share. */
const MARGIN = 0.03

/** Counts every so many blocks of a long text, and scales the sum to its length. */
function estimateTokens(pieces: Iterable<string>, stride: number, count: Counter): number {
  let [blocks, length, countedLength, countedTokens] = [0, 0, 0, 0]
  for (const block of inBlocks(pieces, BLOCK)) {
    length += block.length
    if (blocks++ % stride !== 0) continue
    countedLength += block.length
    countedTokens += count(block)
  }
  return (countedTokens * length) / countedLength
}

/**
 * `respell` for a list that is too long to hold. TOON is not among the choices: it might meet a record that it cannot
 * hold, and is never far ahead of dense.
 */
export function respellList(
  { items, text, size }: LongList,
  options: WriteOptions,
  count: Counter,
): { notation: 'input' } | { notation: 'dense' | 'json'; pieces: () => Iterable<string> } {
  const stride = Math.ceil(size / MOST_COUNTED)
  const plan = planDenseList(items(), options)
  const ours = [
    { notation: 'dense', pieces: () => printDenseList(items, plan) },
    { notation: 'json', pieces: () => writeJsonList(items(), 0) },
  ] as const
  const priced = (pieces: Iterable<string>, margin: number): { text: ''; surcharge: number } => ({
    text: '',
    surcharge: estimateTokens(pieces, stride, count) * (1 + margin),
  })
  return cheapest(
    [
      ...ours.map((each) => ({ ...each, ...priced(each.pieces(), stride > 1 ? MARGIN : 0) })),
      ...(text ? [{ notation: 'input' as const, ...priced(text(), 0) }] : []),
    ],
    count,
  )
}

/** Whether a long list that starts with `head` is read the same without its name and its options. */
export function startReadsBack(head: string, format: InputFormat, { strict = true }: ReadOptions): boolean {
  const detected = attempt(() => detectFormat(head, { partial: true }))
  return strict && (detected === format || (format === 'json' && detected === 'jsonl'))
}

import { writeJsonList } from '../formats/json/write-json.js'
import { planDenseList, printDenseList } from '../formats/notations/write-list.js'
import type { ListSource, ReadOptions, Warning } from '../formats/options.js'
import type { ReadableFormat } from '../formats/registry.js'
import { inBlocks } from '../formats/text-window.js'
import { cheapest } from '../tokens/cheapest.js'
import type { Counter } from '../tokens/counter.js'
import { priceOf } from '../tokens/counter.js'
import type { Value } from '../value/value.js'
import { hasOrder, type Job, jobFor, type Settings } from './job.js'
import { type NotData, PLAIN_TEXT, whyNoTable, whyStaysText } from './read/interpret.js'
import { startReadsBack } from './read/reads-back.js'
import type { Priced } from './spellings.js'

/** A text that is too long to hold, and can be read again and again. */
export interface LongList {
  format: ReadableFormat
  isNamed: boolean
  settings: ReadOptions
  /** About its first megabyte. */
  head: string
  /** Its items and its size in bytes, or `undefined` if it is no list. */
  open(options: ReadOptions): Promise<{ items: ListSource<Value>; size: number } | undefined>
  text(): Iterable<string>
}

export interface RespelledList {
  kind: 'data'
  /** What the reader got past. */
  warnings: Warning[]
  items: ListSource<Value>
  spelling: 'input' | 'dense' | 'json'
  pieces(): Iterable<string>
  /** Counted in full, which takes a pass for each. */
  candidates(): Priced[]
}

export type PresentedList = RespelledList | NotData

const BLOCK = 2 ** 16
/** About this many characters of each spelling are counted. A longer list is judged by blocks from all along it. */
const MOST_COUNTED = 6 * 2 ** 20
/** An estimate must beat the input by this share. */
const MARGIN = 0.03
/** No token spans the place between a letter or a digit and one of these signs. */
const LAST_SEAM = /^.*[a-z\d](?=[,"\t\n])/is

/** Thrown by a warning that shows, in mid-stream, that unnamed input must stay text. */
class StaysText extends Error {
  constructor(readonly what: NotData) {
    super()
  }
}

/** `present` for a list that is too long to hold. `undefined` if the text turns out to be no list. */
export async function presentLongList(list: LongList, options: Settings): Promise<PresentedList | undefined> {
  const job = jobFor({ what: PLAIN_TEXT }, options, { isDocument: true })
  const { format, isNamed, settings, head } = list
  const headless = isNamed ? undefined : whyNoTable(head, format)
  if (headless) return headless
  const warnings: Warning[] = []
  const onWarning = (warning: Warning): void => {
    const reason = isNamed ? undefined : whyStaysText(warning)
    if (reason) throw new StaysText(reason)
    warnings.push(warning)
  }
  try {
    const opened = await list.open({ ...settings, onWarning })
    return opened && { kind: 'data', warnings, items: opened.items, ...respell(list, opened, job) }
  } catch (error) {
    if (error instanceof StaysText) return error.what
    throw error
  }
}

/** TOON is not among the choices: it might meet a record that it cannot hold, and is never far ahead of dense. */
function respell(
  { format, isNamed, settings, head, text }: LongList,
  { items, size }: { items: ListSource<Value>; size: number },
  { options, notations, count }: Job,
): Pick<RespelledList, 'spelling' | 'pieces' | 'candidates'> {
  const stride = Math.ceil(size / MOST_COUNTED)
  const plan = planDenseList(items(), {
    ...options,
    names: false,
    ...(hasOrder(format) && { defaults: false, patterns: false }),
  })
  const mustSave = stride > 1 ? MARGIN : 0
  const all = [
    { notation: 'dense', pieces: () => printDenseList(items, plan), mustSave },
    { notation: 'json', pieces: () => writeJsonList(items(), 0), mustSave },
    { notation: 'input', pieces: text },
  ] as const
  const priced = (each: (typeof all)[number], every: number): typeof each & Priced & { text: '' } => ({
    ...each,
    text: '',
    tokens: estimateTokens(each.pieces(), every, count),
  })
  const mayKeepInput = !isNamed || startReadsBack(head, format, settings)
  const rivals = all.filter(({ notation }) => (notation === 'input' ? mayKeepInput : notations.includes(notation)))
  const { notation, pieces } = cheapest(
    rivals.map((each) => priced(each, stride)),
    count,
  )
  return { spelling: notation, pieces, candidates: () => all.map((each) => priced(each, 1)) }
}

/** Counts every so many blocks of a long text, and scales the sum to its length. With every block, it is exact. */
function estimateTokens(pieces: Iterable<string>, stride: number, count: Counter): number {
  let [blocks, length, countedLength, countedTokens] = [0, 0, 0, 0]
  let carried = ''
  for (const piece of inBlocks(pieces, BLOCK)) {
    const block = carried + piece
    const end = LAST_SEAM.exec(block)?.[0].length ?? block.length
    carried = block.slice(end)
    length += end
    if (blocks++ % stride !== 0) continue
    countedLength += end
    countedTokens += count(block.slice(0, end))
  }
  return Math.round((countedTokens * length) / countedLength) + priceOf(carried, count)
}

import { outcomeOf } from '../errors/attempt.js'
import { ToonsmithError } from '../errors/toonsmith-error.js'
import { gapOf } from '../present/cut/cut-text.js'
import { withLegends } from '../present/legends.js'
import type { Packed, Sequel } from '../present/options.js'
import type { OutputOptions } from '../present/presenter.js'
import { finalText, packOutput } from '../present/presenter.js'
import type { Interpretation } from '../present/read/interpret.js'
import { PLAIN_TEXT } from '../present/read/interpret.js'
import type { Counter } from '../tokens/counter.js'

/** What a program printed. */
export interface Streams {
  stdout: string
  stderr: string
}

export interface PackedStreams extends Streams {
  /** Set if the budget cannot hold even the notices, which are given all the same. */
  overrun?: ToonsmithError
}

/** Where the whole of a stream can be found if it is cut. */
export interface Keeper {
  /** The words for the notice. */
  more: NonNullable<Sequel['more']>
  /** Called once it is known that the stream is cut. Returns other words for the notice if it could not be kept. */
  keep(): string | undefined
}

export interface StreamOptions extends OutputOptions {
  /** Whether an empty standard output is said to be empty. */
  saysEmpty?: boolean
  /** Whether standard output may stay as it came, if it is data. */
  mayKeep?: boolean
  keepers?: Record<keyof Streams, Keeper>
  /** Decides on `legend` for each stream, from how it came out without one. */
  wantsLegend?(packed: Packed, text: string, maxTokens: number | undefined): boolean
}

/** Where nothing could change a text, it is not even counted, and no vocabulary is loaded. */
function changesText({ fold, maxTokens, offset, search, summary, context, notes, next }: OutputOptions): boolean {
  const framing = [summary, ...Object.keys(context ?? {}), ...[notes, next].flat()]
  return Boolean(fold || offset) || [maxTokens, search, ...framing].some((given) => given !== undefined)
}

/**
 * Packs both streams of a program under one budget. Each may have half of it, and whatever the other leaves. Standard
 * error is always text.
 */
export function packStreams(
  { stdout, stderr }: Streams,
  what: Interpretation,
  { maxTokens: budget, saysEmpty, mayKeep, keepers, wantsLegend, ...options }: StreamOptions,
  count: Counter,
): PackedStreams {
  let overrun: ToonsmithError | undefined
  const fit = (text: string, as: Interpretation, own: OutputOptions, keeper: Keeper | undefined): string => {
    if (text !== '' && as.kind !== 'data' && !changesText(own)) return text
    let { legend } = own
    const packWith = (more: Sequel['more']): Packed | ToonsmithError =>
      outcomeOf(() => packOutput(text, as, { keep: 'unusual', ...own, legend, more }, count, mayKeep))
    let packed = packWith(keeper?.more)
    if (!(packed instanceof ToonsmithError) && wantsLegend?.(packed, text, own.maxTokens)) {
      legend = true
      packed = packed.truncated ? packWith(keeper?.more) : withLegends(packed, count)
    }
    const failed = !(packed instanceof ToonsmithError) && packed.truncated ? keeper?.keep() : undefined
    if (failed !== undefined) packed = packWith(() => failed)
    // A very small budget is better spent on the output than on where the rest is.
    if (packed instanceof ToonsmithError && keeper) packed = packWith(undefined)
    if (!(packed instanceof ToonsmithError)) return finalText(packed, own.maxTokens, count)
    if (packed.code !== 'BUDGET_TOO_SMALL') throw packed
    const notice = `${gapOf(text.length)}\n`
    if (count(notice) > (own.maxTokens as number)) overrun ??= packed
    return notice
  }
  const left = (used: (most: number) => number): number | undefined =>
    budget === undefined ? undefined : Math.max(0, budget - used(budget))

  const forOutput = left((most) => Math.min(count(stderr, most), most >> 1))
  const out =
    stdout === '' && !saysEmpty ? '' : fit(stdout, what, { ...options, maxTokens: forOutput }, keepers?.stdout)
  const { legend } = options
  const fold = options.fold && !(what.kind === 'verbatim' && what.reason === 'raw')
  const forErrors = { maxTokens: left(() => count(out)), fold, legend }
  return { stdout: out, stderr: stderr === '' ? '' : fit(stderr, PLAIN_TEXT, forErrors, keepers?.stderr), overrun }
}

import { outcomeOf } from '../../errors/attempt.js'
import { ToonsmithError } from '../../errors/toonsmith-error.js'
import type { Interpretation } from '../../interpret/interpret.js'
import { PLAIN_TEXT } from '../../interpret/interpret.js'
import type { Counter } from '../../tokens/counter.js'
import type { OutputOptions } from './pack-output.js'
import { finalText, packOutput } from './pack-output.js'
import { gapOf } from './pack-text.js'

/** What a program printed. */
export interface Streams {
  stdout: string
  stderr: string
}

export interface PackedStreams extends Streams {
  /** Set if the budget cannot hold even the notices, which are given all the same. */
  overrun?: ToonsmithError
}

/**
 * Packs both streams of a program under one budget. Each may have half of it, and whatever the other leaves. Standard
 * error is text, and an empty stream stays empty unless `saysEmpty`.
 */
export function packStreams(
  { stdout, stderr }: Streams,
  what: Interpretation,
  { maxTokens: budget, saysEmpty, ...options }: OutputOptions & { saysEmpty?: boolean },
  count: Counter,
): PackedStreams {
  let overrun: ToonsmithError | undefined
  const fit = (text: string, as: Interpretation, own: OutputOptions): string => {
    const packed = outcomeOf(() => packOutput(text, as, { keep: 'ends', ...own }, count))
    if (!(packed instanceof ToonsmithError)) return finalText(packed, own.maxTokens, count)
    if (packed.code !== 'BUDGET_TOO_SMALL') throw packed
    const notice = `${gapOf(text.length)}\n`
    if (count(notice) > (own.maxTokens as number)) overrun ??= packed
    return notice
  }
  const left = (used: (most: number) => number): number | undefined =>
    budget === undefined ? undefined : Math.max(0, budget - used(budget))

  const forOutput = left((most) => Math.min(count(stderr, most), most >> 1))
  const out = stdout === '' && !saysEmpty ? '' : fit(stdout, what, { ...options, maxTokens: forOutput })
  const forErrors = left(() => count(out))
  const foldsErrors = options.fold && !(what.kind === 'verbatim' && what.reason === 'raw')
  const keepsErrors = stderr === '' || (forErrors === undefined && !foldsErrors)
  const err = keepsErrors
    ? stderr
    : fit(stderr, PLAIN_TEXT, { maxTokens: forErrors, fold: foldsErrors, legend: options.legend })
  return { stdout: out, stderr: err, overrun }
}

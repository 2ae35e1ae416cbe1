import { outcomeOf } from '../errors/attempt.js'
import { ToonsmithError } from '../errors/toonsmith-error.js'
import type { Keeper } from '../present/ask/keeper.js'
import { gapOf } from '../present/cut/cut-text.js'
import type { PresentOptions } from '../present/options.js'
import type { Output, Reading } from '../present/output.js'
import type { Presenter } from '../present/presenter.js'

/** What a program printed. */
export interface Streams {
  stdout: string
  stderr: string
}

export interface PresentedStreams extends Streams {
  /** Set if the budget cannot hold even the notices, which are given all the same. */
  overrun?: ToonsmithError
}

export type KeeperOf = (stream: keyof Streams) => Keeper | undefined

export interface StreamOptions extends PresentOptions {
  /** An empty standard output is only worth a word if nothing else tells how the program fared. */
  hasSucceeded?: boolean
  keeperOf?: KeeperOf
}

/**
 * Presents both streams of a program under one budget. Each may have half of it, and whatever the other leaves.
 *
 * @param reading Of standard output. Standard error is always text.
 */
export function presentStreams(
  presenter: Presenter,
  { stdout, stderr }: Streams,
  reading: Reading,
  { maxTokens: budget, hasSucceeded, keeperOf, ...options }: StreamOptions,
): PresentedStreams {
  const { count } = presenter.host
  const { what } = reading
  if (what.kind === 'verbatim' && !presenter.policy.cutsVerbatim) return { stdout, stderr }
  let overrun: ToonsmithError | undefined
  const fit = (text: string, output: Output | Reading, own: PresentOptions): string => {
    const presented = outcomeOf(() => presenter.present(output, own))
    if (!(presented instanceof ToonsmithError)) return presented.printed()
    if (presented.code !== 'BUDGET_TOO_SMALL') throw presented
    const notice = `${gapOf(text.length)}\n`
    if (count(notice) > (own.maxTokens as number)) overrun ??= presented
    return notice
  }
  const left = (used: (most: number) => number): number | undefined =>
    budget === undefined ? undefined : Math.max(0, budget - used(budget))

  const isSilent = stdout === '' && !(hasSucceeded && stderr === '' && what.kind !== 'verbatim')
  const forOutput = left((most) => Math.min(count(stderr, most), most >> 1))
  const out = isSilent ? '' : fit(stdout, reading, { ...options, maxTokens: forOutput, keeper: keeperOf?.('stdout') })
  if (stderr === '') return { stdout: out, stderr, overrun }
  const { fold, legend, names, reader } = options
  const source = what.kind === 'verbatim' && what.reason === 'raw' ? 'raw' : 'text'
  const forErrors = { fold, legend, names, reader, maxTokens: left(() => count(out)), keeper: keeperOf?.('stderr') }
  const errors = fit(stderr, { text: stderr, source }, forErrors)
  return { stdout: out, stderr: errors, overrun }
}

import { badOption, checkOptions, oneOf } from '../errors/bad-option.js'
import type { DenseOptions } from '../notations/dense/encode-dense.js'
import { counterFor } from '../tokens/count-tokens.js'
import type { Counter } from '../tokens/counter.js'
import { searchText } from './ask/search.js'
import type { Excerpt } from './cut/excerpts.js'
import { bothEnds, fromOffset, unusualExcerpts } from './cut/excerpts.js'
import { largestFit } from './cut/largest-fit.js'
import { Frame } from './frame.js'
import type { FrameOptions, Packed, Sequel } from './options.js'
import type { FoldedText } from './text/fold-text.js'
import { foldText, legendsOf, prepareToFold } from './text/fold-text.js'

export interface TextOptions extends FrameOptions {
  /**
   * What stays when the text is over budget: its `'start'` (the default; `offset` pages on), both `'ends'`, or those
   * and the `'unusual'` lines between them, which are unlike their neighbours.
   */
  keep?: 'start' | 'ends' | 'unusual'
}

/**
 * `pack` for plain text: leaves it as it is unless it is over budget, and then says what was cut.
 *
 * @example
 * packText(buildLog, { maxTokens: 500, keep: 'ends' }).text
 */
export function packText(input: string, options: TextOptions = {}): Packed {
  checkOptions(options)
  if (typeof input !== 'string') throw badOption('text', input, 'a string', 'pack(value), for anything else')
  return packPlain(input, options, counterFor(options.tokenizer))
}

export function packPlain(given: string, options: TextOptions & DenseOptions & Sequel, count: Counter): Packed {
  const prepared = options.fold ? prepareToFold(given) : undefined
  const found = options.search === undefined ? undefined : searchText(prepared ?? given, options.search)
  const input = found?.value ?? prepared ?? given
  const asked = oneOf('keep', options.keep ?? 'start', ['start', 'ends', 'unusual'])
  // An answer is paged.
  const keep = found || options.offset ? 'start' : asked
  const summary = options.summary === 'auto' ? undefined : options.summary
  const frame = new Frame({ ...options, summary }, found?.notes ?? (input === '' ? ['The result is empty.'] : []))
  const { budget, offset } = frame
  const total = input.length

  const limit = 2 * budget + 500
  const spell = (piece: string): FoldedText =>
    prepared === undefined ? { text: piece, parts: [] } : foldText(piece, options, count, limit)

  const excerpts: Record<typeof keep, (size: number) => Excerpt> = {
    start: (size) => fromOffset(input, offset, size, options.promisesNext),
    ends: (size) => bothEnds(input, size),
    unusual: unusualExcerpts(input),
  }

  const render = (size: number): Packed => {
    const { pieces, shown, notice } = excerpts[keep](size)
    const spelled = pieces.map(spell)
    const payload = spelled.map((piece) => piece.text).join('')
    const parts = spelled.flatMap((piece) => piece.parts)
    const truncated = offset + shown < total
    const more = truncated && options.more ? [options.more(keep === 'start')] : []
    const notices = [...(truncated || offset > 0 ? [notice] : []), ...more, ...(options.legend ? legendsOf(parts) : [])]
    const text = frame.around(notices, payload)
    const omitted: Packed['omitted'] = truncated ? [{ kind: 'characters', path: '$', offset, shown, total }] : []
    const paging = truncated && keep === 'start' ? { nextOffset: offset + shown } : {}
    const folding = options.fold ? { parts } : {}
    return { text, payload, notation: 'text', tokens: count(text, limit), truncated, omitted, ...paging, ...folding }
  }

  const whole = render(total)
  if (whole.tokens <= budget) return whole
  const least = render(0)
  if (least.tokens > budget) throw frame.tooSmall(Math.min(least.tokens, whole.tokens))
  return largestFit({ size: 0, attempt: least }, total - offset, budget, render, Math.ceil(budget / 50)).attempt
}

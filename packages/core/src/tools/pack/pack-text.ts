import { badOption, checkOptions, oneOf } from '../../errors/bad-option.js'
import { withCommas } from '../../errors/quote-input.js'
import { withNewline } from '../../interpret/cheapest.js'
import type { FoldedText } from '../../interpret/fold-text.js'
import { foldText, legendsOf, prepareToFold } from '../../interpret/fold-text.js'
import type { DenseOptions } from '../../notations/dense/encode-dense.js'
import { counterFor } from '../../tokens/count-tokens.js'
import type { Counter } from '../../tokens/counter.js'
import { characterCut, safeCut } from './cut-text.js'
import { Frame } from './frame.js'
import { largestFit } from './largest-fit.js'
import { pageNotice } from './notices.js'
import type { FrameOptions, Packed } from './pack-options.js'

export interface TextOptions extends FrameOptions {
  /** What stays when the text is over budget: its `'start'` (the default; `offset` pages on), or both `'ends'`. */
  keep?: 'start' | 'ends'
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

export function packPlain(given: string, options: TextOptions & DenseOptions, count: Counter): Packed {
  const prepared = options.fold ? prepareToFold(given) : undefined
  const input = prepared ?? given
  const keep = oneOf('keep', options.keep ?? 'start', ['start', 'ends'])
  const summary = options.summary === 'auto' ? undefined : options.summary
  const frame = new Frame({ ...options, summary }, input === '' ? ['The result is empty.'] : [])
  const { budget, offset } = frame
  const total = input.length

  const limit = 2 * budget + 500
  const spell = (piece: string): FoldedText =>
    prepared === undefined ? { text: piece, parts: [] } : foldText(piece, options, count, limit)

  const render = (size: number): Packed => {
    const { pieces, shown, notice } =
      keep === 'ends' && offset === 0 ? bothEnds(input, size) : fromOffset(input, offset, size)
    const spelled = pieces.map(spell)
    const payload = spelled.map((piece) => piece.text).join('')
    const parts = spelled.flatMap((piece) => piece.parts)
    const truncated = offset + shown < total
    const notices = [...(truncated || offset > 0 ? [notice] : []), ...(options.legend ? legendsOf(parts) : [])]
    const text = frame.around(notices, payload)
    const omitted: Packed['omitted'] = truncated ? [{ kind: 'characters', path: '$', offset, shown, total }] : []
    const paging = truncated && (keep === 'start' || offset > 0) ? { nextOffset: offset + shown } : {}
    const folding = options.fold ? { parts } : {}
    return { text, payload, notation: 'text', tokens: count(text, limit), truncated, omitted, ...paging, ...folding }
  }

  const whole = render(total)
  if (whole.tokens <= budget) return whole
  const least = render(0)
  if (least.tokens > budget) throw frame.tooSmall(Math.min(least.tokens, whole.tokens))
  return largestFit({ size: 0, attempt: least }, total - offset, budget, render, Math.ceil(budget / 50)).attempt
}

interface Excerpt {
  /** Stretches of the text, and the notices of the gaps between them. */
  pieces: string[]
  shown: number
  notice: string
}

function fromOffset(text: string, offset: number, size: number): Excerpt {
  // A page always moves on. If not even its first word fits, that is split, and the next page has the rest.
  const back = cutNear(text, offset + size, -1, size)
  const payload = text.slice(offset, back > offset ? back : characterCut(text, offset + Math.max(size, 1), 1))
  const shown = payload.length
  return {
    pieces: [payload],
    shown,
    notice: pageNotice({ path: '$', offset, shown, total: text.length }, 'characters'),
  }
}

export function gapOf(characters: number): string {
  return `[… ${withCommas(characters)} characters cut …]`
}

function bothEnds(text: string, size: number): Excerpt {
  if (size >= text.length) return { pieces: [text], shown: text.length, notice: '' }
  const half = size >> 1
  const head = text.slice(0, cutNear(text, half, -1, half))
  const tail = text.slice(cutNear(text, text.length - half, 1, half))
  const shown = head.length + tail.length
  const gap = gapOf(text.length - shown)
  return {
    pieces: [withNewline(head), `${gap}\n`, tail],
    shown,
    notice: `text cut: showing the start and the end, ${withCommas(shown)} of ${withCommas(text.length)} characters`,
  }
}

/** Prefers the start of a line, if that gives up no more than a fifth of `span`. */
function cutNear(text: string, at: number, direction: -1 | 1, span: number): number {
  if (at >= text.length) return text.length
  const reach = Math.floor(span / 5)
  const from = direction < 0 ? at - reach : at
  const stretch = text.slice(from, from + reach)
  const lineBreak = direction < 0 ? stretch.lastIndexOf('\n') : stretch.indexOf('\n')
  return lineBreak < 0 ? safeCut(text, at, direction) : from + lineBreak + 1
}

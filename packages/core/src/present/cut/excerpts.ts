import { withCommas } from '../../errors/quote-input.js'
import { withNewline } from '../../syntax/line-ends.js'
import { characterCut, gapOf, safeCut } from './cut-text.js'
import { onwardFrom, pageNotice } from './notices.js'

export interface Excerpt {
  /** Stretches of the text, and the notices of the gaps between them. */
  pieces: string[]
  shown: number
  notice: string
  /** Whether an offset leads on from it. */
  isPage?: boolean
  isDigest?: boolean
  /** Whether its lines are to stay as they came. A failure is easier to trust, and to quote, when it is not folded. */
  isPlain?: boolean
}

export function fromOffset(text: string, offset: number, size: number, promisesNext: boolean): Excerpt {
  // A page always moves on. If not even its first word fits, that is split, and the next page has the rest.
  const back = cutNear(text, offset + size, -1, size)
  const payload = text.slice(offset, back > offset ? back : characterCut(text, offset + Math.max(size, 1), 1))
  const shown = payload.length
  return {
    pieces: [payload],
    isPage: true,
    shown,
    notice: pageNotice({ path: '$', offset, shown, total: text.length }, 'characters', promisesNext),
  }
}

/** A page of whole lines, unless one line alone is too long. An agent that wrote it back would lose the rest. */
export function linesOfFile(text: string, offset: number, size: number, promisesNext: boolean): Excerpt {
  const end = offset + size >= text.length ? text.length : text.lastIndexOf('\n', offset + size - 1) + 1
  const page = fromOffset(text, offset, end > offset ? end - offset : size, promisesNext)
  if (page.shown === 0) return page
  const shown = end > offset ? end - offset : page.shown
  const [first, last, all] = [offset, offset + shown - 1, text.length - 1].map((at) => lineAt(text, at))
  const onward = offset + shown < text.length ? onwardFrom(offset + shown, promisesNext) : ''
  const isWhole = end > offset && (offset === 0 || text[offset - 1] === '\n')
  const lines = isWhole || last > first ? `lines ${first}-${last}` : `a piece of line ${first}`
  return {
    pieces: [text.slice(offset, offset + shown)],
    isPage: true,
    shown,
    notice: `This is only a part of the file, and must not be written back: ${lines} of ${withCommas(all)}${onward}`,
  }
}

export function bothEnds(text: string, size: number): Excerpt {
  if (size >= text.length) return { pieces: [text], shown: text.length, notice: '' }
  const half = size >> 1
  const head = text.slice(0, cutNear(text, half, -1, half))
  const tail = text.slice(cutNear(text, text.length - half, 1, half))
  const shown = head.length + tail.length
  const gap = gapOf(text.length - shown)
  const [first, last] = [head.length, text.length - tail.length - 1].map((at) => lineAt(text, at))
  const lines = last > first ? `; lines ${first}-${last} cut` : ''
  return {
    pieces: [withNewline(head), `${gap}\n`, tail],
    shown,
    notice: `text cut: showing the start and the end, ${withCommas(shown)} of ${withCommas(text.length)} characters${lines}`,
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

/** The number of the line that holds the character at `offset`. */
export function lineAt(text: string, offset: number): number {
  let line = 1
  for (let at = text.indexOf('\n'); at >= 0 && at < offset; at = text.indexOf('\n', at + 1)) line++
  return line
}

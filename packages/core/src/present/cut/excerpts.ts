import { withCommas } from '../../errors/quote-input.js'
import { linesOfText, withNewline } from '../../syntax/line-ends.js'
import { characterCut, gapOf, safeCut } from './cut-text.js'
import { pageNotice } from './notices.js'
import { findUnusualLines } from './unusual-lines.js'

export interface Excerpt {
  /** Stretches of the text, and the notices of the gaps between them. */
  pieces: string[]
  shown: number
  notice: string
}

export function fromOffset(text: string, offset: number, size: number, promisesNext?: boolean): Excerpt {
  // A page always moves on. If not even its first word fits, that is split, and the next page has the rest.
  const back = cutNear(text, offset + size, -1, size)
  const payload = text.slice(offset, back > offset ? back : characterCut(text, offset + Math.max(size, 1), 1))
  const shown = payload.length
  return {
    pieces: [payload],
    shown,
    notice: pageNotice({ path: '$', offset, shown, total: text.length }, 'characters', promisesNext),
  }
}

export function bothEnds(text: string, size: number): Excerpt {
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

/** Of an excerpt's characters, the most that unusual lines may take. The ends have the rest. */
const FOR_UNUSUAL = 0.65
const LONGEST_UNUSUAL = 400
const FEWEST_LINES = 8

/** Returns a function that gives the start, the end and the unusual lines between, in about so many characters. */
export function unusualExcerpts(text: string): (size: number) => Excerpt {
  let found: { lines: string[]; unusual: number[] } | undefined
  return (size) => {
    if (size >= text.length) return bothEnds(text, size)
    const lines = found?.lines ?? linesOfText(text)
    found ??= { lines, unusual: lines.length < FEWEST_LINES ? [] : findUnusualLines(lines) }
    return withUnusual(text, lines, found.unusual, size) ?? bothEnds(text, size)
  }
}

function withUnusual(text: string, lines: string[], unusual: number[], size: number): Excerpt | undefined {
  const numbered = (at: number): string => {
    const end = lines[at].length > LONGEST_UNUSUAL ? safeCut(lines[at], LONGEST_UNUSUAL, -1) : lines[at].length
    return `${at + 1}:${lines[at].slice(0, end)}${end < lines[at].length ? gapOf(lines[at].length - end) : ''}\n`
  }
  const chosen: number[] = []
  let room = size
  for (const at of unusual) {
    const { length } = numbered(at)
    if (size - room + length > size * FOR_UNUSUAL) break
    chosen.push(at)
    room -= length
  }
  // A summary is more often at the end than at the start. What the ends show anyway costs nothing more.
  const isChosen = new Set(chosen)
  const take = (from: number, step: 1 | -1, stop: number, allowance: number): number => {
    let at = from
    for (let left = allowance; at !== stop; at += step) {
      const cost = lines[at].length + 1 - (isChosen.has(at) ? numbered(at).length : 0)
      if (cost > left) break
      left -= cost
      room -= cost
    }
    return at
  }
  const headEnd = take(0, 1, lines.length, room * 0.4)
  const tailStart = take(lines.length - 1, -1, headEnd - 1, room) + 1
  const middle = chosen.filter((at) => at >= headEnd && at < tailStart).sort((a, b) => a - b)
  if (chosen.length === 0 || tailStart <= headEnd) return undefined

  const [head, tail] = [lines.slice(0, headEnd), lines.slice(tailStart)].map((part) =>
    part.map((line) => `${line}\n`).join(''),
  )
  const range = `lines ${headEnd + 1}–${tailStart}`
  const between =
    middle.length > 0
      ? [`[… of ${range}, only the unusual:]\n`, middle.map(numbered).join(''), '[…]\n']
      : [`[… ${range} cut …]\n`]
  const shown =
    head.length + tail.length + middle.reduce((sum, at) => sum + Math.min(lines[at].length, LONGEST_UNUSUAL), 0)
  const count = headEnd + middle.length + lines.length - tailStart
  return {
    pieces: [head, ...between, tail],
    shown: Math.min(shown, text.length - 1),
    notice: `text cut: showing ${withCommas(count)} of ${withCommas(lines.length)} lines`,
  }
}

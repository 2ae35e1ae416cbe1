import { withoutEscapes } from '../../../syntax/escapes.js'
import { withoutErased } from '../../text/redraws.js'
import { gapOf, safeCut } from '../cut-text.js'
import { FAILURE_WORD } from './signals.js'

/** A colour code that was saved as the characters that stand for it. */
const SPELT_ESCAPE = /(?:\^\[|\\(?:e|033|x1[bB]|u001[bB])|␛)\[(?=[\d;]*[mK])/g
const TIME = /^(?:[^\t]*\t){0,2}\ufeff?\[?(?:\d{4}-\d\d-\d\d[T ])?\d\d:\d\d:\d\d(?:[.,]\d+)?Z?\]?(?: |$)/
/** As in `web_1  | ` or `[build] `. */
const LABEL = /^(?:[\w./-]+ +\||\[[\w ./#-]+\]|[\w./@-]+:)(?: |$)/
const LINES_SAMPLED = 200
const NEARLY_ALL = 0.9
/** Of a long line, so many characters stay on either side of a word of failure. */
const AROUND_A_WORD = 60
const MOST_WORDS = 2

/** What a terminal would show of a line. A frame that was drawn over stays only if it has a word of failure. */
export function onScreen(line: string): string {
  if (!/[\x1b\r]|(?:\^\[|\\\w+|␛)\[/.test(line)) return line
  const { text } = withoutErased(line.replace(SPELT_ESCAPE, '\x1b['))
  const frames = withoutEscapes(text).split('\r')
  const last = frames.findLastIndex((frame) => frame.trim() !== '')
  return frames.filter((frame, at) => at === last || FAILURE_WORD.test(frame)).join(' ')
}

/** Evenly spread over a text, which is enough to tell what most of its lines are like. */
export function sampleOf<Item>(items: Item[]): Item[] {
  const length = Math.min(items.length, LINES_SAMPLED)
  return Array.from({ length }, (_, at) => items[Math.floor((at * items.length) / length)])
}

/** Returns a function that takes off what nearly every line starts with: a time, a label, or both. */
export function stampRemover(lines: string[]): ((line: string) => string) | undefined {
  let sample = sampleOf(lines).filter((line) => line !== '')
  const removers: ((line: string) => string)[] = []
  const adoptIfShared = (remove: (line: string) => string): void => {
    const rests = sample.map(remove)
    if (rests.filter((rest, at) => rest !== sample[at]).length <= sample.length * NEARLY_ALL) return
    removers.push(remove)
    sample = rests
  }
  const withoutTime = (line: string): string => line.slice(TIME.exec(line)?.[0].length)
  adoptIfShared(withoutTime)
  const label = LABEL.exec(sample[sample.length >> 1] ?? '')?.[0].trimEnd()
  if (label !== undefined && !FAILURE_WORD.test(label))
    adoptIfShared((line) => (line.startsWith(label) ? line.slice(label.length + 1) : line))
  adoptIfShared(withoutTime)
  return removers.length === 0 ? undefined : (line) => removers.reduce((rest, remove) => remove(rest), line)
}

/** What a long line loses: all but its start, its end, and the first words of failure between them. */
function gapsIn(line: string, most: number): [from: number, to: number][] {
  const gaps: [number, number][] = []
  const end = line.length - (most >> 2)
  let kept = most >> 1
  for (let words = 0; words < MOST_WORDS; words++) {
    const from = kept - AROUND_A_WORD / 4
    const word = from + line.slice(from, end).search(FAILURE_WORD)
    if (word < from) break
    gaps.push([kept, word - AROUND_A_WORD])
    kept = Math.max(kept, word + 2 * AROUND_A_WORD)
  }
  return [...gaps, [kept, end] as [number, number]].filter(([from, to]) => to - from > AROUND_A_WORD)
}

/** Enough of a line to judge it by. */
export function gistOf(line: string, most: number): string {
  if (line.length <= most) return line
  return gapsIn(line, most).reduceRight((rest, [from, to]) => `${rest.slice(0, from)} … ${rest.slice(to)}`, line)
}

/** The same for a reader: it splits no word, and says what is cut. */
export function shortened(line: string, most: number): string {
  if (line.length <= most + AROUND_A_WORD) return line
  return gapsIn(line, most).reduceRight((rest, gap) => {
    const [from, to] = [safeCut(line, gap[0], 1), safeCut(line, gap[1], -1)]
    return to - from > AROUND_A_WORD ? rest.slice(0, from) + gapOf(to - from) + rest.slice(to) : rest
  }, line)
}

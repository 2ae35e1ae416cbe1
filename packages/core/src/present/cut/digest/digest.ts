import { withCommas } from '../../../errors/quote-input.js'
import { linesOfText } from '../../../syntax/line-ends.js'
import { gapOf, safeCut } from '../cut-text.js'
import type { Excerpt } from '../excerpts.js'
import { type Pick, planDigest } from './plan-digest.js'
import { isTimed, Signal } from './signals.js'
import { type Lines, surveyLines } from './survey-lines.js'

const FEWEST_LINES = 8
const LONGEST_SHOWN = 360
/** In characters: what the notice of a gap costs. A shorter gap is cheaper to show. */
const GAP = 24
/** A list has no verdict to show, so its start gets this much of what is left, and its end the rest. */
const FOR_THE_START = 0.8
/** What stands out in a list may take this much. */
const FOR_ODD_ITEMS = 0.4
const FOR_FAILURES_IN_A_LIST = 0.9
const SENTENCE = /(?:[\p{L}'’]+[,;:.]? ){7}|[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}，、]{20}/u

/**
 * Returns a function that gives a digest of about so many characters: each kind of failure once, what passed as an
 * example and a count, and the verdict. It is `'prose'` if the text has no kinds, and `undefined` if it has too few lines, or is a list in which nothing stands out.
 */
export function digestOf(text: string): ((size: number) => Excerpt) | 'prose' | undefined {
  const given = linesOfText(text)
  const lines = surveyLines(given)
  if (isProse(lines)) return 'prose'
  if (given.length < FEWEST_LINES) return undefined
  const { picks, isReport, hasNews } = planDigest(lines)
  if (!isReport && !hasNews) return undefined
  const forPicks = isReport ? 1 : lines.signals.includes(Signal.Failure) ? FOR_FAILURES_IN_A_LIST : FOR_ODD_ITEMS
  const costOf = (at: number): number => Math.min(given[at].length, LONGEST_SHOWN) + 1
  return (size) => {
    const shown = new Set(size > 0 ? picks[0].lines.slice(0, 1) : [])
    const remarks = new Map<number, Pick['remark']>()
    let left = size * forPicks
    for (const { lines: more, remark, under } of picks) {
      if (under !== undefined && !shown.has(under)) continue
      const fresh = more.filter((at) => !shown.has(at))
      const cost = fresh.reduce(
        (sum, at) => sum + costOf(at) + (shown.has(at - 1) || more.includes(at - 1) ? 0 : GAP),
        remark?.text.length ?? 0,
      )
      if (cost > left) continue
      left -= cost
      for (const at of fresh) shown.add(at)
      if (remark) remarks.set(remark.within[0], remark)
    }
    if (!isReport) fillEnds(shown, given.length, left + size * (1 - forPicks), costOf)
    return { ...print(given, text.length, shown, [...remarks.values()]), isPlain: isReport }
  }
}

/** Whether the lines of a text are the timed entries of a log. */
export function isLog(text: string): boolean {
  const lines = text.split('\n', FEWEST_LINES)
  return (
    lines.length === FEWEST_LINES &&
    lines.every((line) => isTimed(line) && /\b(?:level|severity|msg|message)\b/i.test(line))
  )
}

function isProse({ plain, signals, sort, isRoutine }: Lines): boolean {
  if (sort !== 'list' || signals.includes(Signal.Failure)) return false
  const length = (some: string[]): number => some.reduce((sum, line) => sum + line.length, 0)
  const isOfRows = plain.some((line, at) => isRoutine[at] && !SENTENCE.test(line))
  return length(plain.filter((line) => SENTENCE.test(line))) > length(plain) * (isOfRows ? 0.9 : 0.6)
}

function fillEnds(shown: Set<number>, count: number, size: number, costOf: (at: number) => number): void {
  const take = (from: number, step: number, allowance: number): void => {
    for (let [at, left] = [from, allowance]; at >= 0 && at < count; at += step) {
      left -= shown.has(at) ? 0 : costOf(at)
      if (left < 0) return
      shown.add(at)
    }
  }
  take(0, 1, size * FOR_THE_START)
  take(count - 1, -1, size * (1 - FOR_THE_START))
}

function print(lines: string[], length: number, chosen: Set<number>, remarks: Pick['remark'][]): Excerpt {
  const order = [...chosen].sort((a, b) => a - b)
  const remarkAfter = new Map(
    remarks.flatMap((remark) =>
      remark ? [[order.findLast((at) => at < remark.within[1]), remark.text] as const] : [],
    ),
  )
  const pieces = ['']
  let [next, count, characters] = [0, 0, 0]
  const show = (at: number): void => {
    const end = lines[at].length > LONGEST_SHOWN ? safeCut(lines[at], LONGEST_SHOWN, -1) : lines[at].length
    pieces[pieces.length - 1] +=
      `${lines[at].slice(0, end)}${end < lines[at].length ? gapOf(lines[at].length - end) : ''}\n`
    characters += end + 1
    count++
  }
  for (const at of [...order, lines.length]) {
    const remark = remarkAfter.get(next - 1)
    const isCheap =
      at - next <= GAP && lines.slice(next, at).join('').replace(/\s+/g, ' ').length <= GAP && remark === undefined
    const notices = [
      ...(remark === undefined ? [] : [remark]),
      ...(at > next && !isCheap ? [`lines ${next + 1}-${at} cut`] : []),
    ]
    if (notices.length > 0) pieces.push(`[${notices.join('; ')}]\n`, '')
    for (let line = isCheap ? next : at; line <= at && line < lines.length; line++) show(line)
    next = at + 1
  }
  const notice = `text cut: showing ${withCommas(count)} of ${withCommas(lines.length)} lines`
  return { pieces, shown: Math.min(characters, length - 1), notice }
}

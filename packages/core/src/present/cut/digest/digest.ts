import { linesOfText } from '../../../syntax/line-ends.js'
import type { Excerpt } from '../excerpts.js'
import { deal, type Source, sourceOf } from './deal.js'
import { findFailures } from './failures.js'
import { type Kind, kindsOf } from './kinds.js'
import { print } from './print.js'
import { sampleOf } from './screen.js'
import { countsFailures, isTimed, Signal } from './signals.js'
import { failurePicks, newsFilter, oddPicks, plainPicks } from './sources.js'
import { type Survey, survey, verdictOf } from './survey.js'
import { SHARE, SIZE } from './weights.js'

const FEWEST_LINES = 8
const SENTENCE = /(?:[\p{L}'’]+[,;:.]? ){7}|[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}，、]{20}/u

/**
 * Returns a function that gives a digest of about so many characters: the verdict, each kind of failure, and the lines
 * that lead up to a failing exit. It is `'prose'` for prose, and `undefined` for too few lines, or for a list in which
 * nothing stands out.
 */
export function digestOf(text: string): ((size: number) => Excerpt) | 'prose' | undefined {
  const lines = survey(linesOfText(text))
  const { signals, sort } = lines
  const isListOfFailures = sort === 'list' && signals.includes(Signal.Failure)
  if (sort === 'list' && !isListOfFailures && isProse(lines)) return 'prose'
  if (signals.length < FEWEST_LINES) return undefined
  const kinds = kindsOf(findFailures(lines), lines)
  const verdict = verdictOf(lines)
  const outcome = outcomeOf(kinds, verdict, lines)
  const sources = sourcesFor(outcome, kinds, lines)
  if (sort === 'list' && outcome === 'unknown' && sources[0].pickAt(0) === undefined) return undefined
  return (size) => {
    const room = outcome === 'passed' ? Math.min(size, SIZE.passingRun) : size
    return {
      ...print(deal(verdict, sources, room, lines), kinds, lines, text.length),
      isPlain: outcome !== 'unknown',
    }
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

function isProse({ lines }: Survey): boolean {
  const length = (some: string[]): number => some.reduce((sum, line) => sum + line.length, 0)
  const sample = sampleOf(lines)
  return length(sample.filter((line) => SENTENCE.test(line.slice(0, SIZE.failingLine)))) > length(sample) * 0.6
}

type Outcome = 'failed' | 'passed' | 'unknown'

function outcomeOf(kinds: Kind[], verdict: number[], { lines, signals, exit, sort }: Survey): Outcome {
  const tallies = verdict.filter((at) => signals[at] === Signal.Tally)
  if (exit !== undefined || kinds.length > 0 || tallies.some((at) => countsFailures(lines[at]))) return 'failed'
  return sort === 'run' && (tallies.length > 0 || signals[verdict[0]] === Signal.Pass) ? 'passed' : 'unknown'
}

function sourcesFor(outcome: Outcome, kinds: Kind[], lines: Survey): Source[] {
  const news = newsFilter(kinds, lines)
  const failures = sourceOf(failurePicks(kinds, lines), SHARE.failures)
  const odd = sourceOf(news(oddPicks(lines)), SHARE.odd)
  const fromEnd = plainPicks(lines.signals.length - 1, -1, lines)
  if (outcome === 'passed') return [odd]
  if (lines.sort === 'log') return [failures, odd, sourceOf(news([{ lines: [0] }, { lines: [1] }]), SHARE.ends)]
  if (outcome === 'unknown') return [odd, sourceOf(plainPicks(0, 1, lines), SHARE.ends), sourceOf(fromEnd, SHARE.ends)]
  const leadUp = lines.exit === undefined ? [] : plainPicks(lines.exit, -1, lines)
  return [failures, sourceOf(news(leadUp), SHARE.leadUp), sourceOf(news(fromEnd), SHARE.tail)]
}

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
  const sources = sourcesFor(outcome, kinds, verdict, lines)
  if (sort === 'list' && kinds.length === 0 && sources[0].pickAt(0) === undefined) return undefined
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

const isSure = ([{ failures }]: Kind, signals: Uint8Array): boolean => signals[failures[0].head] !== Signal.Trouble

function outcomeOf(kinds: Kind[], verdict: number[], { lines, signals, exits, sort }: Survey): Outcome {
  const tallies = verdict.filter((at) => signals[at] === Signal.Tally)
  if (
    exits.length > 0 ||
    kinds.some((kind) => isSure(kind, signals)) ||
    tallies.some((at) => countsFailures(lines[at]))
  )
    return 'failed'
  return sort === 'run' && (tallies.length > 0 || signals[verdict[0]] === Signal.Pass) ? 'passed' : 'unknown'
}

function sourcesFor(outcome: Outcome, kinds: Kind[], verdict: number[], lines: Survey): Source[] {
  const news = newsFilter(kinds, lines)
  const failures = [true, false].map((sure) =>
    sourceOf(
      failurePicks(
        kinds.filter((kind) => isSure(kind, lines.signals) === sure),
        lines,
      ),
      sure ? SHARE.failures : SHARE.doubtful,
    ),
  )
  const odd = sourceOf(news(oddPicks(lines)), SHARE.odd)
  const fromEnd = plainPicks(lines.signals.length - 1, -1, lines)
  const start = sourceOf(news([{ lines: [0] }, { lines: [1] }]), SHARE.ends)
  if (outcome === 'passed') return [odd]
  if (lines.sort === 'log') return [...failures, odd, start]
  if (outcome === 'unknown')
    return [odd, ...failures, sourceOf(plainPicks(0, 1, lines), SHARE.ends), sourceOf(fromEnd, SHARE.ends)]
  const leadUps = lines.exits.map((exit, nth) =>
    sourceOf(news(plainPicks(exit, -1, lines)), nth === 0 ? SHARE.leadUp : SHARE.laterLeadUp),
  )
  // A run that was broken off has no verdict, and its end is what leads up to that.
  const hasVerdict = leadUps.length > 0 || verdict.some((at) => lines.signals[at] === Signal.Tally)
  return [
    ...failures,
    ...(hasVerdict ? leadUps : [start]),
    sourceOf(news(fromEnd), hasVerdict ? SHARE.tail : SHARE.brokenOff),
  ]
}

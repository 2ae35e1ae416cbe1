import { linesOf } from './account.js'
import type { Failure } from './failures.js'
import type { Kind, Variant } from './kinds.js'
import { shapeOf } from './kinds.js'
import { indentOf, Signal } from './signals.js'
import { surpriseOf } from './surprise.js'
import type { Survey } from './survey.js'
import { DELAY, FEW, INSTALMENTS, LEAST_SURPRISE, NAMES, NEAR } from './weights.js'

/** One step by which a digest grows. */
export interface Pick {
  lines: number[]
  /** A line that must be shown already, for this to make sense. */
  under?: number
  /** The failures like the one at `under` that are now named too. */
  names?: Failure[]
}

/** No digest has room for more. */
const MOST_VARIANTS = 400

const byTurn = (a: { turn: number }, b: { turn: number }): number => a.turn - b.turn

/** Every kind of failure with its message, and then more of each in turn. */
export function* failurePicks(kinds: Kind[], survey: Survey): Iterable<Pick> {
  const variants = kinds
    .flatMap((kind) =>
      kind.slice(0, MOST_VARIANTS).map((variant, nth) => ({ ...variant, nth, turn: turnOf(variant, nth, survey) })),
    )
    .sort(byTurn)
    .slice(0, MOST_VARIANTS)
  const lastMessage = variants.findLast(({ nth, hasMessage }) => nth === 0 && hasMessage)?.turn ?? 0
  const inTurns = (picks: Pick[], from: number): (Pick & { turn: number })[] =>
    picks.map((pick, nth) => ({ ...pick, turn: from + nth * DELAY.instalment }))
  const picks = variants.flatMap(({ failures: [first, ...others], turn }) => [
    ...inTurns(instalmentsOf(first, survey), turn),
    ...inTurns(survey.sort === 'log' ? [] : namingsOf(others, first.head), Math.max(turn, lastMessage)),
  ])
  yield* picks.sort(byTurn)
}

const slicesOf = <Item>(items: Item[], ends: number[]): Item[][] =>
  ends.map((end, nth) => items.slice(ends[nth - 1] ?? 0, end)).filter(({ length }) => length > 0)

const instalmentsOf = (failure: Failure, survey: Survey): Pick[] =>
  slicesOf(linesOf(failure, survey), INSTALMENTS).map((lines, nth) => ({
    lines,
    under: nth === 0 ? undefined : failure.head,
  }))

const namingsOf = (others: Failure[], under: number): Pick[] =>
  slicesOf(others, NAMES).map((names) => ({ lines: [], under, names }))

function turnOf({ failures, hasMessage, hasPlace }: Variant, nth: number, { exits }: Survey): number {
  const delays = [
    DELAY.variant * Math.log2(1 + nth),
    hasMessage ? 0 : DELAY.bare,
    hasPlace ? 0 : DELAY.bare,
    exits.length === 0
      ? 0
      : Math.min(...exits.map((exit, nth) => delayByPosition(failures, exit) + (nth === 0 ? 0 : DELAY.distance))),
  ]
  return delays.reduce((sum, delay) => sum + delay)
}

/** The nearer to the exit an error stands, the likelier it is to have caused it. Of those as near, the first is. */
function delayByPosition(failures: Failure[], exit: number): number {
  const nearest = failures.findLast(({ head }) => head <= exit)
  return nearest ? DELAY.distance * Math.floor(Math.log2(1 + (exit - nearest.head) / NEAR)) : DELAY.afterExit
}

/** Line after line, from `from` on or back. */
export function* plainPicks(from: number, step: 1 | -1, { lines }: Survey): Iterable<Pick> {
  for (let at = from; at >= 0 && at < lines.length; at += step) yield { lines: [at] }
}

/** The lines that are least like the others, each with what is indented under it. */
export function* oddPicks({ lines, sort }: Survey): Iterable<Pick> {
  const surprise = surpriseOf(lines)
  const [least, mostAlike] = sort === 'log' ? [LEAST_SURPRISE.log, 1] : [LEAST_SURPRISE.other, FEW]
  const alike = new Map<string, number>()
  const odd = [...lines.keys()].filter((at) => surprise[at] >= least)
  for (const at of odd.sort((a, b) => surprise[b] - surprise[a])) {
    // What makes a line odd may be just one of its values, so the shape alone does not tell that two are alike.
    const likeness = `${surprise[at]} ${shapeOf(lines[at])}`
    const before = alike.get(likeness) ?? 0
    alike.set(likeness, before + 1)
    const picked = [at]
    while (picked.length < INSTALMENTS[0] && indentOf(lines[at + picked.length] ?? '') > indentOf(lines[at]))
      picked.push(at + picked.length)
    if (before < mostAlike) yield { lines: picked }
  }
}

/** Returns a function that drops the picks that tell nothing new: what passed in a run, and failures that are counted. */
export function newsFilter(kinds: Kind[], { signals, sort }: Survey): (picks: Iterable<Pick>) => Iterable<Pick> {
  const isOld = signals.map((signal) => Number(sort === 'run' && (signal === Signal.Pass || signal === Signal.Step)))
  for (const { failures } of kinds.flat().filter(({ failures }) => failures.length > FEW))
    for (const { start, end } of failures.slice(1)) isOld.fill(1, start, end)
  return function* (picks) {
    for (const pick of picks) if (!isOld[pick.lines[0]]) yield pick
  }
}

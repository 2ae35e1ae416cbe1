import type { Failure } from './failures.js'
import { nameOf } from './kinds.js'
import { printedLine } from './print.js'
import type { Pick } from './sources.js'
import type { Survey } from './survey.js'
import { SIZE } from './weights.js'

export interface Source {
  share: number
  pickAt(nth: number): Pick | undefined
}

/** The lines of a digest, and for some failures, how many of those like them are named. */
export interface Dealt {
  shown: Set<number>
  names: Map<number, number>
}

/** A source stops when so many of its picks had no room. */
const MOST_REFUSED = 8

/** Picks are made when first asked for, and kept for the next size that is tried. */
export function sourceOf(picks: Iterable<Pick>, share: number): Source {
  const [made, rest] = [[] as Pick[], picks[Symbol.iterator]()]
  return {
    share,
    pickAt(nth) {
      made[nth] ??= rest.next().value
      return made[nth]
    },
  }
}

/** After the verdict, the next pick always comes from the source that is furthest behind its share. */
export function deal(verdict: number[], sources: Source[], size: number, survey: Survey): Dealt {
  const dealt: Dealt = { shown: new Set(size > 0 ? verdict.slice(0, 1) : []), names: new Map() }
  const { shown, names } = dealt
  let left = size
  const take = (pick: Pick): number | undefined => {
    if (pick.under !== undefined && !shown.has(pick.under)) return 0
    const cost = costOfLines(pick.lines, shown, survey) + costOfNames(pick.names ?? [], survey)
    if (cost > left) return undefined
    left -= cost
    for (const at of pick.lines) shown.add(at)
    if (pick.under !== undefined) names.set(pick.under, (names.get(pick.under) ?? 0) + (pick.names?.length ?? 0))
    return cost
  }
  for (const at of verdict) take({ lines: [at] })
  let open = sources.map((source) => ({ ...source, next: 0, spent: 0, refused: 0 }))
  const lead = ({ spent, share }: (typeof open)[number]): number => (spent + 1) / share
  while (open.length > 0) {
    const turn = open.reduce((best, each) => (lead(each) < lead(best) ? each : best))
    const pick = turn.pickAt(turn.next++)
    const cost = pick && take(pick)
    turn.spent += cost ?? 0
    if (cost === undefined && (pick === undefined || ++turn.refused > MOST_REFUSED))
      open = open.filter((each) => each !== turn)
  }
  return dealt
}

function costOfLines(lines: number[], shown: Set<number>, survey: Survey): number {
  const isBeside = (at: number): boolean => shown.has(at - 1) || shown.has(at + 1) || lines.includes(at - 1)
  return lines
    .filter((at) => !shown.has(at))
    .reduce((sum, at) => sum + printedLine(at, survey).length + 1 + (isBeside(at) ? 0 : SIZE.gap), 0)
}

const costOfNames = (names: Failure[], { lines }: Survey): number =>
  names.reduce((sum, { head }) => sum + `, ${nameOf(lines[head])}`.length, 0)

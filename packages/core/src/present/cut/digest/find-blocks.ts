import { COMPARES, PLACE, Signal } from './signals.js'
import { indentOf, LEAST_SURPRISE, type Lines } from './survey-lines.js'

/** A line that says what happened, with the lines that lead up to it and those that continue it. */
export interface Block {
  head: number
  start: number
  /** After its last line. */
  end: number
  /** A line further up that it stands under, such as the name of a file. */
  heading?: number
  concern: 'failure' | 'warning' | 'odd'
}

/** So many lines with no status of their own may lead up to one that has it. */
const LONGEST_LEAD_IN = 12
const FEWEST_ODD = 48
const SHARE_OF_ODD = 0.002
const FURTHEST_HEADING = 200

/** Divides all that is not routine into blocks. */
export function findBlocks(lines: Lines): Block[] {
  const { plain, signals, isRoutine, surprise, companions, families } = lines
  const blocks: Block[] = []
  // However varied the routine is, only its rarest few lines are odd.
  const leastOdd = Math.max(
    LEAST_SURPRISE,
    surprise.toSorted().at(-Math.max(FEWEST_ODD, plain.length * SHARE_OF_ODD)) ?? 0,
  )
  let open: Block | undefined
  for (let at = 0; at < plain.length; at++) {
    const signal = signals[at]
    if (signal === Signal.Blank) continue
    const isOdd =
      isRoutine[at] === 1 && signal !== Signal.Pass && surprise[at] >= leastOdd && !companions.has(families[at])
    if (open && continues(open, at, lines)) {
      open.end = at + 1
      const isCheck = lines.sort === 'run' && !isRoutine[at] && isComparison(plain[at])
      if (open.concern === 'odd' && (signal >= Signal.Error || isCheck)) open.concern = 'failure'
    } else if (signal === Signal.Tally || (isRoutine[at] && !isOdd)) open = undefined
    else {
      const concern = signal >= Signal.Error ? 'failure' : signal === Signal.Warning ? 'warning' : 'odd'
      const leadIn = open && leadsUpTo(open, at, lines) ? blocks.pop() : undefined
      open = { head: at, start: leadIn?.start ?? at, end: at + 1, concern }
      if (concern === 'failure') open.heading = headingOf(open, lines)
      blocks.push(open)
    }
  }
  return blocks
}

/** A line that compares, and has a value to show for it. */
const isComparison = (line: string): boolean => COMPARES.test(line) && /[\d'"]/.test(line)

function continues(
  block: Block,
  at: number,
  { plain, signals, isRoutine, companions, families, sort }: Lines,
): boolean {
  const signal = signals[at]
  const hasStatus = signals[block.head] >= Signal.Title || isRoutine[block.head] === 1
  const isUnder = indentOf(plain[at]) > indentOf(plain[block.head])
  // A value that a failure quotes may read like a status: `state: 'ok'`, `errors: 2`.
  const isField = block.concern === 'failure' && isUnder && /^[\s+-]*["']?\p{Ll}\w*["']?: /u.test(plain[at])
  if (signal === Signal.Pass || signal === Signal.Tally) return isField
  if (signal === Signal.Title) return false
  if (signal === Signal.Failure || signal === Signal.Warning) {
    // A label inside a failure, such as "error:", is part of the same news.
    if (signals[block.head] === Signal.Title)
      return isUnder || (signal === Signal.Failure && at - block.head <= 2 && /^\W*\p{L}+:/u.test(plain[at]))
    return block.concern === 'failure' && isUnder && /^\s*\p{L}+:/u.test(plain[at])
  }
  // Under a title, what is common may be what many failures have in common.
  const isTitled = signals[block.head] === Signal.Title && sort !== 'log' && !companions.has(families[at])
  if (isRoutine[at]) return (isUnder && hasStatus) || isTitled
  // One item of an indented list is not continued by the next.
  const isInList = [block.head - 1, at].every(
    (line) => plain[line]?.trim() && indentOf(plain[line]) === indentOf(plain[block.head]),
  )
  if (
    isInList &&
    indentOf(plain[at]) > 0 &&
    signals[block.head] === Signal.Failure &&
    block.end === block.head + 1 &&
    !PLACE.test(plain[at])
  )
    return false
  if (hasStatus) return block.concern !== 'warning' || signal !== Signal.Error || isUnder
  // Text with no status ends with its paragraph, unless it is indented under it.
  return isUnder || signals[at - 1] !== Signal.Blank
}

/** Some runners print what went wrong first, and then the name of what failed. */
function leadsUpTo(block: Block, at: number, { plain, signals, isRoutine }: Lines): boolean {
  const hasNoStatus =
    signals[block.head] !== Signal.Failure &&
    signals[block.head] !== Signal.Warning &&
    signals[block.head] !== Signal.Title
  const isAdjacent = block.end === at && at - block.start <= LONGEST_LEAD_IN
  const isHeading = indentOf(plain[block.start]) < indentOf(plain[at])
  const tellsWhy = (): boolean =>
    plain
      .slice(block.start, at)
      .some(
        (line, step) =>
          PLACE.test(line) || signals[block.start + step] === Signal.Error || indentOf(line) > indentOf(plain[at]),
      )
  return (
    signals[at] === Signal.Failure && hasNoStatus && isAdjacent && tellsWhy() && !isHeading && !isRoutine[block.head]
  )
}

/** The nearest line above that is less indented, if the head cannot be placed without it. */
function headingOf({ head, start }: Block, { plain, signals, companions, families }: Lines): number | undefined {
  const indent = indentOf(plain[head])
  if (indent === 0 || PLACE.test(plain[head])) return undefined
  for (let at = start - 1; at >= Math.max(0, start - FURTHEST_HEADING); at--) {
    if (signals[at] === Signal.Blank) return undefined
    if (indentOf(plain[at]) < Math.min(indent, 2))
      return companions.has(families[at]) || signals[at] === Signal.Pass || signals[at] === Signal.Tally
        ? undefined
        : at
  }
  return undefined
}

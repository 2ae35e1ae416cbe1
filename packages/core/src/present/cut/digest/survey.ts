import { gistOf, onScreen, sampleOf, stampRemover } from './screen.js'
import { countsFailures, isTimed, Signal, signalOf } from './signals.js'
import { FEW, NEAR, SIZE } from './weights.js'

/** What is known of each line of a text, in the light of all the others. */
export interface Survey {
  /** As a terminal shows them, without what they all start with, and shortened if they are long. */
  lines: string[]
  /** What a digest prints for each. An entry of a log keeps its time. */
  printed: string[]
  /** Whether what the lines all start with is left out of `printed`. */
  lacksStamp: boolean
  signals: Uint8Array
  /** The lines at which a run reports that a command failed. What follows the last is cleaning up. */
  exits: number[]
  /** A run reports on its steps, and a log has timed entries. Any other text is a list, as far as we can tell. */
  sort: 'run' | 'log' | 'list'
}

/** In lines: a status is this near its announcement, and a verdict this near the end. */
const CLOSE = 24
const FEWEST_STEPS = 5
/** `=== RUN TestTotal` or `Start 12: totals`: an opening word, and a name. */
const ANNOUNCEMENT = /^\s*(\W*\w+)\W+(?:\d+: )?(\w.{3,200})$/

export function survey(given: string[]): Survey {
  const screen = given.map(onScreen)
  const withoutStamp = stampRemover(screen)
  const bare = withoutStamp ? screen.map(withoutStamp) : screen
  const lines = bare.map((line) => gistOf(line, SIZE.failingLine))
  const signals = new Uint8Array(lines.length)
  for (let at = 0; at < lines.length; at++) signals[at] = signalOf(lines[at])
  markSteps(lines, signals)
  const sort = sortOf(screen, signals)
  return {
    lines,
    printed: sort === 'run' ? bare : screen,
    lacksStamp: sort === 'run' && bare !== screen,
    signals,
    exits: sort === 'run' ? exitsOf(signals) : [],
    sort,
  }
}

/**
 * A failure is handed up through a bunch of exits, of which the last is taken. A run may go on after the first bunch, and
 * a later one counts if something went wrong just before it, or if most of the run came after the one before.
 */
function exitsOf(signals: Uint8Array): number[] {
  const bunches: { first: number; last: number }[] = []
  for (const at of linesWith(Signal.Exit, signals)) {
    const bunch = bunches.at(-1)
    if (bunch && at - bunch.first <= CLOSE / 2) bunch.last = at
    else bunches.push({ first: at, last: at })
  }
  const later = bunches.slice(1).filter(({ first }, nth) => {
    const before = bunches[nth].last
    const hasOwnCause = signals.subarray(Math.max(before, first - NEAR), first).some((signal) => signal >= Signal.Error)
    return hasOwnCause || first - before > before
  })
  return [...bunches.slice(0, 1), ...later.slice(1 - FEW)].map(({ last }) => last)
}

export function linesWith(signal: Signal, signals: Uint8Array): number[] {
  const found: number[] = []
  for (let at = signals.indexOf(signal); at >= 0; at = signals.indexOf(signal, at + 1)) found.push(at)
  return found
}

/** An opening word announces steps if the names after it come again with a status. A name may have any word in it. */
function markSteps(lines: string[], signals: Uint8Array): void {
  const counts = new Map<string, number>()
  for (const status of [Signal.Pass, Signal.Failure].flatMap((signal) => sampleOf(linesWith(signal, signals))))
    for (let at = status - 1; at >= Math.max(0, status - CLOSE) && signals[at] !== Signal.Pass; at--) {
      const [, opening, name] = ANNOUNCEMENT.exec(lines[at]) ?? []
      const isAnnounced = name !== undefined && lines[status].includes(name) && !lines[status].includes(opening)
      if (isAnnounced && signals[at] !== Signal.Failure) counts.set(opening, (counts.get(opening) ?? 0) + 1)
    }
  for (const [opening, count] of counts)
    for (let at = 0; count >= FEWEST_STEPS && at < lines.length; at++)
      if (lines[at].includes(opening) && ANNOUNCEMENT.exec(lines[at])?.[1] === opening) signals[at] = Signal.Step
}

function sortOf(screen: string[], signals: Uint8Array): Survey['sort'] {
  const sample = sampleOf([...screen.keys()])
  const shareOf = (has: (at: number) => boolean): number => sample.filter(has).length / sample.length
  const endsInVerdict = [Signal.Tally, Signal.Exit].some((signal) => signals.subarray(-CLOSE).includes(signal))
  if (shareOf((at) => isTimed(screen[at])) >= 0.3) {
    // What records a run puts a time on its blank lines too, and on each announcement. A logger has neither.
    const isRecorded = signals.some((signal, at) => signal === Signal.Blank && isTimed(screen[at]))
    return isRecorded || signals.includes(Signal.Step) || endsInVerdict ? 'run' : 'log'
  }
  return endsInVerdict || signals.includes(Signal.Exit) || shareOf((at) => signals[at] === Signal.Pass) >= 0.03
    ? 'run'
    : 'list'
}

/** The exit or else the last line, the last few counts of failures, and without an exit the last counts of all. */
export function verdictOf({ lines, signals, exits, sort }: Survey): number[] {
  const exit = exits.at(-1)
  const end = exit ?? signals.findLastIndex((signal) => signal !== Signal.Blank)
  const tallies = sort === 'log' ? [] : linesWith(Signal.Tally, signals).filter((at) => at <= end)
  const failing = tallies.filter((at) => countsFailures(lines[at])).slice(-FEW)
  const last =
    exit === undefined ? tallies.slice(-FEW - 1).filter((at) => at > Math.max(...tallies.slice(-1)) - CLOSE / 2) : []
  return [end, ...failing.reverse(), ...last.reverse()]
}

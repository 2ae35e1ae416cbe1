import { type Block, findBlocks } from './find-blocks.js'
import { type Group, groupBlocks, longestNameIn, withoutListings, withoutTimes } from './group-blocks.js'
import { countsFailures, Signal } from './signals.js'
import { LEAST_SURPRISE, type Lines } from './survey-lines.js'

/** One step by which a digest grows. */
export interface Pick {
  lines: number[]
  /** A line that must be shown already, for these to make sense. */
  under?: number
  /** Said after the last line that is shown of `within`. A later pick for the same stretch replaces it. */
  remark?: { within: [start: number, end: number]; text: string }
}

export interface Plan {
  /** The most needed first. The first is the verdict. */
  picks: Pick[]
  /** Whether the text reports on some work. Any other is worth reading on in, as far as there is room. */
  isReport: boolean
  hasNews: boolean
}

/** A failure is shown in instalments, so that each has its first before any has its second. They end at these lines. */
const INSTALMENTS = [5, 8, 14, 40]
/** Picks are taken in the order of these. */
const TURN = { failure: 0, odd: 1.5, example: 3, instalment: 2, extra: 6, warning: 5, names: 3.5 }
const MOST_EXTRA = 12
/** The share of its lines that failures and warnings must have, for a list to be a report. */
const LEAST_IN_REPORTS = 0.3
const EDGE_OF_A_LOG = 40
/** Of the blocks that are merely odd. */
const MOST_ODD = { besideFailure: 5, alone: 12 }
/** A failure waits longer if it says neither where nor what, or only one of them. */
const FOR_DETAIL = [1.5, 0.4, 0]
const MOST_GROUPS = 400
const MOST_NAMES = [3, 12, 48]
const MOST_TALLIES = 4
const MOST_EXAMPLES = 6
/** Of a run that passed, no more characters than this are worth reading. */
const ENOUGH_OF_A_PASS = 300

export function planDigest(lines: Lines): Plan {
  const blocks = withoutListings(findBlocks(lines), lines)
  const verdict = verdictOf(lines)
  const tallies = verdict.filter((at) => lines.signals[at] === Signal.Tally)
  const countsAsFailed = tallies.some((at) => countsFailures(lines.plain[at]))
  // What was skipped may be listed by number too, so there the count decides.
  const isListed = ({ head }: Block): boolean => tallies.length > 0 && /^\s*\d+\)/.test(lines.plain[head])
  const hasFailed = countsAsFailed || blocks.some((block) => block.concern === 'failure' && !isListed(block))
  const hasPassed = lines.sort === 'run' && !hasFailed
  // In a list, most lines are unlike each other, and that is no news.
  const worthShowing = blocks.filter(
    (block) => block.concern !== 'odd' || lines.sort !== 'list' || surpriseIn(block, lines) >= 1.5 * LEAST_SURPRISE,
  )
  let oddLeft = hasFailed ? MOST_ODD.besideFailure : MOST_ODD.alone
  const groups = groupBlocks(worthShowing, lines)
    .map((group) => ({ group, turn: turnOf(group, lines, hasFailed) }))
    .sort((a, b) => a.turn - b.turn)
    .filter(({ group }) => group.blocks[0].concern !== 'odd' || oddLeft-- > 0)
    .slice(0, MOST_GROUPS)
  const told: Set<string>[] = []
  const turns = [
    ...examplesOfRoutine(lines).map((pick, at) => ({ pick, turn: hasPassed ? -1 : TURN.example + at })),
    { pick: { lines: [0] }, turn: hasPassed ? 0 : TURN.example },
    ...groups.flatMap(({ group, turn }) => (isNews(group, told, lines) ? picksOf(group, turn, lines) : [])),
  ]
  const picks = [{ lines: verdict }, ...turns.sort((a, b) => a.turn - b.turn).map(({ pick }) => pick)]
  const isClear = hasPassed && (tallies.length > 0 || lines.signals[verdict[0]] === Signal.Pass)
  const inReports = blocks.reduce((sum, { concern, start, end }) => sum + (concern === 'odd' ? 0 : end - start), 0)
  return {
    picks: isClear ? picks.slice(0, Math.max(2, countWithin(picks, ENOUGH_OF_A_PASS, lines))) : picks,
    hasNews: groups.length > 0,
    isReport: lines.sort !== 'list' || inReports >= lines.plain.length * LEAST_IN_REPORTS,
  }
}

/** The last line, and the last counts of what passed and failed, wherever those stand. */
function verdictOf({ signals, plain }: Lines): number[] {
  const last = signals.findLastIndex((signal) => signal !== Signal.Blank)
  const lastTally = signals.lastIndexOf(Signal.Tally)
  const near = Array.from({ length: 12 }, (_, back) => lastTally - back).filter((at) => signals[at] === Signal.Tally)
  const isFrame = /^\s+at /.test(plain[last] ?? '') && lastTally >= 0
  return [...(last < 0 || isFrame ? [] : [last]), ...near.slice(0, MOST_TALLIES)]
}

function surpriseIn({ start, end }: Block, { surprise, signals }: Lines): number {
  const forTrouble = signals.subarray(start, end).includes(Signal.Trouble) ? LEAST_SURPRISE : 0
  return forTrouble + surprise.subarray(start, end).reduce((most, each) => Math.max(most, each), 0)
}

function turnOf({ blocks, round, detail }: Group, lines: Lines, hasFailed: boolean): number {
  const [{ concern }] = blocks
  const again = Math.log2(1 + round)
  if (concern === 'failure') return TURN.failure + 0.6 * again + FOR_DETAIL[detail]
  if (concern === 'warning') return TURN.warning + again + Math.log10(blocks.length)
  // Beside a failure, what is merely odd is mostly noise. Without one, it is the best that there is.
  // A log starts and ends with lines that it has nowhere else.
  const [place, edge] = [blocks[0].head, Math.min(EDGE_OF_A_LOG, lines.plain.length / 10)]
  const isAtEdge = lines.sort === 'log' && (place < edge || place >= lines.plain.length - edge)
  return (
    (isAtEdge ? 2 : 0) +
    TURN.odd +
    (hasFailed ? 5 : 0) +
    again +
    Math.log2(blocks.length) / 2 +
    12 / (2 + surpriseIn(blocks[0], lines))
  )
}

const wordsOf = (line: string): string[] => withoutTimes(line).match(/[\p{L}_]{3,}|\d[\d.]*\d/gu) ?? []

/** A run often reports a failure twice: as it happens, and again at the end. */
function isNews({ blocks: [block, ...others], ranked }: Group, told: Set<string>[], { plain }: Lines): boolean {
  const { needed, extra } = ranked()
  const gist = needed
    .slice(0, INSTALMENTS[0])
    .filter((at) => at !== block.heading)
    .flatMap((at) => wordsOf(plain[at]))
  const isRepeat =
    others.length === 0 && told.some((words) => gist.filter((word) => !words.has(word)).every(isStatusWord))
  if (!isRepeat) told.push(new Set([...needed, ...extra].flatMap((at) => wordsOf(plain[at]))))
  return !isRepeat || gist.length === 0
}

const isStatusWord = (word: string): boolean => /^(?:fail|error|not$)/i.test(word)

function picksOf({ blocks, ranked }: Group, turn: number, lines: Lines): { pick: Pick; turn: number }[] {
  const [{ head, start, end, concern }, ...others] = blocks
  const { needed, extra } = ranked()
  const remark = (names: string[]): Pick['remark'] =>
    others.length === 0 ? undefined : { within: [start, end], text: likeThis(others.length, names) }
  const ends = concern === 'warning' ? [1] : INSTALMENTS
  const instalments = ends.map((last, at) => ({
    pick: {
      lines: (concern === 'warning' ? [head] : needed).slice(ends[at - 1] ?? 0, last),
      ...(at === 0 ? { remark: remark([]) } : { under: head }),
    },
    turn: turn + at * TURN.instalment,
  }))
  const namings = concern === 'failure' && others.length > 0 && lines.sort !== 'log' ? MOST_NAMES : []
  const names = namings.map((most, at) => ({
    pick: {
      lines: [],
      under: head,
      remark: remark(others.slice(0, most).map((block) => nameOf(lines.plain[block.head]))),
    },
    turn: turn + TURN.names + at * TURN.instalment,
  }))
  const colour = {
    pick: { lines: concern === 'warning' ? [] : extra.slice(0, MOST_EXTRA), under: head },
    turn: turn + TURN.extra,
  }
  return [...[...instalments, colour].filter(({ pick }) => pick.lines.length > 0), ...names]
}

function likeThis(count: number, names: string[]): string {
  const some = names.every((name) => name === '') ? '' : `: ${names.join(', ')}${names.length < count ? ', …' : ''}`
  return `${count} more like this${some}`
}

/** What tells a block from the others of its group: the place that its head starts with, or else its words. */
function nameOf(head: string): string {
  const place = /^\s*(\S+[:(]\d+[\d:,]*\)?)/.exec(head)?.[1]
  const words = withoutTimes(head).replace(/^(?:[\W_]|\b(?:not ok \d+|FAIL\w*|ERROR)\b)+|[\W_]+$/g, '')
  return (place ?? longestNameIn(head) ?? words).slice(0, 80).toWellFormed()
}

/** One line for all that passed; or, in a log, one for each of its commonest entries. */
function examplesOfRoutine({ plain, signals, isRoutine, sort, families }: Lines): Pick[] {
  if (sort === 'list') return []
  const hasPasses = sort === 'run' && signals.includes(Signal.Pass)
  const kinds = new Map<string, { first: number; size: number }>()
  for (let at = 0; at < plain.length; at++) {
    if (!isRoutine[at] || (hasPasses && signals[at] !== Signal.Pass)) continue
    const key = hasPasses ? '' : sort === 'log' ? firstWordsOf(plain[at]) : families[at]
    const kind = kinds.get(key)
    if (kind) kind.size++
    else kinds.set(key, { first: at, size: 1 })
  }
  return [...kinds.values()]
    .sort((a, b) => b.size - a.size)
    .slice(0, MOST_EXAMPLES)
    .filter(({ size }) => size > 1)
    .map(({ first, size }) => ({
      lines: [first],
      remark: { within: [first, first + 1], text: likeThis(size - 1, []) },
    }))
}

/** The words of an entry up to its first number after them, which is where names and values tend to start. */
const firstWordsOf = (line: string): string =>
  /[A-Za-z]{3}[^\d/]{0,40}(?=[\d/]|$)|$/.exec(line.replace(/^.*?\d\d:\d\d:\d\d\S*/, ''))?.[0] ?? ''

function countWithin(picks: Pick[], characters: number, { plain }: Lines): number {
  // A gap costs about as much as this many characters.
  const gap = 30
  let left = characters
  const shown = new Set<number>()
  const over = picks.findIndex(({ lines }) => {
    const fresh = lines.filter((at) => !shown.has(at) && shown.add(at))
    left -= fresh.reduce((sum, at) => sum + plain[at].length, fresh.length > 0 ? gap : 0)
    return left < 0
  })
  return over < 0 ? picks.length : over
}

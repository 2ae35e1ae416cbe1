import { withoutEscapes } from '../../../syntax/escapes.js'
import { isTimed, opensAsPass, PLACE, Signal, signalOf } from './signals.js'
import { surpriseOf } from './surprise.js'

/** What is known of each line of a text, in the light of all the others. */
export interface Lines {
  /** Without colours, and only as long as is worth reading. */
  plain: string[]
  signals: Uint8Array
  surprise: Float32Array
  /** Lines that start alike are of one family. */
  families: string[]
  familySizes: Map<string, number>
  /** Whether it is one of the many that only say that things go on. */
  isRoutine: Uint8Array
  /** The families that go with the lines that passed, such as their names and durations. Nothing in them is odd. */
  companions: Set<string>
  /** A run reports on its steps, and a log has times. Any other text is a list, as far as we can tell. */
  sort: 'run' | 'log' | 'list'
}

const LONGEST_READ = 400
/** A sign that stands alone, or the signs and numbers up to the first word. */
const START = /^\s*(?:[^\p{L}\p{N}\0-\x7f]|[^\p{L}]{0,40}\p{L}{0,24})/u
/** A bar down the side of a message only indents it. */
const GUTTER = /^(\s*)[│┃]/
const FEWEST_OF_A_FAMILY = 16
const LAST_LINES = 24
const LINES_SAMPLED = 200
const MOST_NAMESAKES = 1000
const MOST_LINES_FOR_NAMESAKES = 100_000
const NAME_END = 16
const FEWEST_PASSES = 5
/** In bits: one line in twenty. */
export const LEAST_SURPRISE = 4.3
/** A duration or a count of steps at either end, which a list has no use for. */
const TIMES_A_STEP = /^\W*\d+ ?(?:\/ ?\d+|%)\W|\d ?(?:[mµ]?s|sec)\W*$|\d%\W*$/

export const indentOf = (line: string): number => line.search(/\S|$/)

function familyOf(line: string): string {
  const [start] = START.exec(line) as string[]
  return /^\p{L}/u.test(start) ? start : start.replace(/\d+/g, '0').replace(/\s+/g, '')
}

export function surveyLines(lines: string[]): Lines {
  const plain = lines.map((line) => withoutEscapes(line).slice(0, LONGEST_READ).replace(GUTTER, '$1 '))
  const signals = new Uint8Array(plain.length).map((_, at) => signalOf(plain[at]))
  for (let at = 1; at < plain.length; at++) {
    // The name of a test that passed may have any word in it, and is often announced on the line before.
    const announces =
      signals[at] === Signal.Pass &&
      signals[at - 1] > Signal.Tally &&
      plain[at].includes(plain[at - 1].slice(-NAME_END))
    if (announces) signals[at - 1] = Signal.None
    // Tests pass in rows, so a line that merely ends like that, far from any other, is something else.
    const isLonePass =
      signals[at] === Signal.Pass &&
      !opensAsPass(plain[at]) &&
      ![-3, -2, -1, 1, 2, 3].some((step) => signals[at + step] === Signal.Pass)
    if (isLonePass) signals[at] = Signal.None
  }
  const families = plain.map(familyOf)
  const timed = signals.map((_, at) => Number(isTimed(plain[at])))
  const surprise = surpriseOf(plain)
  const { familySizes, companions, common } = findRoutineFamilies(plain, signals, families)
  for (const [at, family] of families.entries()) {
    // Among many lines that start alike, a word of failure is a word of some name.
    if (signals[at] === Signal.Trouble && (familySizes.get(family) as number) >= FEWEST_OF_A_FAMILY)
      signals[at] = Signal.None
  }
  markNamesakes(plain, signals)
  const isLog = timed.reduce((sum, each) => sum + each, 0) >= lines.length * 0.3
  const isRoutine = signals.map((signal, at) => {
    const isOfMany = companions.has(families[at]) || common.has(families[at]) || (isLog && timed[at] === 1)
    const isTame = signal === Signal.None || signal === Signal.Trouble
    return Number(signal === Signal.Pass || (isOfMany && isTame))
  })
  const passes = signals.filter((signal) => signal === Signal.Pass).length
  const steps = isLog ? 0 : plain.filter((line, at) => isRoutine[at] && TIMES_A_STEP.test(line)).length
  // Some runners mark only what failed, but they too end with a count.
  const endsInTally = !isLog && signals.subarray(-LAST_LINES).includes(Signal.Tally)
  const isRun =
    endsInTally ||
    (!isLog && endInOneWord(plain)) ||
    (passes >= FEWEST_PASSES && passes >= lines.length * 0.03) ||
    steps >= lines.length * 0.3
  return {
    plain,
    signals,
    surprise,
    families,
    familySizes,
    companions,
    isRoutine,
    sort: isRun ? 'run' : isLog ? 'log' : 'list',
  }
}

/** A family is routine if its lines keep close to those that passed, or if they are much of the text. */
function findRoutineFamilies(
  plain: string[],
  signals: Uint8Array,
  families: string[],
): Pick<Lines, 'familySizes' | 'companions'> & { common: Set<string> } {
  const tallies = new Map<string, { size: number; passes: number; nearPass: number; frames: number; inRow: number }>()
  let lastPass = Number.NEGATIVE_INFINITY
  for (const [at, family] of families.entries()) {
    if (signals[at] === Signal.Blank) continue
    const tally = tallies.get(family) ?? { size: 0, passes: 0, nearPass: 0, frames: 0, inRow: 0 }
    tallies.set(family, tally)
    tally.size++
    if (signals[at] === Signal.Pass) tally.passes++
    if (signals[at + 2] === Signal.Pass || signals[at + 1] === Signal.Pass || signals[at] === Signal.Pass) lastPass = at
    if (at - lastPass <= 3) tally.nearPass++
    // The frames of a stack come in rows too.
    const isFrame = /^\s+at /.test(plain[at]) && PLACE.test(plain[at])
    if (isFrame) tally.frames++
    else if (families[at - 1] === family || families[at - 2] === family) tally.inRow++
  }
  const large = [...tallies].filter(([, { size }]) => size >= FEWEST_OF_A_FAMILY)
  const namesOf = (some: typeof large): Set<string> => new Set(some.map(([family]) => family))
  return {
    familySizes: new Map([...tallies].map(([family, { size }]) => [family, size])),
    companions: namesOf(large.filter(([, { size, nearPass, passes }]) => nearPass >= size * 0.7 && passes < size / 2)),
    common: namesOf(
      large.filter(
        ([, { size, inRow, frames }]) => inRow >= families.length * 0.25 || size - frames >= families.length * 0.14,
      ),
    ),
  }
}

/** Whether nearly all lines end in the same word, as they do in a status of any language. */
function endInOneWord(plain: string[]): boolean {
  const sample = plain.slice(0, LINES_SAMPLED).map((line) => / (\p{L}{2,})$/u.exec(line.slice(-NAME_END * 2))?.[1])
  const middle = sample.filter((word) => word !== undefined).sort()[sample.length >> 1]
  return middle !== undefined && sample.filter((word) => word === middle).length >= sample.length * 0.8
}

/** A line's letters, without those of a status or a duration. */
const nameIn = (line: string): string => line.toLowerCase().replace(/\bfail\w*|\bnot ok\b|\d ?m?s\b|\P{L}+/gu, '')

/** A runner may mark a test as failed in one place, and tell why in another, under nothing but its name. */
function markNamesakes(plain: string[], signals: Uint8Array): void {
  const failed = plain.filter((_, at) => signals[at] === Signal.Failure)
  const names = new Set(
    failed.length > MOST_NAMESAKES ? [] : failed.map(nameIn).filter(({ length }) => length >= NAME_END),
  )
  if (names.size === 0 || plain.length > MOST_LINES_FOR_NAMESAKES) return
  for (const [at, line] of plain.entries()) {
    const isNamesake =
      signals[at] !== Signal.Pass &&
      signals[at] !== Signal.Failure &&
      signals[at - 1] !== Signal.Pass &&
      names.has(nameIn(line))
    if (isNamesake) signals[at] = Signal.Failure
  }
}

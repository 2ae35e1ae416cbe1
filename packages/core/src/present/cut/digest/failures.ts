import { COMPARES, indentOf, isTimed, Signal } from './signals.js'
import { linesWith, type Survey } from './survey.js'
import { LINES } from './weights.js'

/** A stretch of lines about one thing that went wrong. */
export interface Failure {
  /** The line that names it, or else its message. */
  head: number
  start: number
  /** After its last line. */
  end: number
}

/** A head with its message: `a.c:3: too few`, `error[E1]: no field`, `3:1  error`, `[error] …` or `✘ expected: 3`. */
const HAS_MESSAGE = /(?:[\d)]|^\W*\p{Ll}+(?:\[\w+\])?): +\S+ \S|^\s*\d+:\d+ |^\W*\[error\]|\bexpected: /u

export function findFailures(survey: Survey): Failure[] {
  const { signals, sort } = survey
  // In a run an exit is the end of it, and in a log an event like any other.
  const opens = (signal: Signal): boolean =>
    signal >= Signal.Trouble || signal === Signal.Title || (signal === Signal.Exit && sort === 'log')
  const statusOf = statusFinder(survey)
  const failures: Failure[] = []
  for (let at = 0; at < signals.length; ) {
    const failure =
      signals[at] === Signal.Step ? stepAt(at, survey) : opens(signals[at]) ? stretchAt(at, survey) : undefined
    const status =
      failure && (signals[failure.head] === Signal.Step ? statusOf(failure.head) : verdictOn(failure, survey))
    if (failure && status === Signal.Failure) failures.push(failure)
    at = failure && status !== undefined ? failure.end : at + 1
  }
  return failures
}

const lastWordOf = (line: string): string => line.slice(line.lastIndexOf(' ') + 1)

/** Returns a function that looks anywhere in the text for the status of a step, as steps within steps need. */
function statusFinder({ lines, signals }: Survey): (step: number) => Signal | undefined {
  let statuses: Map<string, Signal> | undefined
  const find = (): Map<string, Signal> =>
    new Map(
      [Signal.Pass, Signal.Failure].flatMap((status) =>
        linesWith(status, signals).flatMap((at) => lines[at].split(' ').map((word) => [word, status] as const)),
      ),
    )
  return (step) => {
    statuses ??= find()
    return statuses.get(lastWordOf(lines[step]))
  }
}

/** All between two announcements is about one step, whether its status stands before its messages or after. */
function stepAt(start: number, { signals, lines }: Survey): Failure {
  const isEnd = (at: number): boolean =>
    signals[at] === Signal.Step || signals[at] === Signal.Tally || signals[at] === Signal.Exit
  let [head, end] = [start, start + 1]
  for (; end < signals.length && end - start < LINES.failure && !isEnd(end); end++) {
    const isStatus =
      (signals[end] === Signal.Pass || signals[end] === Signal.Failure) && lines[end].includes(lastWordOf(lines[start]))
    if (isStatus && signals[end] === Signal.Pass) return { head: end, start, end: end + 1 }
    if (head !== start && signals[end] === Signal.Failure && indentOf(lines[end]) <= indentOf(lines[head])) break
    if (isStatus && head === start) head = end
  }
  return { head, start, end }
}

function stretchAt(head: number, survey: Survey): Failure {
  const most = Math.min(survey.lines.length, head + (isName(head, survey) ? LINES.failure : LINES.message))
  let end = head + 1
  while (end < most && continues(head, end, survey)) end++
  return { head, start: head, end }
}

/** A title has failed if an error or a comparison stands under it. */
function verdictOn({ head, end }: Failure, { signals, lines }: Survey): Signal | undefined {
  if (signals[head] !== Signal.Title) return signals[head] === Signal.Pass ? Signal.Pass : Signal.Failure
  const hasError = signals.subarray(head, end).some((signal) => signal >= Signal.Error)
  const firstLines = lines.slice(head + 1, Math.min(end, head + LINES.paragraph))
  return hasError || firstLines.some((line) => COMPARES.test(line)) ? Signal.Failure : undefined
}

/** Whether a head only says what failed, and leaves the message to the lines under it. */
export function isName(head: number, { signals, lines, sort }: Survey): boolean {
  if (signals[head] === Signal.Title || signals[head] === Signal.Step) return true
  return (
    signals[head] === Signal.Failure && sort !== 'log' && !HAS_MESSAGE.test(lines[head]) && !lines[head].endsWith(':')
  )
}

function continues(head: number, at: number, survey: Survey): boolean {
  const { lines, printed, signals, sort } = survey
  if (sort === 'log') return !isTimed(printed[at]) && signals[at] !== Signal.Failure
  const isUnder = indentOf(lines[at]) > indentOf(lines[head])
  const isNext = at - head <= 2
  switch (signals[at]) {
    case Signal.Blank:
      return true
    case Signal.None:
    case Signal.Trouble:
      return isUnder || isName(head, survey) || (at === head + 1 && lines[head].endsWith(':'))
    case Signal.Error:
      return isName(head, survey) || lines[head].startsWith('Traceback')
    case Signal.Failure:
      // The message under a name may have a status of its own.
      if (signals[head] === Signal.Title) return isUnder || isNext
      return isName(head, survey) && (isUnder || isNext) && !isName(at, survey)
    default:
      return false
  }
}

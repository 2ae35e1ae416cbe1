import { COMPARES, indentOf, isTimed, PLACE, Signal } from './signals.js'
import type { Survey } from './survey.js'
import { LINES } from './weights.js'

/** A stretch of lines about one thing that went wrong. */
export interface Failure {
  /** The line that names it, or else its message. */
  head: number
  start: number
  /** After its last line. */
  end: number
}

/** A head with its message: `a.c:3: too few`, `error[E1]: no field`, `3:1  error` or `[error] …`. */
const HAS_MESSAGE = /(?:[\d)]|^\W*\p{Ll}+(?:\[\w+\])?): +\S+ \S|^\s*\d+:\d+ |^\W*\[error\]/u

export function findFailures(survey: Survey): Failure[] {
  const { signals, sort } = survey
  // In a run, a word of failure is mostly part of a name, and an exit is the end. In a log, each is an event.
  const opens = (signal: Signal): boolean =>
    signal >= Signal.Error ||
    signal === Signal.Title ||
    (sort === 'log' && (signal === Signal.Trouble || signal === Signal.Exit))
  const failures: Failure[] = []
  for (let at = 0; at < signals.length; ) {
    const failure =
      signals[at] === Signal.Step ? stepAt(at, survey) : opens(signals[at]) ? stretchAt(at, survey) : undefined
    if (failure && hasFailed(failure, survey)) failures.push(failure)
    at = failure?.end ?? at + 1
  }
  return failures
}

/** All between two announcements is about one step, whether its status stands before its messages or after. */
function stepAt(start: number, { signals, lines }: Survey): Failure {
  const isEnd = (at: number): boolean =>
    signals[at] === Signal.Step || signals[at] === Signal.Tally || signals[at] === Signal.Exit
  let [head, end] = [start, start + 1]
  for (; end < signals.length && end - start < LINES.failure && !isEnd(end); end++) {
    const isStatus =
      (signals[end] === Signal.Pass || signals[end] === Signal.Failure) &&
      lines[end].includes(lines[start].slice(lines[start].lastIndexOf(' ') + 1))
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

function hasFailed({ head, start, end }: Failure, { signals, lines }: Survey): boolean {
  if (signals[head] === Signal.Pass) return false
  if (signals[head] !== Signal.Title && signals[head] !== Signal.Step) return true
  const tells = signals[head] === Signal.Step ? PLACE : COMPARES
  return (
    signals.subarray(start, end).some((signal) => signal >= Signal.Error) ||
    lines.slice(start + 1, Math.min(end, start + LINES.paragraph)).some((line) => tells.test(line))
  )
}

/** Whether a head only says what failed, and leaves the message to the lines under it. */
export function isName(head: number, { signals, lines, sort }: Survey): boolean {
  if (signals[head] === Signal.Title || signals[head] === Signal.Step) return true
  return signals[head] === Signal.Failure && sort !== 'log' && !HAS_MESSAGE.test(lines[head])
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
      return isUnder || isName(head, survey) || lines[head].startsWith('Traceback')
    case Signal.Failure:
      // The message under a name may have a status of its own.
      if (signals[head] === Signal.Title) return isUnder || isNext
      return isName(head, survey) && (isUnder || isNext) && !isName(at, survey)
    default:
      return false
  }
}

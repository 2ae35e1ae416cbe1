import { withCommas } from '../../../errors/quote-input.js'
import type { Excerpt } from '../excerpts.js'
import type { Dealt } from './deal.js'
import type { Failure } from './failures.js'
import { type Kind, nameOf } from './kinds.js'
import { shortened } from './screen.js'
import { Signal } from './signals.js'
import type { Survey } from './survey.js'
import { FEW, SIZE } from './weights.js'

export function printedLine(at: number, { printed, signals, sort }: Survey): string {
  const isTelling = signals[at] >= Signal.Trouble || sort !== 'run'
  return shortened(printed[at], isTelling ? SIZE.failingLine : SIZE.otherLine)
}

export function print({ shown: dealt, names }: Dealt, kinds: Kind[], survey: Survey, length: number): Excerpt {
  const order = withShortGaps(dealt, survey.printed)
  const remarks = remarksOn(kinds, new Set(order), names, survey)
  const total = survey.printed.length
  const pieces = ['']
  let [next, characters] = [0, 0]
  for (const at of [...order, total]) {
    const notices = [remarks.get(next - 1), at > next && `lines ${next + 1}-${at} cut`].filter(Boolean)
    if (notices.length > 0) pieces.push(`[${notices.join('; ')}]\n`, '')
    const line = at < total ? `${printedLine(at, survey)}\n` : ''
    pieces[pieces.length - 1] += line
    characters += line.length
    next = at + 1
  }
  const notice = `text cut: showing ${withCommas(order.length)} of ${withCommas(total)} lines${survey.lacksStamp ? ', without the start that all share' : ''}`
  return { pieces, shown: Math.min(characters, length - 1), notice, isDigest: true }
}

/** In order, and with each gap that is shorter than its notice would be. */
function withShortGaps(shown: Set<number>, lines: string[]): number[] {
  const order: number[] = []
  for (const at of [...[...shown].sort((a, b) => a - b), lines.length]) {
    const next = (order.at(-1) ?? -1) + 1
    const isShort = at - next <= SIZE.gap && lines.slice(next, at).join('').replace(/\s+/g, ' ').length <= SIZE.gap
    for (let line = isShort ? next : at; line <= at && line < lines.length; line++) order.push(line)
  }
  return order
}

/**
 * What to say after a line. Each failure that is not shown is counted once: under one with its very message if that is
 * shown, or else under the first of its kind.
 */
function remarksOn(
  kinds: Kind[],
  shown: Set<number>,
  names: Dealt['names'],
  { lines, sort }: Survey,
): Map<number, string> {
  const remarks = new Map<number, string>()
  const isShown = ({ head }: Failure): boolean => shown.has(head)
  for (const kind of kinds) {
    const examples = kind.map(({ failures }) => failures.find(isShown))
    const first = examples.findIndex((example) => example !== undefined)
    for (const [nth, example] of examples.entries()) {
      if (example === undefined) continue
      const counted = kind.filter((_, other) => other === nth || (nth === first && !examples[other]))
      const others = counted.flatMap(({ failures }) => failures.filter((failure) => !isShown(failure)))
      // A command that is tried again prints each line again, which is not worth a remark on each.
      const isRetried =
        sort === 'run' && others.length < FEW && others.every(({ head }) => lines[head] === lines[example.head])
      if (others.length === 0 || isRetried) continue
      let last = example.end - 1
      while (!shown.has(last)) last--
      const named = others.slice(0, names.get(example.head) ?? 0).map(({ head }) => nameOf(lines[head]))
      remarks.set(last, likeThis(others.length, named, nameOf(lines[example.head])))
    }
  }
  return remarks
}

function likeThis(count: number, names: string[], own: string): string {
  const telling = [...new Set(names)].filter((name) => name !== '' && name !== own)
  const some = telling.length === 0 ? '' : `: ${telling.join(', ')}${names.length < count ? ', …' : ''}`
  return `${count} more like this${some}`
}

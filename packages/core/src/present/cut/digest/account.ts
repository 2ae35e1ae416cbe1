import { type Failure, isName } from './failures.js'
import { COMPARES, indentOf, isFrame, isLibraryFrame, isSourceExcerpt, PLACE, Signal } from './signals.js'
import type { Survey } from './survey.js'
import { LINES } from './weights.js'

/** What a failure says, and where. */
export interface Account {
  messages: number[]
  places: number[]
}

const DIFF = /^\W*(?:E\s+)?[-+] +\S|^\s*[-+][^-+\s]/
const INTRODUCES = /(?::|[|>]-?)\s*$/
const WORDS_AFTER_PLACE = /\d\)?: +\S+ \S/

/** A line is a message if its words say so, or if the line before it leads one to expect a message. */
export function accountOf({ head, start, end }: Failure, { lines, signals }: Survey): Account {
  const account: Account = { messages: [], places: [] }
  // What a step prints before its status is all about the failure.
  const isStep = signals[start] === Signal.Step
  const isIndented = indentOf(lines[head + 1] ?? '') > indentOf(lines[head])
  let isExpected = isStep || isIndented || signals[head] !== Signal.Failure || INTRODUCES.test(lines[head])
  for (let at = start; at < end; at++) {
    const line = lines[at]
    const isWorded = at !== head && signals[at] !== Signal.Step && /[\p{L}\d]/u.test(line)
    if (!isWorded || isSourceExcerpt(line) || isLibraryFrame(line)) continue
    const hasPlace = PLACE.test(line)
    if (hasPlace) account.places.push(at)
    const saysSo = signals[at] >= Signal.Trouble || COMPARES.test(line) || DIFF.test(line)
    const isMessage: boolean = !isFrame(line) && (saysSo || (isExpected && (!hasPlace || WORDS_AFTER_PLACE.test(line))))
    if (isMessage) account.messages.push(at)
    const introduces: boolean = (isMessage || hasPlace) && INTRODUCES.test(line)
    isExpected = !isFrame(line) && (isStep || signals[at] >= Signal.Error || introduces)
  }
  return account
}

/** Numbers, codes and quoted words, but no addresses in memory. */
const valuesIn = (line: string): string[] =>
  line.replace(/0x\w+/g, '').match(/[\w.-]*\d[\w.-]*|(?<=['"`<])[^'"`<>\s]+(?=['"`>])/g) ?? []

/** A failure's lines, the most needed first. */
export function linesOf(failure: Failure, survey: Survey): number[] {
  const { head } = failure
  const { lines } = survey
  const { messages, places } = accountOf(failure, survey)
  const all = paragraphOf(failure, survey)
  const seen = new Set(valuesIn(lines[head]))
  const bringsValue = (at: number): boolean =>
    valuesIn(lines[at]).filter((value) => !seen.has(value) && seen.add(value)).length > 0
  const others = all.filter((at) => !places.includes(at) && !isSourceExcerpt(lines[at]) && !isFrame(lines[at]))
  const values = [...messages.filter((at) => DIFF.test(lines[at])), ...messages, ...others].filter(bringsValue)
  const gist = [head, places[0], messages[0], ...values.slice(0, 3)]
  const context = [...all.slice(0, 5), ...values.slice(3, 5), ...(isName(head, survey) ? [] : linesAbove(head, survey))]
  // A stack may be printed either way up, so its two ends are the likeliest to be where to look.
  const detail = [...values.slice(5, 8), places.at(-1), ...all]
  return [...new Set([...gist, ...context, ...detail])].filter((at) => at !== undefined)
}

/** A message may go on without indentation, so the lines just after it are worth showing too. */
function paragraphOf({ head, start, end }: Failure, { lines, signals, sort }: Survey): number[] {
  let last = end
  while (sort !== 'log' && last < head + LINES.paragraph && signals[last] === Signal.None) last++
  const all = Array.from({ length: last - start }, (_, nth) => start + nth)
  return all.filter((at) => signals[at] !== Signal.Blank && (at < head + LINES.paragraph || !isLibraryFrame(lines[at])))
}

/** A message may stand under the name of its file or its test: just under it, or indented under it. */
function linesAbove(head: number, { lines, signals, sort }: Survey): number[] {
  const before = Array.from({ length: sort === 'log' ? 0 : Math.min(head, LINES.message) }, (_, nth) => head - 1 - nth)
  const heading = indentOf(lines[head]) > 0 ? before.filter((at) => indentOf(lines[at]) === 0).slice(0, 1) : []
  return [...heading, ...before.slice(0, 3)].filter((at) => signals[at] === Signal.None)
}

import { listNames, plural, withCommas } from '../../errors/quote-input.js'
import type { Asking } from '../../settings/options.js'
import { withoutEscapes } from '../../syntax/escapes.js'
import { linesOfText } from '../../syntax/line-ends.js'
import type { PathStep } from '../../value/format-path.js'
import { formatPath } from '../../value/format-path.js'
import { findMainCollection, sizeOf } from '../../value/main-collection.js'
import type { Value, ValueObject } from '../../value/value.js'
import { isScalar, setOwn } from '../../value/value.js'
import { gapOf, safeCut } from '../cut/cut-text.js'
import { nounFor } from '../summarize.js'
import { readLineRange } from './line-range.js'
import type { Matcher } from './matcher.js'
import { matcherFor } from './matcher.js'

/** A search's answer, and what to say of it. */
export interface Found<Answer> {
  value: Answer
  notes: string[]
}

const MOST_NAMED_PLACES = 5
/** A longer line is shown only around its first match. */
const LONGEST_LINE = 300
const FEW_MATCHES = 10

/** The records of the main list that hold the text in some value. Failing that, the other values that do, by path. */
export function searchData(
  root: Value,
  pattern: Matcher,
  noun?: string,
  collection = findMainCollection(root),
): Found<Value> {
  const isField = (key: string, value: Value): boolean =>
    pattern.namesField === true && [`${key}=${value}`, `${key}="${value}"`].some(pattern.test)
  const holds = (value: Value): boolean =>
    isScalar(value)
      ? pattern.test(String(value))
      : Object.entries(value).some(([key, each]) => holds(each) || (isScalar(each) && isField(key, each)))
  const elsewhere: ValueObject = {}
  const visit = (value: Value, path: PathStep[]): void => {
    if (value === collection?.value) return
    if (!isScalar(value))
      for (const [step, child] of Array.isArray(value) ? value.entries() : Object.entries(value))
        visit(child, [...path, step])
    else if (holds(value) || pattern.test(`${path.findLast((step) => typeof step === 'string') ?? ''}`))
      setOwn(elsewhere, formatPath(path), value)
  }
  visit(root, [])

  const records = collection?.value ?? []
  const matching = Array.isArray(records)
    ? records.filter(holds)
    : Object.fromEntries(Object.entries(records).filter(([key, value]) => pattern.test(key) || holds(value)))
  const [matched, places] = [sizeOf({ value: matching }), Object.keys(elsewhere)]
  if (matched === 0 && (places.length > 0 || collection === undefined)) {
    const advice = places.length === 0 ? pattern.ifNone : ''
    return { value: elsewhere, notes: [`${pattern.name} is in ${plural(places.length, 'value')}${advice}`] }
  }
  const all = `${withCommas(sizeOf({ value: records }))} ${Array.isArray(records) ? (noun ?? nounFor(collection)) : 'keys'}`
  const also = places.length > 0 ? `; it is also in ${listNames(places, MOST_NAMED_PLACES)}` : ''
  return {
    value: matching,
    notes: [`${withCommas(matched)} of ${all} match ${pattern.name}${also}${matched === 0 ? pattern.ifNone : ''}`],
  }
}

/** Answers `lines`, `search` and `regex` of a text. `undefined` if none of them is asked. */
export function askText(text: string, question: Asking): Found<string> | undefined {
  const pattern = matcherFor(question)
  if (question.lines === undefined) return pattern && searchLines(linesOfText(text), 0, pattern)
  const lines = text.split(/(?<=\n)/)
  const { first, last } = readLineRange(question.lines, text === '' ? 0 : lines.length)
  const part = lines.slice(first - 1, last).join('')
  const notes = [`lines ${first}-${last} of ${withCommas(lines.length)}`]
  const found = pattern && searchLines(linesOfText(part), first - 1, pattern)
  return { value: found?.value ?? part, notes: [...notes, ...(found?.notes ?? [])] }
}

/** The lines that match, as `12:line`, among their neighbours, as `11-line`. `skipped` lines stand before them. */
function searchLines(lines: string[], skipped: number, pattern: Matcher): Found<string> {
  const matches = lines.flatMap((line, at) => (pattern.test(withoutEscapes(line)) ? [at] : []))
  const isMatch = new Set(matches)
  const reach = matches.length > FEW_MATCHES ? 1 : 2
  const shown: string[] = []
  let next = 0
  for (const match of matches) {
    if (next > 0 && match - reach > next) shown.push('--\n')
    for (next = Math.max(next, match - reach); next <= match + reach && next < lines.length; next++) {
      shown.push(`${skipped + next + 1}${isMatch.has(next) ? ':' : '-'}${excerptOf(lines[next], pattern)}\n`)
    }
  }
  return {
    value: shown.join(''),
    notes: [
      `${withCommas(matches.length)} of ${plural(lines.length, 'line')} match ${pattern.name}${matches.length === 0 ? pattern.ifNone : ''}`,
    ],
  }
}

/** A long line around each of its matches, or else its start. */
function excerptOf(line: string, pattern: Matcher): string {
  if (line.length <= LONGEST_LINE) return line
  const found = pattern.placesIn(line)
  let [excerpt, done] = ['', 0]
  for (const at of found.length > 0 ? found : [0]) {
    const from = Math.max(done, safeCut(line, Math.max(0, at - LONGEST_LINE / 2), -1))
    const to = Math.max(from, safeCut(line, at + LONGEST_LINE / 2, 1))
    excerpt += (from > done ? gapOf(from - done) : '') + line.slice(from, to)
    done = to
  }
  return done < line.length ? excerpt + gapOf(line.length - done) : excerpt
}

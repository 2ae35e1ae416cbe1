import { accountOf } from './account.js'
import { type Failure, isName } from './failures.js'
import { sampleOf } from './screen.js'
import { HTTP_STATUS, PLACE } from './signals.js'
import type { Survey } from './survey.js'
import { FEW } from './weights.js'

/** Failures whose messages are the same but for their places, their times and the names of what failed. */
export interface Variant {
  failures: Failure[]
  hasMessage: boolean
  hasPlace: boolean
}

/** Variants whose messages differ only in values. That is what a digest means by "like this". */
export type Kind = Variant[]

interface Told extends Omit<Variant, 'failures'> {
  failure: Failure
  name?: string
  message: string
}

const MESSAGES_COMPARED = 6
const PLACES = /(?<!\S)\S*[\w-]\.[a-z]\w{0,9}(?::[\d:]+|\([\d,]+\)|"?,? line \d+)\S*|^\s*\d+:\d+/gi
const TIMES = /\d{4}-\d\d-\d\d|\d\d:\d\d:\d\d(?:[.,]\d+)?|(?<![\d.])[\d.]+ ?(?:[mµ]?s|sec)\b|\b0x[\da-f]+|\(\d+\)/g
const VALUES = /(?<![\p{L}\d_./-])(?:[\w.-]*[\d/][\w./-]*|\p{Ll}+_\w*)|(?<![\w=:])['`‘][^\s'`’]*['`’]/gu

/** What stays of a line without its values. The status of a request is no mere value. */
export function shapeOf(line: string): string {
  const request = HTTP_STATUS.exec(line)
  return request && /^[A-Z]{3}/.test(request[0]) ? request[1] : line.replace(VALUES, '*').trim() + (request?.[1] ?? '')
}

const longestNameIn = (line: string): string | undefined =>
  line
    .match(/\w{6,}/g)
    ?.filter((word) => /[a-z][_A-Z]/.test(word))
    .sort((a, b) => b.length - a.length)[0]

/** Sorts failures into kinds, in the order in which they first occur. */
export function kindsOf(failures: Failure[], survey: Survey): Kind[] {
  const told = failures.map((failure) => tell(failure, survey))
  // A run also lists by name the failures that it reports in full.
  const reported = new Set(told.map(({ name, hasMessage }) => hasMessage && name))
  const news = told.filter(({ name, hasMessage }) => hasMessage || name === undefined || !reported.has(name))
  const shapes = new Map<string, string>()
  const kinds = groupBy(
    news,
    ({ message }) => shapes.get(message) ?? (shapes.set(message, shapeOf(message)).get(message) as string),
  )
  return kinds.map((kind) =>
    groupBy(kind, survey.sort === 'log' ? codesIn(kind) : ({ message }) => message).map((same) => ({
      ...same[0],
      failures: withoutSecondReports(
        same.map(({ failure }) => failure),
        survey,
      ),
    })),
  )
}

function groupBy<Item>(items: Item[], keyOf: (item: Item) => string): Item[][] {
  const groups = new Map<string, Item[]>()
  for (const item of items) {
    const key = keyOf(item)
    if (!groups.get(key)?.push(item)) groups.set(key, [item])
  }
  return [...groups.values()]
}

/** The entries of a log all differ in their ids. What tells them apart is a value of which there are few, such as a code. */
function codesIn(kind: Told[]): (each: Told) => string {
  const valuesOf = ({ message }: Told): string[] => (HTTP_STATUS.test(message) ? [] : (message.match(VALUES) ?? []))
  const sample = sampleOf(kind).map(valuesOf)
  const isCode = sample[0].map((_, nth) => new Set(sample.map((values) => values[nth])).size <= FEW)
  return (each) =>
    valuesOf(each)
      .filter((_, nth) => isCode[nth])
      .join(' ')
}

/** A run may report a test as it fails, and again at the end. */
function withoutSecondReports(failures: Failure[], survey: Survey): Failure[] {
  const half = failures.length / 2
  const name = ({ head }: Failure): string => nameOf(survey.lines[head])
  const first = failures.slice(0, half)
  const isTwice =
    Number.isInteger(half) &&
    isName(failures[0].head, survey) &&
    first.every((failure, nth) => name(failure) === name(failures[half + nth]))
  return isTwice && new Set(first.map(name)).size === half ? first : failures
}

function tell(failure: Failure, survey: Survey): Told {
  const head = survey.lines[failure.head]
  const general = (line: string): string => line.replace(TIMES, '').replace(PLACES, '').trim()
  const isNamed = isName(failure.head, survey)
  if (!isNamed && PLACE.test(head) && !head.endsWith(':'))
    return { failure, message: general(head), hasMessage: true, hasPlace: true }
  const { messages, places } = accountOf(failure, survey)
  const name = isNamed ? longestNameIn(head) : undefined
  // Some runners say the name again in the message, which would make every failure unlike the others.
  const said = messages
    .slice(0, MESSAGES_COMPARED)
    .map((at) => general(survey.lines[at]))
    .map((line) => (name === undefined ? line : line.replaceAll(name, '')))
  const hasMessage = !isNamed || said.length > 0
  const message = isNamed && hasMessage ? said.join('\n') : [general(head), ...said].join('\n')
  return { failure, name, message, hasMessage, hasPlace: places.length > 0 || PLACE.test(head) }
}

/** What tells a failure from those like it: the place that its head starts with, or else its words. */
export function nameOf(head: string): string {
  const place = /^\s*(\S+[:(]\d+[\d:,]*\)?)/.exec(head)?.[1]
  const words = head
    .slice(0, 200)
    .replace(TIMES, '')
    .replace(/^(?:[\W_]|\b(?:not ok \d+|FAIL\w*|ERROR)\b)+|[\W_]+$/g, '')
  return (place ?? longestNameIn(head) ?? words).slice(0, 80).toWellFormed()
}

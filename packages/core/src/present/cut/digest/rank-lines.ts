import type { Block } from './find-blocks.js'
import { COMPARES, isSourceExcerpt, PLACE, Signal } from './signals.js'
import type { Lines } from './survey-lines.js'
import { indentOf } from './survey-lines.js'

/** What a block says, and where. */
export interface Account {
  /** The lines that tell what went wrong, the head among them only if it is all there is. */
  messages: number[]
  /** Those that name a place in the project. */
  places: number[]
  /** Whatever else has words in it. */
  others: number[]
}

/** Of a longer block, the start and the end are read. */
const MOST_READ = 160
/** A frame in the language's own code or in a library. */
const LIBRARY =
  /node_modules|site-packages|\bnode:|[/\\](?:rustc|gems|vendor|usr|\.cargo|pkg\/mod)[/\\]|[/\\]lib[/\\](?:python|ruby)|<frozen|\bat (?:java|jdk|sun|org|kotlin|scala)[./]|\((?:native|<anonymous>)/i
const IS_FRAME = /^\s*(?:\d+: \S+$|(?:at|from|async) .*[(:]|[\w.<>]+ \(\S+\)$)/
const INTRODUCES = /(?::|[|>]-?)\s*$/

export function accountOf({ head, start, end }: Block, { plain, signals, familySizes, families }: Lines): Account {
  const account: Account = { messages: [], places: [], others: [] }
  let isIntroduced = false
  for (let at = start; at < end; at++) {
    if (at === start + MOST_READ / 2) at = Math.max(at, end - MOST_READ / 2)
    const line = plain[at]
    if (at === head) isIntroduced = true
    if (at === head || !/[\p{L}\d]/u.test(line) || LIBRARY.test(line)) continue
    const isExcerpt = isSourceExcerpt(line)
    const isFrame = IS_FRAME.test(line)
    const hasPlace = !isExcerpt && PLACE.test(line)
    // A field that every step has, such as its duration.
    const isUsual = (familySizes.get(families[at]) as number) > plain.length / 8 && signals[at] === Signal.None
    const tells: boolean =
      !isExcerpt &&
      !isFrame &&
      (signals[at] >= Signal.Trouble || COMPARES.test(line) || (isIntroduced && !isUsual && !hasPlace))
    if (hasPlace) account.places.push(at)
    if (tells) account.messages.push(at)
    else if (!hasPlace && !isFrame && !isUsual) account.others.push(at)
    isIntroduced = (tells || (hasPlace && !isFrame)) && INTRODUCES.test(line)
  }
  return account
}

/** Numbers, codes and quoted words. */
const valuesIn = (line: string): string[] => line.match(/[\w.-]*\d[\w.-]*|(?<=['"`<])[^'"`<>\s]+(?=['"`>])/g) ?? []

export interface Ranked {
  /** The most needed first. */
  needed: number[]
  /** What only adds colour. */
  extra: number[]
}

/**
 * A block's lines, by how much they tell.
 *
 * @param isBoilerplate Whether unlike failures have this very line too.
 */
export function rankLines(
  block: Block,
  { messages, places, others }: Account,
  lines: Lines,
  isBoilerplate: (at: number) => boolean,
): Ranked {
  const { plain } = lines
  const seen = new Set(valuesIn(plain[block.head]))
  const bringsValue = (at: number): boolean => {
    const before = seen.size
    for (const value of valuesIn(plain[at])) seen.add(value)
    return seen.size > before
  }
  const own = messages.filter((at) => !isBoilerplate(at))
  const withValues = own.filter(bringsValue)
  const inWords = own.filter((at) => valuesIn(plain[at]).length === 0)
  const rest = others.filter((at) => !isBoilerplate(at))
  const moreValues = rest.filter((at) => !isSourceExcerpt(plain[at]) && bringsValue(at))
  // A stack may be printed either way up, so its two ends are the likeliest to be where to look.
  const ends = [places[0], places.at(-1)]
  const telling = [
    ...withValues.slice(0, 3),
    ...inWords.slice(0, 1),
    ...withValues.slice(3),
    ...moreValues.slice(0, 2),
    ...inWords.slice(1),
  ]
  const { above, below } = block.concern === 'failure' ? surroundingsOf(block, lines) : { above: [], below: [] }
  const order = [
    block.heading,
    block.head,
    ends[0],
    ...telling.slice(0, 2),
    ...above,
    ends[1],
    ...telling.slice(2),
    ...moreValues.slice(2, 6),
    ...below.filter(bringsValue),
  ]
  const needed = new Set(order.filter((at) => at !== undefined))
  const extra = [...new Set([...places, ...own, ...rest])].filter((at) => !needed.has(at))
  return { needed: [...needed], extra }
}

const LINES_ABOVE = 4
const LINES_BELOW = 10

/**
 * The lines around a failure, which may hold what its block lacks wherever its bounds were misjudged. Those above matter
 * if the head is only a message, since they may name what it is about.
 */
function surroundingsOf(
  { head, start, end }: Block,
  { plain, signals, sort, companions, families }: Lines,
): Record<'above' | 'below', number[]> {
  const walk = (from: number, step: number, most: number): number[] => {
    const found: number[] = []
    for (let at = from; Math.abs(at - from) < most && at >= 0 && at < plain.length; at += step) {
      const isOwnNews = signals[at] !== Signal.None && signals[at] !== Signal.Blank && signals[at] !== Signal.Trouble
      if (isOwnNews || (step < 0 && /^\s*([-=_*])\1{7}/.test(plain[at]))) break
      if (/[\p{L}\d]/u.test(plain[at]) && !LIBRARY.test(plain[at]) && !isSourceExcerpt(plain[at])) found.push(at)
    }
    return found
  }
  if (sort === 'log') return { above: [], below: [] }
  const namesItself =
    signals[head] === Signal.Title || /^\W*(?:\d+\)|not ok|[✗✘✕✖×●❌]|FAIL\b)|\bFAILED\b(?!:)/u.test(plain[head])
  const paragraph = walk(start - 1, -1, LINES_ABOVE)
  const isUnderIndented = (at: number): boolean => indentOf(plain[at]) < indentOf(plain[head])
  const isCompiled = sort === 'list' && PLACE.test(plain[head])
  const above = namesItself || isCompiled ? [] : [...paragraph.filter(isUnderIndented), ...paragraph].slice(0, 3)
  return { above, below: isCompiled ? [] : walk(end, 1, LINES_BELOW).filter((at) => !companions.has(families[at])) }
}

import type { Block } from './find-blocks.js'
import { isSourceExcerpt, PLACE, Signal } from './signals.js'
import type { Lines } from './survey-lines.js'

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
const COMPARES =
  /\b(?:expected|actual|received|got|want(?:ed)?|left|right|but was|which is|should|assert\w*)\b|^\W*(?:E\s+)?[-+] +\S|^\s*[-+][^-+\s]| [!=]= /i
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
  plain: string[],
  isBoilerplate: (at: number) => boolean,
): Ranked {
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
  const order = [block.heading, block.head, ends[0], ...telling.slice(0, 2), ends[1], ...telling.slice(2)]
  const needed = new Set(order.filter((at) => at !== undefined))
  const extra = [...new Set([...places, ...own, ...rest])].filter((at) => !needed.has(at))
  return { needed: [...needed], extra }
}

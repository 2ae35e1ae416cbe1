import type { Block } from './find-blocks.js'
import type { Ranked } from './rank-lines.js'
import { type Account, accountOf, rankLines } from './rank-lines.js'
import { Signal } from './signals.js'
import type { Lines } from './survey-lines.js'

/** Blocks that say the same, of which the first is shown. */
export interface Group {
  blocks: Block[]
  /** The first block's lines, the most telling first. */
  ranked(): Ranked
  /** How many groups before it differ from it only in numbers and names. */
  round: number
  /** Whether it says where it happened, or at least what. */
  detail: number
}

/** So few blocks with one message are each shown, since each may have a cause of its own. */
const MOST_SHOWN_APART = 3
const NO_ACCOUNT: Account = { messages: [], places: [], others: [] }
const MESSAGES_COMPARED = 4
const PLACES = /(?<!\S)\S*[\w-]\.[a-z]\w{0,9}(?::[\d:]+|\([\d,]+\)|"?,? line \d+)\S*|^\s*\d+:\d+/gi
const TIMES = /\d{4}-\d\d-\d\d|\d\d:\d\d:\d\d(?:[.,]\d+)?|[\d.]+ ?(?:[mµ]?s|sec)\b|\b0x[\da-f]+|\(\d+\)/g
const NAMES_AND_NUMBERS = /(['"`»‘“]).*?['"`«’”]|(?<!\S)[^\s\d_/]*[\d_/]\S*/g

export const withoutTimes = (line: string): string => line.replace(TIMES, '')

/** Sorts blocks into groups, in the order in which they first occur. */
export function groupBlocks(blocks: Block[], lines: Lines): Group[] {
  const { plain, families } = lines
  const byMessage = new Map<string, { blocks: Block[]; account: Account; kind: string }>()
  for (const block of blocks) {
    // Of a warning, only the head is ever shown.
    const account = block.concern === 'warning' ? NO_ACCOUNT : accountOf(block, lines)
    const said = (at: number): string => withoutTimes(plain[at]).replace(PLACES, '').trim()
    const saysItAll = account.messages.length === 0 || account.places.length === 0
    const told = account.messages.filter((at) => !isSameName(plain[at], plain[block.head]))
    const message = [
      ...(saysItAll || isDiagnostic(plain[block.head]) ? [block.head] : []),
      ...told.slice(-MESSAGES_COMPARED),
    ]
      .map(said)
      .join('\n')
    // What makes a routine line odd may be just one of its numbers.
    const oddness = lines.isRoutine[block.head] ? lines.surprise[block.head].toFixed(1) : ''
    const key = block.concern === 'failure' ? message : message.replace(NAMES_AND_NUMBERS, '*') + oddness
    const same = byMessage.get(key)
    if (same) same.blocks.push(block)
    else {
      // A bare name has no wording to go by, so it is of a kind with all that start alike.
      const isBare = block.end - block.start === 1 && !isDiagnostic(plain[block.head]) && lines.sort === 'run'
      byMessage.set(key, {
        blocks: [block],
        account,
        kind: isBare ? families[block.head] : message.replace(NAMES_AND_NUMBERS, '*'),
      })
    }
  }

  const groupsWithLine = new Map<string, number>()
  for (const { account } of byMessage.values()) {
    const texts = new Set([...account.messages, ...account.others].map((at) => plain[at].trim()))
    for (const text of texts) groupsWithLine.set(text, (groupsWithLine.get(text) ?? 0) + 1)
  }
  const isBoilerplate = (at: number): boolean => (groupsWithLine.get(plain[at].trim()) ?? 0) > 2

  const rounds = new Map<string, number>()
  return [...byMessage.values()].flatMap(({ blocks: same, account, kind }) => {
    const isApart = same.length <= MOST_SHOWN_APART && same[0].concern === 'failure'
    const round = lines.isRoutine[same[0].head] ? 0 : (rounds.get(kind) ?? 0)
    rounds.set(kind, round + 1)
    return (isApart ? same.map((block) => [block]) : [same]).map((members, at) => ({
      blocks: members,
      ranked: () => rankLines(members[0], at === 0 ? account : accountOf(members[0], lines), lines, isBoilerplate),
      round: round + at,
      detail: Math.min(1, account.places.length) + Math.min(1, account.messages.length),
    }))
  })
}

/** A head that has the message itself, after a place or a label, and not only the name of what failed. */
const isDiagnostic = (head: string): boolean => /(?:\d\)?|^\W*\p{Ll}+(?:\[\w+\])?): +\S+ \S|^\s*\d+:\d+ /u.test(head)

/** Some runners say the name again in the message, which would make every failure unlike the others. */
function isSameName(line: string, head: string): boolean {
  const name = longestNameIn(head)
  return name !== undefined && line.includes(name)
}

export const longestNameIn = (line: string): string | undefined =>
  line
    .match(/\w{10,}/g)
    ?.filter((word) => /[a-z][_A-Z]/.test(word))
    .sort((a, b) => b.length - a.length)[0]

/** A run often lists its failures by name once more, a line for each, after it has reported them in full. */
export function withoutListings(blocks: Block[], { plain, sort, signals }: Lines): Block[] {
  const isLine = ({ start, end }: Block): boolean => end - start === 1
  const isOfTest = ({ head }: Block): boolean => sort === 'run' || signals[head] === Signal.Title
  const reported = new Set(
    blocks.flatMap(
      (block) =>
        (block.concern === 'failure' && !isLine(block) && isOfTest(block) && longestNameIn(plain[block.head])) || [],
    ),
  )
  return blocks.filter(
    (block) => !isLine(block) || !plain[block.head].match(/\w{10,}/g)?.some((word) => reported.has(word)),
  )
}

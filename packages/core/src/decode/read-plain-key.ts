import { asciiTable, Char } from '../syntax/char.js'
import type { Line } from '../syntax/line.js'

const PLAIN = asciiTable('abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_.')
const SLOTS = 1024
const LONGEST_REMEMBERED = 64
const recentKeys: string[] = new Array(SLOTS).fill('')

/**
 * The fast path for the commonest line of all. Reads a key of letters, digits, `_` and `.` that a colon follows, and
 * leaves `line.next` after the colon. Returns `undefined` for anything else, which the grammar then reads.
 *
 *     name: Ada
 *     ^    ^ line.next
 */
export function readPlainKey(line: Line, from: number): string | undefined {
  const { text, end } = line
  let hash = 0
  for (let at = from; at < end; at++) {
    const code = text.charCodeAt(at)
    if (code === Char.Colon && at > from) {
      line.next = at + 1
      return recallKey(text, from, at, hash)
    }
    if (code >= Char.FirstNonAscii || PLAIN[code] === 0) break
    hash = (Math.imul(hash, 31) + code) | 0
  }
  return undefined
}

// Using a fresh substring as a property name makes the engine hash it and look it up. Keys repeat, so we hand out the
// string that the engine has seen before.
function recallKey(text: string, from: number, to: number, hash: number): string {
  const slot = hash & (SLOTS - 1)
  const recent = recentKeys[slot]
  const length = to - from
  if (recent.length === length) {
    let same = 0
    while (same < length && recent.charCodeAt(same) === text.charCodeAt(from + same)) same++
    if (same === length) return recent
  }
  const key = text.slice(from, to)
  if (length <= LONGEST_REMEMBERED) recentKeys[slot] = key
  return key
}

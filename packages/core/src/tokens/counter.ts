import { withoutLastLineEnd } from '../syntax/line-ends.js'

/** Counts the tokens of `text`. Once they are known to exceed `limit`, it may stop and return any larger number. */
export type Counter = (text: string, limit?: number) => number

/** What every comparison and report counts for a text. A last line end is left out: a file has one, and a result none. */
export function priceOf(text: string, count: Counter, limit?: number): number {
  return count(withoutLastLineEnd(text), limit)
}

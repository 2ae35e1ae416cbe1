import { withoutLastLineEnd } from '../syntax/line-ends.js'
import { type Counter, priceOf } from './counter.js'

/** One way to write something. */
export interface Spelling<Name extends string = string> {
  notation: Name
  text: string
  /** Its price, if that is known already or can only be estimated. */
  tokens?: number
  /** Tokens that come with it, such as its legend's. */
  surcharge?: number
  /** The share of a rival's tokens that it must save to win. */
  mustSave?: number
}

/** More characters than a text's last tokens have. */
const TAIL = 64

/**
 * The one function that chooses among spellings. Give the likeliest winner first, so that counting the others can stop
 * early, and the most familiar last, since a tie goes to the later.
 *
 * @param limit The winner's `tokens` are exact up to this.
 */
export function cheapest<Each extends Spelling<string>>(
  spellings: Iterable<Each>,
  count: Counter,
  limit = Number.POSITIVE_INFINITY,
): Each & { tokens: number } {
  let best: (Each & { tokens: number }) | undefined
  let lowest = Number.POSITIVE_INFINITY
  for (const spelling of spellings) {
    const { text, surcharge = 0, mustSave = 0, tokens = priceOf(text, count, Math.min(limit, lowest)) } = spelling
    const weight = (tokens + surcharge) / (1 - mustSave)
    const isTie = best !== undefined && weight === lowest && spelling.tokens === undefined
    if (weight > lowest || (isTie && priceOfLineEnd(text, count) > priceOfLineEnd(best?.text ?? '', count))) continue
    best = { ...spelling, tokens }
    lowest = weight
  }
  return best as Each & { tokens: number }
}

/** After some signs a line end is free. A printed result has one, so that settles a tie. */
function priceOfLineEnd(text: string, count: Counter): number {
  const tail = withoutLastLineEnd(text).slice(-TAIL)
  return count(`${tail}\n`) - count(tail)
}

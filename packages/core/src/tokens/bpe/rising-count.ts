import { fewestTokens } from './fewest-tokens.js'
import { endOfBlock, type PieceCounter } from './piece-counter.js'

/** In characters. */
const BLOCK = 2 ** 12

/**
 * The count of one text, taken only as far as a limit needs, and further for a higher one. It first adds up a floor for
 * each block of the text, and then puts the true count in the place of one floor after another.
 */
export class RisingCount {
  private total = 0
  private floored = 0
  private readonly uncounted: { block: string; floor: number }[] = []

  constructor(
    readonly text: string,
    private readonly counter: PieceCounter,
  ) {}

  /** Exact, unless it is over the limit. */
  upTo(limit: number): number {
    const { text, uncounted } = this
    while (this.total <= limit && this.floored < text.length) {
      const block = text.slice(this.floored, endOfBlock(text, this.floored + BLOCK))
      const floor = fewestTokens(block)
      uncounted.push({ block, floor })
      this.floored += block.length
      this.total += floor
    }
    while (this.total <= limit && uncounted.length > 0) {
      const { block, floor } = uncounted.pop() as (typeof uncounted)[number]
      this.total += this.counter.count(block, Number.POSITIVE_INFINITY) - floor
    }
    return this.total
  }
}

import type { Counter } from '../tokens/counter.js'
import type { Directions } from './ask/keeper.js'
import type { Packed, PresentOptions } from './options.js'
import type { Policy } from './policies.js'
import type { Spelling, SpellingName } from './spellings.js'

/** All that decides how one output is written. */
export interface Job {
  options: PresentOptions
  policy: Policy
  count: Counter
  /** Said after the caller's own notes. */
  notes: readonly string[]
  directions?: Directions
}

/** One way to write an output, with the words around it. */
export interface Draft extends Omit<Packed, 'tokens'> {
  /** Absent where nothing depended on it, since counting may have to load a vocabulary. */
  tokens?: number
  spelling: SpellingName
  /** The spellings that the payload was chosen from. */
  considered: Spelling[]
}

/** Tokens are counted exactly up to twice the budget and this many more, which is room for any usual notice. */
const COUNTED_BEYOND = 500

export const countingLimit = (budget: number): number => 2 * budget + COUNTED_BEYOND

import type { PathStep } from '../../value/format-path.js'
import type { PresentOptions } from '../options.js'
import type { Reading } from '../output.js'

/** Words the notice that tells a model how to get what is missing. An overview has the path of a `record`. */
export type Directions = (page: { payload: string; hasNext: boolean; record?: PathStep[] }) => string

/** Where one result would be kept. Nothing is stored until `keep` is called. */
export interface Place {
  /** The fullest first. The presenter takes the first that the budget has room for; `undefined` is to say nothing. */
  directions: (Directions | undefined)[]
  /** Called once the result is known to be cut. If it cannot be kept, returns the words that say so. */
  keep(): string | undefined | Promise<string | undefined>
}

/** Keeps the results that a budget cuts: in a store for servers, and in files for `run` and the hook. */
export interface Keeper {
  placeFor(whole: Reading, options: PresentOptions): Place
}

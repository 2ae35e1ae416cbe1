import type { Notation } from '../settings/options.js'
import type { Spelling } from '../tokens/cheapest.js'
import type { SpellingName } from './spellings.js'
import type { PartKind } from './text/fold-text.js'

/** Something that is not in the payload. The text names it too. */
export type Omission =
  /** Left out by `fields`, `omit` or the template. */
  | { kind: 'field'; path: string }
  /** Cut for the budget: `shown` of `total` are there, starting at `offset`. A few `missing` keys are named. */
  | {
      kind: 'items' | 'keys' | 'characters'
      path: string
      offset: number
      shown: number
      total: number
      missing?: string[]
    }

export const omittedFields = (paths: readonly string[]): Omission[] => paths.map((path) => ({ kind: 'field', path }))

export interface Packed {
  /** What to hand to the model. */
  text: string
  /** The data within `text`. */
  payload: string
  /** `'text'` is for text, and for data that stays the text that it came as. */
  notation: Notation | 'text'
  /** Under `fold`: how each stretch of a plain text's payload is written, in order. */
  parts?: PartKind[]
  /** The tokens of `text`. */
  tokens: number
  /** Whether the budget cut anything. */
  truncated: boolean
  omitted: Omission[]
  /** The `offset` of the next page, if there is one. */
  nextOffset?: number
}

/** One way to write an output, with the words around it. */
export interface Draft extends Omit<Packed, 'tokens'> {
  /** Absent where nothing depended on it, since counting may have to load a vocabulary. */
  tokens?: number
  spelling: SpellingName
  /** What a budget has made of it, unless that is a page or its two ends. */
  cut?: 'digest' | 'overview'
  /** `false` if it is cut, and has no use for the way to the rest. */
  isDirected?: boolean
  /** The spellings that the payload was chosen from. */
  considered: Spelling<SpellingName>[]
  /** The lines of `text` that explain its notation. */
  legends: string[]
  /** What the payload shows, in JSON or as plain text. */
  unshortened(): string
}

/** Tokens are counted exactly up to twice the budget and this many more, which is room for any usual notice. */
const COUNTED_BEYOND = 500

export const countingLimit = (budget: number): number => 2 * budget + COUNTED_BEYOND

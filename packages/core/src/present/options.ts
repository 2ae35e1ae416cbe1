import { oneOf } from '../errors/bad-option.js'
import type { WriteOptions } from '../formats/options.js'
import type { DenseOptions } from '../notations/dense/encode-dense.js'
import type { Tokenizer } from '../tokens/count-tokens.js'
import type { Keeper } from './ask/keeper.js'
import type { Window } from './cut/pager.js'
import type { Keep } from './policies.js'
import type { Reader } from './readers.js'
import type { PartKind } from './text/fold-text.js'

export type Notation = 'dense' | 'toon' | 'json' | 'lines'

/** The plain language around a payload, and its budget. */
export interface FrameOptions {
  /** One line that says what the result is. */
  summary?: string
  notes?: readonly string[]
  /** Facts that the model cannot know, such as `{ now: new Date(), timeZone: 'Europe/Oslo' }`. */
  context?: Readonly<Record<string, unknown>>
  /** What the model might do next. */
  next?: readonly string[]
  /** The most tokens that the whole text may have. */
  maxTokens?: number
  /** Where a page starts, as the page before it gave in `nextOffset`. */
  offset?: number
  tokenizer?: Tokenizer
  /** Shows only the records, or the lines, that hold this text in any letter case, and says how many there are. */
  search?: string
  /** The same for a pattern in RE2's syntax, such as `'^E '`. Letter case counts unless it starts with `(?i)`. */
  regex?: string
  /** Shows only these lines of a text, counted from 1: `'120-160'`. */
  lines?: string
  /**
   * What stays when the result is over budget. `'start'`, the default, is a page, and `offset` gives the next. Of a text,
   * `'ends'` keeps its start and its end, and `'unusual'` a digest: each kind of failure once, and the verdict.
   * `'overview'` is that digest too, and of data it keeps every record's id, name and state, and then what else fits.
   */
  keep?: 'start' | 'ends' | 'unusual' | 'overview'
  /**
   * For plain text: drops colour codes and old frames of progress, re-encodes JSON that stands on lines of its own, and folds
   * the rest where that pays. Never set it for a file's contents.
   */
  fold?: boolean
  /** Adds an explanation of each notation that was used. */
  legend?: boolean
  /** Declares a name for each URL stem, value or header that repeats, where that saves tokens. Default: as `fold`. */
  names?: boolean
  /** `'small'` keeps to the spellings that a model of a few billion parameters reads as well as JSON. */
  reader?: Reader
}

export interface TextOptions extends FrameOptions {}

export interface PackOptions extends FrameOptions, DenseOptions {
  /** One line that says what the result is; `'auto'` for plain facts such as "50 issues: 31 open, 19 closed". */
  summary?: string
  /** What the records are called, in the plural. By default the list's key, or "items". */
  noun?: string
  /** Default `'auto'`: the cheapest of dense, TOON and compact JSON. */
  notation?: 'auto' | Notation
  /** Writes the lines notation. The value must be a list of records. */
  template?: string
  /** Paths to keep. */
  fields?: readonly string[]
  /** Paths to leave out. */
  omit?: readonly string[]
  /** For each path, words for its codes: `{ priority: { 1: 'urgent' } }`. A path may start at any depth. */
  labels?: Readonly<Record<string, Readonly<Record<string, string>>>>
}

/** Something that is not in the payload. The text names it too. */
export type Omission =
  /** Left out by `fields`, `omit` or the template; or by an overview, which may show the start of a long text. */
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

/** All that a way in may tell the presenter. */
export interface PresentOptions extends PackOptions, TextOptions {
  /** `false` where the model has no way to pass an offset, so that none is promised. */
  promisesNext?: boolean
  /** Set if the value is a list that is one page of something larger. */
  window?: Window
  /** In place of the host's. */
  keeper?: Keeper
  /** For TOON. */
  delimiter?: WriteOptions['delimiter']
  /** The filter that is about to be applied. Only the fields that it names are looked at here. */
  jq?: string
}

/** Whether the options ask for other data, or a particular spelling, than a text has. */
export function asksForData({ fields, omit, labels, template, notation = 'auto' }: PackOptions): boolean {
  return (fields ?? omit ?? labels ?? template) !== undefined || notation !== 'auto'
}

/** Whether the options ask a question, whose answer takes the place of the result. */
export function asksQuestion({ search, regex, lines }: FrameOptions): boolean {
  return (search ?? regex ?? lines) !== undefined
}

/** How a result is to be cut. A page was asked for if an offset was, and an answer is always paged. */
export function keepFor(options: PresentOptions, usual: Keep): Keep {
  const keep = oneOf('keep', options.keep ?? usual, ['start', 'ends', 'unusual', 'overview'])
  const isPage = keep === 'overview' ? options.offset !== undefined : Boolean(options.offset)
  return isPage || options.window || asksQuestion(options) ? 'start' : keep
}

/** The keys that the options mention. */
export function keysNamedBy({ fields, omit, labels, template, jq }: PresentOptions): string[] {
  const paths = [fields, omit, Object.keys(labels ?? {}), `${template}`.match(/(?<=\{)[^{}]+(?=\})/g)].flat()
  return [
    ...paths.map((path) => `${path ?? ''}`.replace(/^"(.*)"$/, '$1')),
    ...(jq?.match(/(?<=\.)\w+/g) ?? []),
  ].filter(Boolean)
}

import type { AbsorbRules } from '../absorb/mend.js'
import type { DenseOptions } from '../notations/dense/encode-dense.js'
import type { Tokenizer } from '../tokens/count-tokens.js'

export type Notation = 'dense' | 'toon' | 'json' | 'lines'
export type Keep = 'start' | 'ends' | 'unusual' | 'overview'

/** How a result is written. */
export interface Writing extends DenseOptions {
  /** The most tokens that all text of a result may have. `null` lifts a budget that is set for all tools. */
  maxTokens?: number | null
  /**
   * What stays when a result is over budget. `'start'` is a page, and `offset` gives the next. Of a text, `'ends'` keeps
   * its start and its end, and `'unusual'` a digest of its failures. `'overview'` is that digest too, and an overview of
   * data. By default text gets a digest, and data an overview if the rest can be fetched.
   */
  keep?: Keep
  /** Paths to leave out. A bare name matches at any depth, and `$.name` only at the root. */
  omit?: readonly string[]
  /** Paths to keep, from the root. */
  fields?: readonly string[]
  /** For each path, words for its codes: `{ priority: { 1: 'urgent' } }`. A path may start at any depth. */
  labels?: Readonly<Record<string, Readonly<Record<string, string>>>>
  /** One line that says what the result is; `'auto'` for plain facts such as "50 issues: 31 open, 19 closed". */
  summary?: string
  /** What the records are called, in the plural. By default the list's key, or "items". */
  noun?: string
  /** Facts that the model cannot know, such as `{ now: new Date(), timeZone: 'Europe/Oslo' }`. */
  context?: Readonly<Record<string, unknown>>
  notes?: readonly string[]
  /** What the model might do next. */
  next?: readonly string[]
  /** Default `'auto'`: the cheapest of dense, TOON, compact JSON and the text as it came. */
  notation?: 'auto' | Notation
  /** Writes the lines notation. The value must be a list of records. */
  template?: string
  /** Plain text loses colours and old frames of progress, and says repeats once. Never set it for a file's contents. */
  fold?: boolean
  /** Whether to explain the signs that a result uses. By default, where that costs under a tenth of the saving. */
  legend?: boolean
  /** Declares a name for each URL stem, value or header that repeats, where that saves tokens. Default `true`. */
  names?: boolean
  /** `'small'` keeps to the spellings that a model of a few billion parameters reads as well as JSON. */
  reader?: 'large' | 'small'
}

/** What one call asks of a result. */
export interface Asking {
  /** Where a page starts, as the page before it gave in `nextOffset`. Any offset, even 0, asks for a page. */
  offset?: number
  /** Shows only the records, or the lines, that hold this text in any letter case, and says how many there are. */
  search?: string
  /** The same for a pattern in RE2's syntax, such as `'^E '`. Letter case counts unless it starts with `(?i)`. */
  regex?: string
  /** Shows only these lines of a text, counted from 1: `'120-160'`. */
  lines?: string
}

export interface PackOptions extends Writing, Asking {
  tokenizer?: Tokenizer
}

/** How a run of jq ended: with its output as JSON lines, or with what went wrong. */
export type JqOutcome = { output: string } | { fault: string }

/** Runs jq on a JSON text, somewhere that it can be stopped. */
export type JqRunner = (json: string, filter: string, options?: { signal?: AbortSignal }) => Promise<JqOutcome>

/** For one tool of several, or for all. */
export interface ToolSettings extends Writing {
  /** `false` leaves the tool's calls and results alone, but for `omit` and `fields`. */
  enabled?: boolean
  hidden?: boolean
  description?: string
  /** Whether its results are a file's contents, which not even `omit` changes. By default that is judged from the call. */
  verbatim?: boolean
  /** What a budget must not cut. */
  keepWhole?: readonly ('errors' | 'resources' | 'files')[]
  /** Mends slips in its arguments, by these rules and by its schema. Unasked, only a harmless tool's are mended. */
  absorb?: AbsorbRules | boolean
  /** `false` lets the model filter no result. A function runs jq in place of the built-in `runJq`. */
  jq?: boolean | JqRunner
  /** Whether to shorten its definition. For MCP. */
  brief?: boolean
  /** Drops `structuredContent` and `outputSchema`. By default, for a client that would show the model only those. */
  textOnly?: boolean
}

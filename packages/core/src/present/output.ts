import type { ReadableFormat } from '../formats/registry.js'
import type { Interpretation, ReadSettings } from './read/interpret.js'

/**
 * Where output came from, if that settles how it may be written. An agent quotes a file in its next edit, so a file
 * stays verbatim, as does whatever the caller asked to have `raw`. A search's matches are lines of files: never data.
 */
export type Origin = 'file' | 'search' | 'raw'

/** What is known of a text. `'text'` says that it is no data, whatever it looks like. */
export type Source = 'text' | Origin | { format: ReadableFormat }

/** What a tool gave: a value, perhaps with the text that it was read from; or a text. */
export type Output = { value: unknown; text?: string } | { text: string; source?: Source; settings?: ReadSettings }

/** An output that has been read. */
export interface Reading {
  what: Interpretation
  /** All of it, as it came. Only data can be without. */
  text?: string
  /** Whether somebody named its format, which the text alone may then not show. */
  isNamed?: boolean
  /** The words that stood before its data and after it. They keep their places, however the data is written. */
  before?: string
  after?: string
  /** Whether the text is a result of ours that explains its notation. */
  hasLegend?: boolean
  /** What the model must be told of it, such as the question that it answers. */
  notes?: readonly string[]
  /** Whether it answers a question, and so is never called an empty result. */
  isAnswer?: boolean
  /** Whether only its outline is wanted, however short it is. */
  wantsOutline?: boolean
  /** If it is one page of something larger: the words that say so beside any answer about it. */
  scope?: string
  /** Set once `omit`, `fields` and `labels` have been applied: the paths that went. */
  leftOut?: readonly string[]
}

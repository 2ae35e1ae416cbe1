import type { ReadableFormat } from '../formats/registry.js'
import type { Interpretation, ReadSettings } from './read/interpret.js'
import type { Origin, ShowsFile } from './source/origin.js'

/** `'pipe'` says nothing about a text, and `'text'` that it is no data, whatever it looks like. */
type KnownSource = 'pipe' | 'text' | Origin | { format: ReadableFormat }

/** Where a text came from. A command or a call is a function, from `fromCommand` or `fromCall`, that is shown the text. */
export type Source = KnownSource | ((output: string, showsFile?: ShowsFile) => KnownSource | undefined)

/** What a tool gave: a value, perhaps with the text that it was read from; or a text, which says where it came from. */
export type Output = { value: unknown; text?: string } | { text: string; source: Source; settings?: ReadSettings }

/** An output that the presenter has read. */
export interface Reading {
  what: Interpretation
  /** As it came. Only data can be without. */
  text?: string
  /** Whether somebody named its format, which the text alone may then not show. */
  isNamed?: boolean
  /** What the model must be told of it, such as the question that it answers. */
  notes?: readonly string[]
  /** Our own notices, if the text is a result of ours. They go with its data, however that is written. */
  remarks?: readonly string[]
}

/** A string is text, and anything else is a value. */
export function outputOf(result: unknown, source: Source): Output {
  return typeof result === 'string' ? { text: result, source } : { value: result }
}

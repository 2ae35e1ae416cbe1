import type { FilterText } from '../syntax/filter-text.js'
import type { Value } from '../value/value.js'
import type { Sample } from './detect/sample.js'
import type { ListSource, ReadOptions, TextSource, WriteOptions } from './options.js'

/** What a jq filter gave. */
export interface Filtered {
  value: Value
  /** With the values of its arguments in their places. */
  filter: string
  /** Runs a filter in the same way on other input. `undefined` if it fails. */
  runOn(input: Value, filter: string): Promise<Value | undefined>
  /** Whether the items of `value` are to be documents, whatever the source had. */
  areDocuments: boolean
  /** Whether `value` is the list of the outputs for each record. */
  isOfEach: boolean
}

/** One entry of the registry. */
export interface Format {
  /** Whether the text says what it is, by a marker, a bracket or a tag. */
  announces?(sample: Sample): boolean
  /** Whether the text looks like this format. That is only a guess: reports and listings may do so too. */
  resembles?(sample: Sample): boolean
  /** Where it is only guessed: matches what it spells with letters or digits but means as punctuation. */
  syntax?: RegExp
  /** Such a text is often no data, so neither its extension nor a code fence inside it says how to read it. */
  isOnlyByName?: boolean
  /** The most characters that are read as this format for a model, where nobody named it. */
  largestGuessed?: number
  /** For a table, whose first row may or may not be a header: the cells of its first rows. */
  firstRows?(head: string): string[][]
  read?(text: string, options: ReadOptions): Value
  /** The items of a long list, or `undefined` if the document is no list. `head` is the start of the text. */
  readList?(text: TextSource, head: string, options: ReadOptions): ListSource<Value> | undefined
  write?(value: Value, options: WriteOptions): string
  /** Whether its cells are text, so that `types` applies. */
  hasColumns?: boolean
  /** From the format to itself, where a value cannot hold all that the text says. `value` is what `read` gave. */
  rewrite?(text: string, value: Value, options: WriteOptions, onWarning: ReadOptions['onWarning']): string
  /** The same for what a filter has made of that value. */
  writeFiltered?(text: string, filtered: Filtered, options: WriteOptions): Promise<string>
  /** Throws if a filter would misread the value without a word. */
  checkFilter?(value: Value, filter: FilterText): void
  writeList?(items: ListSource<Value>, options: WriteOptions): Iterable<string>
}

/** What a reader's list may offer beside its items. */
export interface Shortcuts {
  /** The same text as the items give in JSONL, sooner. */
  jsonLines?: () => Iterable<string>
}

/** The writers of a format that holds only lists. A value that is not a list is one record. */
export function listWriters(
  writeList: NonNullable<Format['writeList']>,
): Required<Pick<Format, 'write' | 'writeList'>> {
  return {
    writeList,
    write: (value, options) => [...writeList(() => (Array.isArray(value) ? value : [value]), options)].join(''),
  }
}

/** Reads `text` anew for each pass. A later pass would only repeat the warnings of the first. */
export function eachPass(
  read: (input: string | Iterable<string>, options: ReadOptions) => Iterable<Value>,
  text: TextSource,
  options: ReadOptions,
): ListSource<Value> {
  let passes = 0
  return () => read(text(), passes++ === 0 ? options : { ...options, onWarning: undefined })
}

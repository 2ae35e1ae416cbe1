import type { Value } from 'toonsmith'
import type { ReadableFormat, ReadOptions } from 'toonsmith/formats'
import { checkCalculation, FilterText, FORMATS } from 'toonsmith/private'
import type { FilterFlags } from '../convert/filter-flags.js'
import { withExtras } from '../failure/failures.js'
import type { Input } from '../io/input.js'

export function filterTextOf({ jq = '', arg = [], argjson = [] }: FilterFlags): FilterText {
  const pairs = (words: string[], asJson: (word: string) => string): string[][] =>
    words.flatMap((word, at) => (at % 2 === 0 ? [[word, asJson(words[at + 1])]] : []))
  return new FilterText(jq, Object.fromEntries([...pairs(arg, JSON.stringify), ...pairs(argjson, String)]))
}

/** Reading options that stop before the first record, if the filter would calculate with text. */
export function checkedOptions(input: Input, format: ReadableFormat, flags: FilterFlags): ReadOptions {
  return {
    ...input.options,
    onFields(fields) {
      input.options.onFields?.(fields)
      checkCalculation(filterTextOf(flags), fields, FORMATS[format].hasColumns === true)
    },
  }
}

/** The whole input, unless the filter would misread it. */
export function readForFilter(input: Input, format: ReadableFormat, flags: FilterFlags): Value {
  const value = input.read(format, checkedOptions(input, format, flags))
  try {
    FORMATS[format].checkFilter?.(value, filterTextOf(flags))
    return value
  } catch (error) {
    throw withExtras(error, { file: input.bytes.name })
  }
}

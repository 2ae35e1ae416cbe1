import { badOption, wholeNumber } from '../errors/bad-option.js'
import { type NumberPolicy, numberPolicy } from '../value/number-policy.js'

export interface DecodeOptions {
  /** Spaces per level of TOON indentation. Default 2. */
  indentSize?: number
  /** @deprecated Use `indentSize`. */
  indent?: number
  /** `false` applies TOON's five recoveries (counts, repeated keys, indentation, blank lines, depth jumps). */
  strict?: boolean
  /** See `NumberPolicy`. Default `'safe'`; with `'exact'` the result may hold `ExactNumber`s. */
  numbers?: 'safe'
  /** The most characters that a dense document's defaults and patterns may add. See docs/errors.md for the default. */
  maxExpansion?: number
}

export type DecodeStreamOptions = DecodeOptions
export type ResolvedDecodeOptions = Readonly<Required<Pick<DecodeOptions, 'indentSize' | 'strict'>>>
/** `DecodeOptions` under either number policy. */
export type ExactDecodeOptions = Omit<DecodeOptions, 'numbers'> & { numbers?: NumberPolicy }

export interface DecodeSettings extends ResolvedDecodeOptions {
  readonly numbers: NumberPolicy
  readonly maxExpansion: number | undefined
  /** Off only in tests, which compare the fast paths with the grammar. */
  readonly fastPaths: boolean
}

export function decodeSettings(options?: ExactDecodeOptions): DecodeSettings {
  const maxExpansion = options?.maxExpansion
  if (maxExpansion !== undefined && !(typeof maxExpansion === 'number' && maxExpansion >= 0)) {
    throw badOption('maxExpansion', maxExpansion, 'a number of characters, or Infinity', 'maxExpansion: 1e9')
  }
  return {
    indentSize: wholeNumber('indentSize', options?.indentSize ?? options?.indent ?? 2, 1, 2),
    strict: options?.strict ?? true,
    numbers: numberPolicy(options?.numbers),
    maxExpansion,
    fastPaths: true,
  }
}

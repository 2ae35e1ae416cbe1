import { oneOf, wholeNumber } from '../../errors/bad-option.js'
import type { JsonValue } from '../../value/value.js'

export const DELIMITERS = { comma: ',', tab: '\t', pipe: '|' } as const
export type DelimiterKey = keyof typeof DELIMITERS
export type Delimiter = (typeof DELIMITERS)[DelimiterKey]
export const DEFAULT_DELIMITER: Delimiter = DELIMITERS.comma

/**
 * Called for the root and then for every field and item, each already normalised. Returns the value to write, or
 * `undefined` to leave it out (at the root: to keep it).
 */
export type EncodeReplacer = (key: string, value: JsonValue, path: readonly (string | number)[]) => unknown

export interface EncodeOptions {
  /** Spaces per level. Default 2. */
  indentSize?: number
  /** @deprecated Use `indentSize`. */
  indent?: number
  /** What separates cells. Default `','`. */
  delimiter?: Delimiter
  replacer?: EncodeReplacer
}

export type ResolvedEncodeOptions = Readonly<Required<Omit<EncodeOptions, 'replacer' | 'indent'>>> &
  Pick<EncodeOptions, 'replacer'>

export function resolveEncodeOptions(options?: EncodeOptions): ResolvedEncodeOptions {
  return {
    indentSize: wholeNumber('indentSize', options?.indentSize ?? options?.indent ?? 2, 1, 2),
    delimiter: oneOf('delimiter', options?.delimiter ?? DEFAULT_DELIMITER, Object.values(DELIMITERS)),
    replacer: options?.replacer,
  }
}

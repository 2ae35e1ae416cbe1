import { wholeNumber } from '../errors/bad-option.js'
import type { ErrorCode } from '../errors/error-code.js'
import type { DenseOptions } from '../notations/dense/encode-dense.js'
import type { Delimiter } from '../notations/toon/encode-options.js'
import type { NumberPolicy } from '../value/number-policy.js'

/** Something that a reader got past, but that the user should hear of. */
export interface Warning {
  code: ErrorCode
  message: string
  line?: number
}

/** What a reader found out about the values of one column or key. */
export interface Field {
  name: string
  /** Whether we took it for text without being told. */
  isText?: boolean
  /** Why it may have been meant as numbers. */
  doubt?: string
  /** How its `null`, `true` and `false` were spelled, where that was one way. */
  spellings?: ReadonlyMap<null | boolean, string>
}

export interface ReadOptions {
  /** Default `'safe'`. */
  numbers?: NumberPolicy
  /** `false` lets the last of two equal keys win, accepts short CSV rows, and applies TOON's recoveries. */
  strict?: boolean
  /** Spaces per level of TOON. Default 2. */
  indentSize?: number
  /** CSV's delimiter, if it should not be sniffed. */
  delimiter?: string
  /** As for `decode`. It also bounds YAML aliases and XML entities. */
  maxExpansion?: number
  /** For CSV, TSV, tables and logfmt: settles columns by hand. A cell that does not fit is an error. */
  types?: Readonly<Record<string, 'string' | 'number' | 'boolean'>>
  /** The names of the columns, for CSV or TSV that has no header. */
  columns?: readonly string[]
  /** `false` leaves the apostrophe that CSV and TSV have before a formula's sign. */
  formulaGuard?: boolean
  /** A column stays text if its cells would be spelled otherwise as values. With `'commas'`, even one with decimal commas. */
  keepsCells?: boolean | 'commas'
  /** XML elements that are a list however often they occur. */
  xmlLists?: readonly string[]
  /** Makes nested records of dotted keys, such as `user.id`. */
  unflatten?: boolean
  onWarning?: (warning: Warning) => void
  /** Called once all of the text has been seen, and before any record of a table is given. */
  onFields?: (fields: Field[]) => void
}

export interface WriteOptions extends DenseOptions {
  /** Spaces per level of JSON, XML, YAML and TOON. Default 2; 0 puts JSON and XML on one line. */
  indentSize?: number
  /** For TOON and CSV. CSV also takes `';'`. */
  delimiter?: Delimiter | ';'
  /** `false` writes CSV and TSV text as it is, even if a spreadsheet would run it as a formula. */
  formulaGuard?: boolean
  /** Writes nested records with dotted keys, such as `user.id` and `tags.0`. */
  flatten?: boolean
  /** For a table: those of the table that the records came from. Without any record, they are the header. */
  fields?: readonly Field[]
  /** Required for lines. */
  template?: string
}

/** Gives the same text again from its start, in pieces, each time it is called. */
export type TextSource = () => string | Iterable<string>
/** Gives the same items again from the first, each time it is called. */
export type ListSource<Item> = () => Iterable<Item>

export const indentOf = ({ indentSize = 2 }: WriteOptions): number => wholeNumber('indentSize', indentSize, 0, 2)

import type { Header, Statement } from '../grammar/line-grammar.js'
import type { Line } from '../syntax/line.js'
import type { Value } from '../value/value.js'
import type { Sink, Slot } from './sink.js'

/** Reads the row that starts at `from` into the sink. */
export type RowReader = (from: number, slot: Slot, sink: Sink) => void

/** What differs between TOON and dense. Their layout is the same, and belongs to the scope stack. */
export interface LineSyntax {
  /** The depth at which the rows of a root table stand. */
  readonly rootRowDepth: number
  /** Runs the grammar. `depth` counts the lists and objects around a line without a key, `fieldDepth` one with. */
  parseStatement(line: Line, from: number, depth: number, fieldDepth: number): Statement
  /** The fast path for the value after `key: `; `undefined` if what stands there is for the grammar. */
  readPlainValue(line: Line, from: number, depth: number): Value | undefined
  /** The key of a keyed table's row. Leaves `line.next` after the colon. */
  readEntryKey(line: Line, from: number): string
  /** Checks a table's header, and returns the reader of its rows. `depth` counts the table too. */
  openTable(line: Line, header: Header, depth: number, isListItem: boolean): RowReader
}

/** Reads the lines of a document after its notation is known. */
export interface BodyReader {
  readLine(): void
  finish(): void
}

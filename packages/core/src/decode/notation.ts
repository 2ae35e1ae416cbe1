import type { Line } from '../syntax/line.js'
import type { DecodeSettings } from './decode-options.js'
import type { BodyReader } from './line-syntax.js'
import type { Sink } from './sink.js'

/** What a body's reader works with. `line` moves along the document. */
export interface Reading {
  line: Line
  sink: Sink
  settings: DecodeSettings
}

/** A notation whose documents start with a marker line and end with `~end`. */
export interface MarkedNotation {
  /** The marker, as messages show it. */
  marker: string
  /** Matches the start of a marker line, or all of it if the pattern ends in `$`. */
  opening: RegExp
  /**
   * Called for each line after the marker, until it returns the reader of the body that starts with that line.
   *
   * @param skipped The lines for which it returned none.
   */
  openBody(reading: Reading, marker: Line, skipped: readonly Line[]): BodyReader | undefined
}

/** All that the decoder knows of notations. */
export interface NotationTable {
  marked: Readonly<Record<string, MarkedNotation>>
  /** Reads a document that has no marker. */
  openUnmarked(reading: Reading): BodyReader
}

/** Whether a first line would be a marker, ours or a later release's, if another line followed it. */
export function looksLikeMarker(content: string, { marked }: NotationTable): boolean {
  return /^~[a-z][\w.-]*$/.test(content) || Object.values(marked).some(({ opening }) => opening.test(content))
}

/** Whether a line may stand between a marker and an indented body. */
export function precedesBody({ line, settings }: Reading): boolean {
  return line.isBlankOrComment() || (!settings.strict && /^[ \t]*$/.test(line.content()))
}

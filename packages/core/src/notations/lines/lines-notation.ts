import type { MarkedNotation } from '../../decode/notation.js'
import { LINES_MARKER, LinesReader } from './lines-reader.js'

export const lines: MarkedNotation = {
  marker: '~lines[N] and a template',
  opening: LINES_MARKER,
  // A row may start with "#", so only blank lines come before the body.
  openBody: ({ line, sink, settings }, marker) =>
    line.start === line.end ? undefined : new LinesReader(marker, line, sink, settings),
}

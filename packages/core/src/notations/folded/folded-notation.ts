import type { MarkedNotation } from '../../decode/notation.js'
import { precedesBody } from '../../decode/notation.js'
import { FoldedReader } from './folded-reader.js'
import { FOLDED_MARKER } from './folded-syntax.js'

export const folded: MarkedNotation = {
  marker: FOLDED_MARKER,
  opening: new RegExp(`^${FOLDED_MARKER}$`),
  // With only blank lines and comments after it, the marker is a TOON string. Otherwise those are lines of the text.
  openBody: (reading, _marker, skipped) => (precedesBody(reading) ? undefined : new FoldedReader(reading, skipped)),
}

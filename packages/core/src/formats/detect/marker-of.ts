import type { MarkedName } from '../../notations/notation-table.js'
import { markedBy } from '../../notations/notation-table.js'
import { unframe } from './own-words.js'
import { Sample } from './sample.js'

/** The notation whose marker is a text's first line of content. */
export function markerOf(text: string): MarkedName | undefined {
  return markedBy(new Sample(unframe(text)?.text ?? text.replace(/^\ufeff/, '')).lines[0] ?? '')
}

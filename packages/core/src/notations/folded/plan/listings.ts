import type { Span } from './choose-blocks.js'
import type { LineRun } from './line-run.js'
import type { Fields } from './scan-fields.js'

/** Lines whose columns stand one below the other, as `ls -l` prints them, and the blocks that were chosen in them. */
export interface Listing extends Span {
  pieces: Span[]
}

/** So many starts and ends of fields at the same places make two lines part of one listing. */
const LEAST_SHARED_EDGES = 8
/** A log is no listing: its templates follow its messages. */
const STARTS_WITH_TIME = /^.{0,14}\d\d:\d\d:\d\d/

/** Every block is in exactly one of these. Most are alone in theirs. */
export function listingsAmong(spans: Span[], lines: LineRun, fields: Fields): Listing[] {
  const continues = (line: number): boolean =>
    line < lines.count &&
    lines.joinsPrevious[line] === 1 &&
    sharedEdges(line, lines, fields) >= LEAST_SHARED_EDGES &&
    !STARTS_WITH_TIME.test(lines.at(line))
  const listings: Listing[] = []
  for (const span of spans) {
    const last = listings.at(-1)
    let line = span.start
    while (line > 0 && line >= (last?.end ?? 0) && continues(line)) line--
    if (last && line < last.end) {
      last.pieces.push(span)
      last.end = span.end
    } else listings.push({ start: line, end: span.end, pieces: [span] })
  }
  for (const [at, listing] of listings.entries()) {
    const next = listings[at + 1]?.start ?? lines.count
    while (listing.pieces.length > 1 && listing.end < next && continues(listing.end)) listing.end++
  }
  return listings
}

/** How many fields of a line start or end in a column where one of the line above does. */
function sharedEdges(line: number, lines: LineRun, { first, starts, ends }: Fields): number {
  const shift = lines.starts[line] - lines.starts[line - 1]
  let shared = 0
  for (const edges of [starts, ends]) {
    for (let above = first[line - 1], here = first[line]; above < first[line] && here < first[line + 1]; ) {
      const difference = edges[here] - shift - edges[above]
      if (difference === 0) shared++
      if (difference >= 0) above++
      if (difference <= 0) here++
    }
  }
  return shared
}

import type { Likeness } from './likeness.js'
import type { LineRun } from './line-run.js'
import { listingsAmong } from './listings.js'
import { mostHolesAt, Overlap } from './overlap.js'
import type { Fields } from './scan-fields.js'

const LEAST_ROWS = 3
/** A row must save this many tokens for each of its characters but spaces: about a tenth of what it costs. */
const LEAST_SAVING = 0.03
/**
 * A listing has one template or none. It has several only if they are this long on average, save about a third of its
 * tokens, and save twice what one would.
 */
const LEAST_ROWS_OF_A_PIECE = 8
const MOST_OPEN = 8

export interface Span {
  start: number
  end: number
}

/**
 * Divides the lines into blocks and single lines so as to save the most, in one pass. A block that ends at a line
 * could start at any line above, but only a few starts are ever worth keeping open: an earlier one can only have less
 * in common, so it stays only while it is ahead.
 */
export function chooseBlocks(lines: LineRun, fields: Fields, likeness: Likeness): Span[] {
  const { count } = lines
  const { ink } = fields
  /** For the first so many lines: the most that they can save, and where their last block starts if they end in one. */
  const best = new Float64Array(count + 1)
  const lastStart = new Int32Array(count + 1).fill(-1)
  const spare = Array.from({ length: MOST_OPEN + 1 }, () => new Overlap(fields, likeness))
  const open: Overlap[] = []
  const worth = ({ start, saving, price }: Overlap, line: number): number =>
    best[start] + saving * (line + 1 - start) - price - LEAST_SAVING * (ink[line + 1] - ink[start])

  for (let line = 1; line < count; line++) {
    for (const overlap of open) overlap.include(line)
    if (likeness.aligned[line] > 0) {
      const fresh = spare.pop() as Overlap
      fresh.reset(line - 1, mostHolesAt(lines, likeness, line - 1))
      open.push(fresh)
    }
    best[line + 1] = best[line]
    let kept = 0
    for (const overlap of open) {
      const value = worth(overlap, line)
      const isLongEnough = line + 1 - overlap.start >= LEAST_ROWS
      if (overlap.cut >= 0 && isLongEnough && value > best[line + 1]) {
        best[line + 1] = value
        lastStart[line + 1] = overlap.start
      }
      while (isLongEnough && kept > 0 && value > worth(open[kept - 1], line) && overlap.saving >= open[kept - 1].saving)
        spare.push(open[--kept])
      const isBehind = kept > 0 && overlap.saving <= open[kept - 1].saving && value <= worth(open[kept - 1], line)
      if (overlap.cut < 0 || isBehind || kept === MOST_OPEN) spare.push(overlap)
      else open[kept++] = overlap
    }
    open.length = kept
  }

  const spans: Span[] = []
  for (let end = count; end > 0; end = lastStart[end] < 0 ? end - 1 : lastStart[end]) {
    if (lastStart[end] >= 0) spans.push({ start: lastStart[end], end })
  }
  const whole = spare.pop() ?? open[0]
  return listingsAmong(spans.reverse(), lines, fields).flatMap(({ start, end, pieces }) => {
    if (pieces.length === 1) return pieces
    const inPieces = best[end] - best[start]
    whole.reset(start, mostHolesAt(lines, likeness, start))
    for (let line = start + 2; line < end; line++) whole.include(line)
    const asOne = whole.cut < 0 ? 0 : worth(whole, end - 1) - best[start]
    const rows = pieces.reduce((sum, piece) => sum + piece.end - piece.start, 0)
    const arePiecesGood =
      rows >= pieces.length * LEAST_ROWS_OF_A_PIECE && inPieces >= 2 * LEAST_SAVING * (ink[end] - ink[start])
    if (arePiecesGood && inPieces > 2 * asOne) return pieces
    return asOne > 0 ? { start, end } : []
  })
}

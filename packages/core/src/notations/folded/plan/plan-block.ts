import type { Hole, LineTemplate } from '../folded-syntax.js'
import type { Span } from './choose-blocks.js'
import { Holds, type Likeness } from './likeness.js'
import type { LineRun } from './line-run.js'
import { mostHolesAt, Overlap, Pad } from './overlap.js'
import type { Fields } from './scan-fields.js'
/** Where a cell stands in each line: in which field, less what the template has of it. */
export interface CellPlace {
  field: number
  prefix: number
  suffix: number
  /** Whether it runs to the end of the line. */
  isRest: boolean
  /** Whether it starts one space after the field before, with whatever else the gap holds. */
  takesGap: boolean
}

export interface Block extends Span, LineTemplate {
  cells: CellPlace[]
}

/** Works out the exact templates for lines that were chosen to be blocks. */
export class BlockPlanner {
  private readonly overlap: Overlap
  private span: Span = { start: 0, end: 0 }

  constructor(
    private readonly lines: LineRun,
    private readonly fields: Fields,
    private readonly likeness: Likeness,
  ) {
    this.overlap = new Overlap(fields, likeness)
  }

  plan(span: Span): Block | undefined {
    const { overlap } = this
    this.span = span
    overlap.reset(span.start, mostHolesAt(this.lines, this.likeness, span.start))
    for (let line = span.start + 2; line < span.end; line++) overlap.narrow(line)
    for (overlap.layOut(); overlap.cut >= 0; overlap.layOut()) {
      const built = this.build(overlap)
      if (typeof built !== 'number') return built
      overlap.holds[built] &= ~Holds.PaddedBoth
    }
    return undefined
  }

  /** Returns the field instead, if it and the one before it cannot share their padding after all. */
  private build({ cut, isWhole, holds, pads }: Overlap): Block | number {
    const { text, first, starts, ends } = this.fields
    const block: Block = { start: this.span.start, end: this.span.end, texts: [''], holes: [], cells: [] }
    const { texts, holes, cells } = block
    const write = (piece: string): void => {
      texts[texts.length - 1] += piece
    }
    for (let field = 0; field <= cut; field++) {
      const at = first[this.span.start] + field
      const gapStart = field === 0 ? this.lines.starts[this.span.start] : ends[at - 1]
      const has = holds[field]
      const isRest = field === cut && !isWhole
      const padsHere = field < cut && pads[field] === Pad.Before
      // The layout may have gone on past the cut, and padded the field before it for a gap that the last cell takes.
      const padsPrevious = field > 0 && pads[field - 1] === Pad.After && (padsHere || (has & Holds.PaddedBefore) !== 0)
      const takesGap = !(has & Holds.SameGap) && !padsHere && !padsPrevious
      let width = 0
      if (has & Holds.SameGap) write(text.slice(gapStart, starts[at]))
      else if (takesGap) write(' ')
      else {
        const spaces = this.alwaysHasGap(field) ? 1 : 0
        let room = (padsHere ? ends[at] : starts[at]) - (padsPrevious ? starts[at - 1] : gapStart) - spaces
        if (padsPrevious) {
          const own = padsHere ? this.longest(field - 1) : room
          if (padsHere && own + this.longest(field) > room) return field
          // Its closing signs cannot stand in the template after all, since the padding follows them.
          const cell = cells[cells.length - 1]
          cell.suffix = 0
          texts[texts.length - 1] = ''
          holes[holes.length - 1] = padded('<', own - cell.prefix)
          room -= own
        }
        write(' '.repeat(spaces))
        width = room
      }

      if (has & Holds.SameText && !isRest) write(text.slice(starts[at], ends[at]))
      else {
        const isOpen = isRest && !(has & Holds.ClosedPrefix)
        const mayHavePrefix = !padsHere && !takesGap && !isOpen && !(has & Holds.SameText)
        const cell = this.placeCell(field, mayHavePrefix, isRest, takesGap)
        write(text.slice(starts[at], starts[at] + cell.prefix))
        holes.push(padsHere ? padded('>', width - cell.suffix) : { width: 0 })
        cells.push(cell)
        texts.push(text.slice(ends[at] - cell.suffix, ends[at]))
      }
    }
    return block
  }

  private placeCell(field: number, mayHavePrefix: boolean, isRest: boolean, takesGap: boolean): CellPlace {
    const { first, starts, ends } = this.fields
    const { prefixes, suffixes } = this.likeness
    const top = first[this.span.start] + field
    let shortest = ends[top] - starts[top]
    let prefix = mayHavePrefix ? shortest : 0
    let signs = isRest ? 0 : shortest
    for (let line = this.span.start + 1; line < this.span.end; line++) {
      const at = first[line] + field
      prefix = Math.min(prefix, prefixes[at])
      signs = Math.min(signs, suffixes[at])
      shortest = Math.min(shortest, ends[at] - starts[at])
    }
    return { field, prefix, suffix: prefix + signs <= shortest ? signs : 0, isRest, takesGap }
  }

  private longest(field: number): number {
    const { first, starts, ends } = this.fields
    let longest = 0
    for (let line = this.span.start; line < this.span.end; line++) {
      longest = Math.max(longest, ends[first[line] + field] - starts[first[line] + field])
    }
    return longest
  }

  private alwaysHasGap(field: number): boolean {
    const { first, starts, ends } = this.fields
    for (let line = this.span.start; line < this.span.end; line++) {
      const at = first[line] + field
      if (starts[at] === (field === 0 ? this.lines.starts[line] : ends[at - 1])) return false
    }
    return true
  }
}

function padded(align: '<' | '>', width: number): Hole {
  return width > 0 ? { align, width } : { width: 0 }
}

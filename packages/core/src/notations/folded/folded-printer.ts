import { LineJoiner } from '../../syntax/line-joiner.js'
import { END_MARKER } from '../../syntax/markers.js'
import { defaultExpansionLimit } from '../../value/expansion.js'
import {
  escapeTilde,
  expansionOfLine,
  FOLDED_MARKER,
  type LINE_ENDS,
  NO_LAST_LINE_END,
  printCell,
  printTemplate,
  spellOut,
} from './folded-syntax.js'
import type { LineRun } from './plan/line-run.js'
import type { Block, CellPlace } from './plan/plan-block.js'
import type { Fields } from './plan/scan-fields.js'

/** Writes lines and planned blocks. All that it decides is to stay within the expansion limit. */
export class FoldedPrinter {
  private readonly output = new LineJoiner('\n')
  private written = 0
  private added = 0
  private endsInCrLf = 0

  constructor(
    private readonly lines: LineRun,
    private readonly fields: Fields,
  ) {
    this.write(FOLDED_MARKER)
  }

  printLines(start: number, end: number): void {
    const { lines } = this
    for (let line = start; line < end; line++) {
      this.switchLineEnd(line)
      this.write(lines.isInvisible[line] ? spellOut(lines.at(line)) : escapeTilde(lines.at(line)))
    }
  }

  printBlock(block: Block): void {
    const { start, end, cells } = block
    const added = expansionOfLine(block) * (end - start)
    if (this.added + added > defaultExpansionLimit(this.written)) {
      this.printLines(start, end)
      return
    }
    this.added += added
    this.switchLineEnd(start)
    const template = printTemplate(block)
    this.write(`~[${end - start}]${template && ' '}${template}`)
    for (let line = start; line < end && cells.length > 0; line++) this.write(escapeTilde(this.printRow(cells, line)))
  }

  finish(): string {
    const { text } = this.lines
    if (text !== '' && !text.endsWith('\n')) this.write(NO_LAST_LINE_END)
    this.write(END_MARKER)
    return this.output.join()
  }

  private printRow(cells: CellPlace[], line: number): string {
    const { text, first, starts, ends } = this.fields
    let row = ''
    for (let index = 0; index < cells.length; index++) {
      const { field, prefix, suffix, isRest, takesGap } = cells[index]
      const at = first[line] + field
      const from = takesGap ? (field === 0 ? this.lines.starts[line] : ends[at - 1]) + 1 : starts[at] + prefix
      const cell = text.slice(from, isRest ? this.lines.ends[line] : ends[at] - suffix)
      const printed = index < cells.length - 1 ? printCell(cell) : cell
      row = index === 0 || printed === '' ? row + printed : `${row} ${printed}`
    }
    return row
  }

  private switchLineEnd(line: number): void {
    if (this.lines.endsInCrLf[line] === this.endsInCrLf) return
    this.endsInCrLf = this.lines.endsInCrLf[line]
    this.write((this.endsInCrLf ? '~crlf' : '~lf') satisfies keyof typeof LINE_ENDS)
  }

  private write(line: string): void {
    this.output.add(line)
    this.written += line.length + 1
  }
}

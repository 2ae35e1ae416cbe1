import { Char } from '../syntax/char.js'
import type { Line } from '../syntax/line.js'
import { END_MARKER } from '../syntax/markers.js'
import { trailingContent } from './layout-errors.js'
import type { BodyReader } from './line-syntax.js'
import { type NotationTable, precedesBody, type Reading } from './notation.js'

/** Reads a document that opens with a marker and closes with `~end`. A marker with nothing after it is TOON. */
export class MarkerReader implements BodyReader {
  private marker: Line | undefined = undefined
  private body: BodyReader | undefined = undefined
  private readonly skipped: Line[] = []
  private ended = false

  constructor(
    private readonly reading: Reading,
    private readonly notations: NotationTable,
  ) {}

  readLine(): void {
    const { line } = this.reading
    if (this.marker === undefined) this.marker = line.hold()
    else if (this.ended) {
      if (!line.isBlankOrComment()) throw trailingContent(line, line.start)
    } else {
      this.body ??= this.chooseBody(this.marker)
      if (this.body === undefined) this.skipped.push(line.hold())
      if (line.codeAt(line.start) === Char.Tilde && line.content() === END_MARKER) this.end()
      else this.body?.readLine()
    }
  }

  finish(): void {
    const { line, settings } = this.reading
    if (this.body === undefined) {
      this.body = this.notations.openUnmarked({ ...this.reading, line: this.marker as Line })
      this.body.readLine()
    } else if (!this.ended && settings.strict) {
      throw line.error('MISSING_END', line.end, {
        problem: 'The document stops before ~end, so it may have been cut',
        expected: 'a last line "~end"',
        hint: 'Get the whole text; head, tail and grep belong before the converter. Strict off (--no-strict) reads what is there.',
      })
    }
    if (!this.ended) this.end()
  }

  private end(): void {
    this.ended = true
    this.body?.finish()
  }

  private chooseBody(marker: Line): BodyReader | undefined {
    const known = Object.values(this.notations.marked)
    const notation = known.find(({ opening }) => opening.test(marker.content()))
    if (notation) return notation.openBody(this.reading, marker, this.skipped)
    if (precedesBody(this.reading)) return undefined
    throw marker.error('BAD_MARKER', marker.start, {
      problem: `Unknown marker ${marker.quoteFrom(marker.start)}: the document may be of a later version`,
      expected: known.map((each) => each.marker).join(' or '),
      hint: 'If a later release of toonsmith wrote it, upgrade.',
    })
  }
}

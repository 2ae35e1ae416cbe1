import { DenseSyntax } from '../dense/read/dense-syntax.js'
import { LinesReader } from '../lines/lines-reader.js'
import { Char } from '../syntax/char.js'
import type { Line } from '../syntax/line.js'
import { DENSE_MARKER, END_MARKER, LINES_MARKER } from '../syntax/markers.js'
import { ToonSyntax } from '../toon/toon-syntax.js'
import type { DecodeSettings } from './decode-options.js'
import { trailingContent } from './layout-errors.js'
import type { BodyReader } from './line-syntax.js'
import { ScopeStack } from './scope-stack.js'
import type { Sink } from './sink.js'

/** Whether a first line would be a marker, ours or a later release's, if another line followed it. */
export function looksLikeMarker(content: string): boolean {
  return /^~[a-z][\w.-]*$/.test(content) || LINES_MARKER.test(content)
}

/** Reads a document that opens with a marker and closes with `~end`. A marker with nothing after it is TOON. */
export class MarkerReader implements BodyReader {
  private marker: Line | undefined = undefined
  private body: BodyReader | undefined = undefined
  private ended = false

  constructor(
    private readonly line: Line,
    private readonly sink: Sink,
    private readonly settings: DecodeSettings,
  ) {}

  readLine(): void {
    const { line } = this
    if (this.marker === undefined) this.marker = line.hold()
    else if (this.ended) {
      if (!line.isBlankOrComment()) throw trailingContent(line, line.start)
    } else {
      this.body ??= this.chooseBody(this.marker)
      if (line.codeAt(line.start) === Char.Tilde && line.content() === END_MARKER) this.end()
      else this.body?.readLine()
    }
  }

  finish(): void {
    const { line, sink, settings } = this
    if (this.body === undefined) {
      this.body = new ScopeStack(this.marker as Line, new ToonSyntax(settings.strict), sink, settings)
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
    const { line, sink, settings } = this
    const name = marker.content()
    // A lines row may start with "#".
    if (LINES_MARKER.test(name))
      return line.start === line.end ? undefined : new LinesReader(marker, line, sink, settings)
    if (line.isBlankOrComment() || (!settings.strict && /^[ \t]*$/.test(line.content()))) return undefined
    if (name === DENSE_MARKER) return new ScopeStack(line, new DenseSyntax(line, settings), sink, settings)
    throw marker.error('BAD_MARKER', marker.start, {
      problem: `Unknown marker ${marker.quoteFrom(marker.start)}`,
      expected: '~dense, or ~lines[N] and a template',
      hint: 'If a later release of toonsmith wrote this document, upgrade.',
    })
  }
}

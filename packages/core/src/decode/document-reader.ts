import { badOption } from '../errors/bad-option.js'
import { Char } from '../syntax/char.js'
import { Line } from '../syntax/line.js'
import type { DecodeSettings } from './decode-options.js'
import type { BodyReader } from './line-syntax.js'
import { MarkerReader } from './marker-reader.js'
import { looksLikeMarker, type NotationTable } from './notation.js'
import type { Sink } from './sink.js'

/** The one decoder behind every `decode…` function. It takes a line at a time. */
export class DocumentReader {
  private readonly line: Line
  private body: BodyReader | undefined = undefined

  constructor(
    private readonly notations: NotationTable,
    private readonly sink: Sink,
    private readonly settings: DecodeSettings,
    firstLineNumber = 1,
  ) {
    this.line = new Line(settings.numbers)
    this.line.number = firstLineNumber - 1
  }

  readText(text: string): void {
    let start = 0
    for (let end = text.indexOf('\n'); end >= 0; end = text.indexOf('\n', start)) {
      this.read(text, start, end)
      start = end + 1
    }
    if (start < text.length) this.read(text, start, text.length)
    this.finish()
  }

  readLine(text: string): void {
    if (typeof text !== 'string') throw badOption('line', text, 'a string', "decodeFromLines(text.split('\\n'))")
    this.read(text, 0, text.length)
  }

  finish(): void {
    if (this.body) this.body.finish()
    else this.sink.add(undefined, {})
  }

  private read(text: string, start: number, end: number): void {
    this.line.moveTo(text, start, end)
    this.body ??= this.chooseBody()
    this.body?.readLine()
  }

  /** The first line with content decides the notation. */
  private chooseBody(): BodyReader | undefined {
    const { line, sink, settings, notations } = this
    if (line.isBlankOrComment()) return undefined
    return line.codeAt(line.start) === Char.Tilde && looksLikeMarker(line.content(), notations)
      ? new MarkerReader({ line, sink, settings }, notations)
      : notations.openUnmarked({ line, sink, settings })
  }
}

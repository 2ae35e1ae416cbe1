import { badOption } from '../errors/bad-option.js'
import { Line } from '../syntax/line.js'
import { ToonSyntax } from '../toon/toon-syntax.js'
import type { DecodeSettings } from './decode-options.js'
import type { BodyReader } from './line-syntax.js'
import { ScopeStack } from './scope-stack.js'
import type { Sink } from './sink.js'

/** The one decoder behind every `decode…` function. It takes a line at a time. */
export class DocumentReader {
  private readonly line: Line
  private readonly body: BodyReader

  constructor(sink: Sink, settings: DecodeSettings) {
    this.line = new Line(settings.numbers)
    this.body = new ScopeStack(this.line, new ToonSyntax(settings.strict), sink, settings)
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
    this.body.finish()
  }

  private read(text: string, start: number, end: number): void {
    this.line.moveTo(text, start, end)
    this.body.readLine()
  }
}

import type { ErrorCode } from '../errors/error-code.js'
import { quoteInput } from '../errors/quote-input.js'
import { type Explanation, ToonDecodeError } from '../errors/toonsmith-error.js'
import type { NumberPolicy } from '../value/number-policy.js'
import { Char } from './char.js'

/**
 * The line being read, as a window on a larger text so that no line is ever copied. A decoder moves one instance
 * along the document. All offsets are into `text`.
 */
export class Line {
  text = ''
  start = 0
  /** The end of the content: before the line break, a carriage return and trailing spaces. */
  end = 0
  /** The end with any trailing spaces, for folded text, in which they count. */
  rawEnd = 0
  number = 0
  /** Characters in the document up to the end of this line. */
  charactersRead = 0
  /** Where the last reader stopped. A second result without allocating a pair. */
  next = 0

  constructor(readonly numbers: NumberPolicy) {}

  moveTo(text: string, start: number, end: number): void {
    this.charactersRead += end - start + 1
    if (this.number++ === 0 && start < end && text.charCodeAt(start) === Char.ByteOrderMark) start++
    if (end > start && text.charCodeAt(end - 1) === Char.CarriageReturn) end--
    this.text = text
    this.start = start
    this.rawEnd = end
    this.end = this.trimEnd(start, end)
  }

  /** The character code at `offset`, or -1 past the end of the line. */
  codeAt(offset: number): number {
    return offset < this.end ? this.text.charCodeAt(offset) : -1
  }

  skipSpaces(offset: number): number {
    const { text, end } = this
    while (offset < end && text.charCodeAt(offset) === Char.Space) offset++
    return offset
  }

  trimEnd(from: number, to: number): number {
    while (to > from && this.text.charCodeAt(to - 1) === Char.Space) to--
    return to
  }

  isBlankOrComment(): boolean {
    return this.start === this.end || this.codeAt(this.skipSpaces(this.start)) === Char.Hash
  }

  content(): string {
    return this.text.slice(this.start, this.end)
  }

  /** The text from `offset` on, quoted for a message. */
  quoteFrom(offset: number, to = this.end): string {
    return offset < this.end ? quoteInput(this.text.slice(offset, to)) : 'end of line'
  }

  /** A copy that stays on this line, for an error that shows only later. */
  hold(): Line {
    const copy = new Line(this.numbers)
    copy.text = this.text
    copy.start = this.start
    copy.end = this.end
    copy.rawEnd = this.rawEnd
    copy.number = this.number
    return copy
  }

  error(code: ErrorCode, offset: number, { problem, expected, hint }: Explanation): ToonDecodeError {
    const column = Math.min(offset, this.end) - this.start + 1
    return new ToonDecodeError(problem, { code, expected, hint, line: this.number, column, source: this.content() })
  }
}

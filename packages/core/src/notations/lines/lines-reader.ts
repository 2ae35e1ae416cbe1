import type { DecodeSettings } from '../../decode/decode-options.js'
import { blankLine, countMismatch, surplus } from '../../decode/layout-errors.js'
import type { BodyReader } from '../../decode/line-syntax.js'
import type { Sink } from '../../decode/sink.js'
import { quoteInput } from '../../errors/quote-input.js'
import type { Line } from '../../syntax/line.js'
import { keepsOrder, withKey } from '../../value/key-order.js'
import { getOwn, type Value, type ValueObject } from '../../value/value.js'
import { literalAt, readHole, rowMismatch } from './read-hole.js'
import { parseTemplate, type Template } from './template.js'

/** `~lines[2] `, before the template. */
export const LINES_MARKER = /^~lines\[(0|[1-9]\d*)\] /

/** Reads the rows of a lines document. */
export class LinesReader implements BodyReader {
  private readonly template: Template
  private readonly declared: number
  private count = 0
  private blank: Line | undefined = undefined

  constructor(
    private readonly marker: Line,
    private readonly line: Line,
    private readonly sink: Sink,
    private readonly settings: DecodeSettings,
  ) {
    const [opening, count] = LINES_MARKER.exec(marker.content()) as RegExpExecArray
    this.declared = Number(count)
    this.template = parseTemplate(marker, marker.start + opening.length)
    sink.openList(undefined, this.declared)
  }

  readLine(): void {
    const { line } = this
    if (line.start === line.end) {
      this.blank ??= line.hold()
      return
    }
    if (this.settings.strict && this.blank) throw blankLine(this.blank)
    if (this.settings.strict && this.count === this.declared)
      throw surplus(line, line.start, this.marker, 'row', this.declared)
    this.count++
    this.sink.add(undefined, this.readRow())
  }

  finish(): void {
    if (this.settings.strict && this.count !== this.declared)
      throw countMismatch(this.marker, 'row', this.declared, this.count)
    this.sink.close()
  }

  private readRow(): ValueObject {
    const { line } = this
    const { lead, holes } = this.template
    if (lead && !literalAt(line, line.start, lead)) throw rowMismatch(line, line.start, holes[0], quoteInput(lead))
    let record: ValueObject = {}
    let at = line.start + lead.length
    for (const hole of holes) {
      const value = readHole(line, at, hole)
      if (!literalAt(line, line.next, hole.literal)) {
        throw rowMismatch(line, line.next, hole, hole.literal ? quoteInput(hole.literal) : 'the end of the line')
      }
      at = line.next + hole.literal.length
      if (value !== undefined) record = withPath(record, hole.path, value, keepsOrder(line.numbers))
    }
    if (at < line.end) throw rowMismatch(line, at, holes[holes.length - 1], 'the end of the line')
    return record
  }
}

function withPath(record: ValueObject, [key, ...rest]: string[], value: Value, inOrder: boolean): ValueObject {
  const inner = rest.length === 0 ? value : withPath((getOwn(record, key) ?? {}) as ValueObject, rest, value, inOrder)
  return withKey(record, key, inner, inOrder)
}

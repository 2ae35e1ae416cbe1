import { countMismatch, trailingContent } from '../../decode/layout-errors.js'
import type { BodyReader } from '../../decode/line-syntax.js'
import type { Reading } from '../../decode/notation.js'
import { plural, quoteInput, withCommas } from '../../errors/quote-input.js'
import type { Line } from '../../syntax/line.js'
import { LineJoiner } from '../../syntax/line-joiner.js'
import { END_MARKER } from '../../syntax/markers.js'
import { findClosingQuote, readWholeQuoted } from '../../syntax/read-quoted.js'
import { defaultExpansionLimit } from '../../value/expansion.js'
import { getOwn } from '../../value/value.js'
import { Declarations } from '../names/declarations.js'
import { EVERY_NAME, isDeclaration } from '../names/name-syntax.js'
import type { BlockHeader } from './block-grammar.js'
import { parseBlockHeader, parseDeclaration } from './block-grammar.js'
import { expansionOfLine, LINE_ENDS, NO_LAST_LINE_END, paddingOf } from './folded-syntax.js'

/** Reads the lines of a folded document into one string. */
export class FoldedReader implements BodyReader {
  private readonly text = new LineJoiner('')
  private lineEnd = '\n'
  /** The end of the last line, held back in case `~noeol` follows. */
  private owed = ''
  private isClosed = false
  private block: { template: BlockHeader; header: Line; added: number; rows: number } | undefined
  private added = 0
  private names: Declarations<string> | undefined
  private mayDeclare: boolean

  constructor(
    private readonly reading: Reading,
    firstLines: readonly Line[],
  ) {
    this.mayDeclare = firstLines.length === 0
    for (const { text, start, rawEnd } of firstLines) this.addLine(text.slice(start, rawEnd))
  }

  readLine(): void {
    const { line } = this.reading
    const content = line.text.slice(line.start, line.rawEnd)
    if (this.isClosed) throw trailingContent(line, line.start)
    if (this.mayDeclare && isDeclaration(content)) {
      this.declare()
      return
    }
    this.mayDeclare = false
    const isLiteral = content.startsWith('~"')
    const isOurs = content[0] === '~' && content[1] !== '~' && !isLiteral
    if (isOurs) this.readDirective(content)
    else if (this.block === undefined) this.addLine(this.withMeanings(this.unescape(content), isLiteral))
    else {
      const { template, added } = this.block
      this.spend(added)
      this.addLine(this.fill(template, this.unescape(content), isLiteral))
      if (++this.block.rows === template.count) this.block = undefined
    }
  }

  finish(): void {
    this.closeBlock()
    this.reading.sink.add(undefined, this.text.join() + this.owed)
  }

  private addLine(content: string): void {
    this.text.add(this.owed + content)
    this.owed = this.lineEnd
  }

  private declare(): void {
    const { line } = this.reading
    this.names ??= new Declarations(line)
    this.names.declare((tokens, from) => this.withMeanings(parseDeclaration(line, tokens, from)))
  }

  /** A piece of the current line, with its names written out. */
  private withMeanings(piece: string, isLiteral = false): string {
    const { names } = this
    if (names === undefined || isLiteral) return piece
    const { line } = this.reading
    return piece.replace(EVERY_NAME, (name) => {
      const meaning = names.lookUp(name, () => line.start + line.content().search(new RegExp(`${name}\\b`)))
      this.spend(meaning.length)
      return meaning
    })
  }

  private unescape(content: string): string {
    const { line } = this.reading
    if (content[0] !== '~') return content
    return content[1] === '~' ? content.slice(1) : readWholeQuoted(line, line.start + 1, line.end, 'json')
  }

  private readDirective(content: string): void {
    const { line } = this.reading
    this.closeBlock()
    const lineEnd = getOwn<string>(LINE_ENDS, line.content())
    if (content[1] === '[') this.openBlock(parseBlockHeader(line, content))
    else if (lineEnd !== undefined) this.lineEnd = lineEnd
    else if (line.content() === NO_LAST_LINE_END) [this.owed, this.isClosed] = ['', true]
    else if (isDeclaration(content)) {
      throw line.error('BAD_NAME', line.start, {
        problem: 'A name is declared after the text has begun',
        expected: 'every ~let line directly after the marker',
        hint: 'Double the tilde of a line that starts with one: ~~let',
      })
    } else {
      throw line.error('SYNTAX', line.start, {
        problem: `Unknown instruction ${line.quoteFrom(line.start)}`,
        expected: `~[N] and a template, ${Object.keys(LINE_ENDS).join(', ')}, ${NO_LAST_LINE_END} or ${END_MARKER}`,
        hint: 'Double the tilde of a line that starts with one: ~~/notes',
      })
    }
  }

  private openBlock(header: BlockHeader): void {
    const template = { ...header, texts: header.texts.map((text) => this.withMeanings(text)) }
    const { texts, holes, count } = template
    const added = expansionOfLine(template)
    if (holes.length > 0) this.block = { template, header: this.reading.line.hold(), added, rows: 0 }
    else {
      this.spend(added * count)
      this.addLine((texts[0] + this.lineEnd).repeat(count - 1) + texts[0])
    }
  }

  private closeBlock(): void {
    const { block } = this
    if (block && this.reading.settings.strict)
      throw countMismatch(block.header, 'row', block.template.count, block.rows)
    this.block = undefined
  }

  private fill({ texts, holes }: BlockHeader, row: string, isLiteral: boolean): string {
    let filled = texts[0]
    let at = 0
    for (const [index, hole] of holes.entries()) {
      const end = index === holes.length - 1 ? row.length : this.endOfCell(row, at, holes.length)
      const written =
        row[at] === '"' && index < holes.length - 1 ? this.unquote(row.slice(at, end)) : row.slice(at, end)
      const cell = this.withMeanings(written, isLiteral)
      const padding = ' '.repeat(paddingOf(hole, cell))
      filled += (hole.align === '>' ? padding + cell : cell + padding) + texts[index + 1]
      at = end + 1
    }
    return filled
  }

  private endOfCell(row: string, from: number, cells: number): number {
    const space = row.indexOf(' ', from)
    const end = row[from] === '"' ? findClosingQuote(row, from, row.length) + 1 : space < 0 ? row.length : space
    if (end > from && (end === row.length || row[end] === ' ')) return end
    const { line } = this.reading
    throw line.error('WIDTH_MISMATCH', line.start + from, {
      problem: `The row ${line.quoteFrom(line.start)} does not have a cell for each hole`,
      expected: `${plural(cells, 'cell')}, with one space between two`,
      hint: 'Quote any but the last if it is empty, holds a space or starts with a quote: "" "two words" the rest',
    })
  }

  private unquote(cell: string): string {
    try {
      return JSON.parse(cell)
    } catch {
      const { line } = this.reading
      const problem = `The cell ${quoteInput(cell)} is not a JSON string`
      throw line.error('BAD_STRING', line.start, {
        problem,
        expected: "JSON's escapes",
        hint: 'For example: "C:\\\\my temp"',
      })
    }
  }

  private spend(characters: number): void {
    const { line, settings } = this.reading
    const limit = settings.maxExpansion ?? defaultExpansionLimit(line.charactersRead)
    this.added += characters
    if (this.added <= limit) return
    throw line.error('EXPANSION_LIMIT', line.start, {
      problem: `${this.names ? 'Names and templates' : 'Templates'} expand this document beyond the limit of ${withCommas(limit)} characters`,
      expected: 'a document in proportion to the text it stands for',
      hint: 'If you trust it, raise maxExpansion (--max-expansion).',
    })
  }
}

import { badHeader, duplicateKey, notAField, widthMismatch } from '../../decode/layout-errors.js'
import type { LineSyntax, RowReader } from '../../decode/line-syntax.js'
import { plural } from '../../errors/quote-input.js'
import { type Header, LineGrammar, type Statement } from '../../grammar/line-grammar.js'
import { Char } from '../../syntax/char.js'
import type { Group } from '../../syntax/group.js'
import type { Line } from '../../syntax/line.js'
import type { Value } from '../../value/value.js'
import { findUnquoted, readCells } from './read-cells.js'
import { readKey, readScalar, scanStatement } from './scan-statement.js'

let grammar: LineGrammar | undefined

/** How standard TOON reads what stands within a line. */
export class ToonSyntax implements LineSyntax {
  readonly rootRowDepth = 1

  constructor(private readonly strict: boolean) {}

  parseStatement(line: Line, from: number, depth: number, fieldDepth: number): Statement {
    grammar ??= new LineGrammar()
    return grammar.parseStatement(line, scanStatement(line, from), depth, fieldDepth)
  }

  readPlainValue(line: Line, from: number): Value | undefined {
    return readScalar(line, from)
  }

  readEntryKey(line: Line, from: number): string {
    const colon = findUnquoted(line, from, Char.Colon, Char.Colon)
    if (colon === line.end) throw notAField(line, from)
    const key = readKey(line, from, colon)
    line.next = colon + 1
    return key
  }

  openTable(line: Line, header: Header, _depth: number, isListItem: boolean): RowReader {
    if (isListItem) {
      const problem = 'A table without a key stands as a list item'
      throw badHeader(line, line.skipSpaces(line.start), problem, 'a key before its bracket', '- users[2]{id,name}:')
    }
    const { delimiter, keyed } = header.bracket
    const group = header.group as Group
    const names = this.leafNames(line, group, [])
    const cells: Value[] = []
    return (from, slot, sink) => {
      if (!keyed) refuseField(line, from, delimiter)
      const width = from < line.end ? readCells(line, from, delimiter, cells) : 0
      if (width !== names.length) throw widthMismatch(line, from, plural(width, 'cell'), names)
      sink.addRow(slot, group, cells)
    }
  }

  private leafNames(line: Line, { fields }: Group, names: string[]): string[] {
    const seen = new Set<string>()
    for (const { key, group } of fields) {
      if (this.strict && seen.has(key)) throw duplicateKey(line, line.skipSpaces(line.start), key)
      seen.add(key)
      if (group) this.leafNames(line, group, names)
      else names.push(key)
    }
    return names
  }
}

/** A line whose colon comes before its first delimiter is a field, not a row (TOON §9.3). */
function refuseField(line: Line, from: number, delimiter: number): void {
  const at = findUnquoted(line, from, delimiter, Char.Colon)
  if (line.codeAt(at) !== Char.Colon) return
  throw line.error('SYNTAX', at, {
    problem: `${line.quoteFrom(from)} stands among the rows of a table but reads as "key: value"`,
    expected: 'a row, with no unquoted colon in its first cell',
    hint: 'Quote the cell ("12:30",ok), or indent a field one level less.',
  })
}

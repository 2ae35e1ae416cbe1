import type { IToken } from 'chevrotain'
import type { DecodeSettings } from '../../../decode/decode-options.js'
import { duplicateKey, notAField } from '../../../decode/layout-errors.js'
import type { LineSyntax, RowReader } from '../../../decode/line-syntax.js'
import { listNames, quoteInput } from '../../../errors/quote-input.js'
import type { Header, Statement } from '../../../grammar/line-grammar.js'
import { makeToken, Scalar } from '../../../grammar/tokens.js'
import { Char } from '../../../syntax/char.js'
import type { Group } from '../../../syntax/group.js'
import type { Line } from '../../../syntax/line.js'
import { depthOf } from '../../../value/depth-of.js'
import { expansionOf } from '../../../value/expansion.js'
import type { Value } from '../../../value/value.js'
import { ROW_KEY } from '../pattern.js'
import { GROUP_WEIGHT, Shape } from '../shape.js'
import { DenseGrammar } from './dense-grammar.js'
import type { DenseNames } from './dense-names.js'
import { PlainCellReader } from './plain-cell-reader.js'
import { RecordContext } from './record-builder.js'
import { scanCells } from './scan-cells.js'
import { findKeyEnd, readKey, readScalar, scanGroup, scanStatement, scanValue } from './scan-statement.js'

let sharedGrammar: DenseGrammar | undefined

/** How dense reads what stands within a line. */
export class DenseSyntax implements LineSyntax {
  readonly rootRowDepth = 0
  private readonly grammar: DenseGrammar
  private readonly context: RecordContext
  private readonly fastPath: PlainCellReader | undefined

  constructor(line: Line, { strict, maxExpansion, fastPaths }: DecodeSettings, names?: DenseNames) {
    sharedGrammar ??= new DenseGrammar()
    this.grammar = sharedGrammar
    this.context = new RecordContext(line, strict, maxExpansion, names)
    this.fastPath = fastPaths ? new PlainCellReader(this.context) : undefined
  }

  /** Reads a `~let` line. */
  readDeclaration(line: Line): void {
    const { grammar, context } = this
    const names = context.names as DenseNames
    names.declare((tokens, from, isGroup) => {
      if (!isGroup) scanValue(line, from, tokens, names)
      else {
        const end = line.codeAt(from) === Char.LeftBrace ? scanGroup(line, from, tokens, names) : from
        if (end < line.end) tokens.push(makeToken(Scalar, end))
      }
      const meaning = grammar.within(context, () => grammar.parseDeclaration(line, tokens))
      if (!isGroup)
        return {
          isGroup,
          meaning: meaning as Value,
          expansion: expansionOf('', meaning as Value),
          depth: depthOf(meaning as Value),
        }
      checkGroup(line, meaning as Group, true)
      return { isGroup, meaning: meaning as Group, expansion: (line.end - from) * GROUP_WEIGHT, depth: 0 }
    })
  }

  parseStatement(line: Line, from: number, depth: number, fieldDepth: number): Statement {
    const { grammar } = this
    const inline = line.codeAt(from) === Char.LeftBrace ? this.fastPath?.readValue(from, Shape.PLAIN, depth) : undefined
    if (inline !== undefined) return { key: undefined, header: undefined, value: inline }
    return grammar.within(this.context, () =>
      grammar.parseStatement(line, scanStatement(line, from, this.context.names), depth, fieldDepth),
    )
  }

  readPlainValue(line: Line, from: number, depth: number): Value | undefined {
    if (this.context.names?.standsAt(line, from)) return undefined
    const scalar = readScalar(line, from)
    return scalar === undefined ? this.fastPath?.readValue(from, Shape.PLAIN, depth) : scalar
  }

  readEntryKey(line: Line, from: number): string {
    this.context.names?.refuseKeyAt(line, from)
    const colon = findKeyEnd(line, from)
    if (line.codeAt(colon) !== Char.Colon) throw notAField(line, from)
    const key = readKey(line, from, colon)
    line.next = colon + 1
    return key
  }

  openTable(line: Line, header: Header, depth: number): RowReader {
    const { grammar } = this
    const group = header.group as Group
    checkGroup(line, group, header.bracket.keyed)
    const shape = Shape.of(group)
    const parseRow = (from: number): Value => {
      const tokens: IToken[] = []
      scanCells(line, from, tokens, this.context.names)
      return grammar.within(this.context, () => grammar.parseRow(line, tokens, depth + 1, shape))
    }
    return (from, slot, sink) => {
      this.context.rowKey = slot
      sink.add(slot, this.fastPath?.readRow(from, shape, depth + 1) ?? parseRow(from))
    }
  }
}

/** Refuses a header that names a key twice, or whose pattern names anything but a required cell. */
function checkGroup(line: Line, { fields, presets }: Group, isKeyed = false): void {
  const offset = line.skipSpaces(line.start)
  const seen = new Set<string>()
  for (const { key } of [...fields, ...presets]) {
    if (seen.has(key)) throw duplicateKey(line, offset, key)
    seen.add(key)
  }
  const required = new Set(fields.filter((field) => !field.optional).map((field) => field.key))
  if (isKeyed) required.add(ROW_KEY)
  else required.delete(ROW_KEY)
  for (const { key, pattern } of presets) {
    const unknown = pattern?.holes.find((hole) => !required.has(hole))
    if (unknown === undefined) continue
    throw line.error('BAD_PATTERN', offset, {
      problem: `The pattern for ${quoteInput(key)} names ${quoteInput(unknown)}, which is not a required cell of its group`,
      expected: `one of: ${listNames([...required])}`,
      hint: 'For example: [2]{id,url=`https://example.com/${id}`}:',
    })
  }
  for (const { group } of fields) if (group) checkGroup(line, group)
}

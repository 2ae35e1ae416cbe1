import type { Header, Statement } from '../grammar/line-grammar.js'
import { Char } from '../syntax/char.js'
import type { Line } from '../syntax/line.js'
import { MAX_DEPTH, TOO_DEEP } from '../value/depth-limit.js'
import type { DecodeSettings } from './decode-options.js'
import * as errors from './layout-errors.js'
import type { BodyReader, LineSyntax, RowReader } from './line-syntax.js'
import { readPlainKey } from './read-plain-key.js'
import type { Sink, Slot } from './sink.js'

enum Holds {
  Fields,
  Items,
  Rows,
  Entries,
}

/** An open object, list or table. */
class Scope {
  /** The depth at which its lines stand. Deeper than `floor` only after a forgiven depth jump. */
  depth: number
  count = 0
  declared = 0
  /** The line of its header; an object has none. */
  header: Line | undefined = undefined
  readRow: RowReader | undefined = undefined

  /** @param floor A line shallower than this closes the scope. */
  constructor(
    readonly holds: Holds,
    readonly floor: number,
  ) {
    this.depth = floor
  }

  get noun(): string {
    return this.holds === Holds.Items ? 'item' : 'row'
  }
}

/** The layout of TOON and dense: which scope each line belongs to, by its indentation. */
export class ScopeStack implements BodyReader {
  private readonly scopes: Scope[] = []
  private started = false
  /** A root scalar's line. If another line follows, this one was a field that lacks its colon. */
  private rootScalar: Line | undefined = undefined
  private blank: Line | undefined = undefined

  constructor(
    private readonly line: Line,
    private readonly syntax: LineSyntax,
    private readonly sink: Sink,
    private readonly settings: DecodeSettings,
  ) {}

  readLine(): void {
    const { line, scopes } = this
    const depth = this.readIndentation()
    if (depth < 0) return
    const from = line.next
    let scope = scopes.at(-1)
    while (scope !== undefined && depth < scope.floor) scope = this.close(scope)
    if (scope === undefined) {
      this.readRoot(from, depth)
      return
    }
    if (this.blank !== undefined) this.checkBlank(this.blank)
    if (depth !== scope.depth) this.jump(scope, depth)
    scope.count++
    if (scope.holds === Holds.Fields) this.readField(from, depth)
    else this.readElement(scope, from, depth)
  }

  finish(): void {
    if (!this.started) this.sink.add(undefined, {})
    for (let scope = this.scopes.at(-1); scope !== undefined; ) scope = this.close(scope)
  }

  /** Returns the line's depth and leaves `line.next` at its content; -1 for a blank line or a comment. */
  private readIndentation(): number {
    const { line } = this
    const { indentSize, strict } = this.settings
    let from = line.skipSpaces(line.start)
    let spaces = from - line.start
    let tabs = 0
    const first = line.codeAt(from)
    if (first === Char.Hash) return -1
    if (first === Char.Tab) {
      if (strict) throw errors.badIndent(line, 'A tab in the indentation', 'spaces only')
      for (; line.codeAt(from) === Char.Tab; from = line.skipSpaces(from + 1)) tabs++
      spaces = from - line.start - tabs
    }
    if (from === line.end) {
      if (strict) this.blank ??= line.hold()
      return -1
    }
    const levels = (spaces / indentSize) | 0
    if (strict && levels * indentSize !== spaces) {
      throw errors.badIndent(line, `The line is indented by ${spaces}`, `a multiple of ${indentSize} spaces`)
    }
    line.next = from
    return tabs + levels
  }

  private checkBlank(blank: Line): void {
    if (this.scopes.some((scope) => scope.holds !== Holds.Fields && scope.count > 0)) throw errors.blankLine(blank)
    this.blank = undefined
  }

  private jump(scope: Scope, depth: number): void {
    if (this.settings.strict || scope.count > 0) throw this.wrongDepth(depth, scope.depth)
    scope.depth = depth
  }

  private wrongDepth(depth: number, expected: number): Error {
    const problem = `${this.line.quoteFrom(this.line.next)} is indented to level ${depth}`
    return errors.badIndent(this.line, problem, `level ${expected} (${expected * this.settings.indentSize} spaces)`)
  }

  private readRoot(from: number, depth: number): void {
    const { line, rootScalar } = this
    if (rootScalar) throw errors.notAField(rootScalar, rootScalar.start)
    if (this.started) throw errors.trailingContent(line, from)
    if (depth > 0) throw this.wrongDepth(depth, 0)
    this.started = true
    this.blank = undefined
    const statement = this.parse(from, 1)
    const { key, header, value } = statement
    if (key !== undefined) this.openWithField(statement, from, 0)
    else if (header) this.openHeader(undefined, header, from, header.group ? this.syntax.rootRowDepth : 1)
    else {
      if (typeof value === 'string') this.rootScalar = line.hold()
      this.sink.add(undefined, value ?? null)
    }
  }

  /** @param opened 1 where a key on this line would begin a new object: at the root, and after a list marker. */
  private parse(from: number, opened: 0 | 1): Statement {
    const depth = this.scopes.length
    return this.syntax.parseStatement(this.line, from, depth, depth + opened)
  }

  private readField(from: number, depth: number): void {
    if (this.settings.fastPaths) {
      const key = readPlainKey(this.line, from)
      if (key !== undefined && this.addPlainField(key, from, depth)) return
    }
    this.addField(this.parse(from, 0), from, depth)
  }

  /** The rest of the fast path: `key:` or `key: value`. Returns false, having done nothing, for anything else. */
  private addPlainField(key: string, from: number, depth: number): boolean {
    const { line } = this
    const valueStart = line.skipSpaces(line.next)
    if (valueStart === line.end) {
      this.checkKey(key, from)
      this.openObject(key, from, depth + 1)
      return true
    }
    const value = this.syntax.readPlainValue(line, valueStart, this.scopes.length)
    if (value === undefined) return false
    this.checkKey(key, from)
    this.sink.add(key, value)
    return true
  }

  private addField({ key, header, value }: Statement, from: number, depth: number): void {
    if (key === undefined) throw errors.notAField(this.line, from)
    this.checkKey(key, from)
    if (header) this.openHeader(key, header, from, depth + 1)
    else if (value === undefined) this.openObject(key, from, depth + 1)
    else this.sink.add(key, value)
  }

  private checkKey(key: string, from: number): void {
    if (this.settings.strict && this.sink.has(key)) throw errors.duplicateKey(this.line, from, key)
  }

  private readElement(scope: Scope, from: number, depth: number): void {
    const { line } = this
    if (scope.count > scope.declared && this.settings.strict) {
      throw errors.surplus(line, from, scope.header as Line, scope.noun, scope.declared)
    }
    if (scope.readRow === undefined) this.readItem(from, depth)
    else if (scope.holds === Holds.Rows) scope.readRow(from, undefined, this.sink)
    else {
      const key = this.syntax.readEntryKey(line, from)
      this.checkKey(key, from)
      scope.readRow(line.skipSpaces(line.next), key, this.sink)
    }
  }

  // - id: 1        - [2]: a,b        - text        -
  // ^
  private readItem(marker: number, depth: number): void {
    const { line } = this
    const from = line.skipSpaces(marker + 1)
    if (line.codeAt(marker) !== Char.Hyphen || (from === marker + 1 && from < line.end)) {
      throw line.error('SYNTAX', marker, {
        problem: `${line.quoteFrom(marker)} is not a list item`,
        expected: 'a line that starts with "- "',
        hint: 'Write "- value", or indent a further field of the item above by one more level.',
      })
    }
    if (from === line.end) {
      this.checkDepth(marker)
      this.sink.add(undefined, {})
    } else if (this.settings.fastPaths && readPlainKey(line, from) !== undefined) {
      this.openObject(undefined, from, depth + 1).count = 1
      this.readField(from, depth + 1)
    } else {
      const statement = this.parse(from, 1)
      if (statement.key !== undefined) this.openWithField(statement, from, depth + 1)
      else if (statement.header) this.openHeader(undefined, statement.header, from, depth + 1)
      else this.sink.add(undefined, statement.value ?? null)
    }
  }

  /** Opens the object whose first field is on this line: the root, or a list item. */
  private openWithField(statement: Statement, from: number, depth: number): void {
    this.openObject(undefined, from, depth).count = 1
    this.addField(statement, from, depth)
  }

  private openObject(slot: Slot, from: number, floor: number): Scope {
    this.checkDepth(from)
    this.sink.openObject(slot)
    const scope = new Scope(Holds.Fields, floor)
    this.scopes.push(scope)
    return scope
  }

  private openHeader(slot: Slot, header: Header, from: number, floor: number): void {
    const { line } = this
    const { bracket, group, cells } = header
    if (group ? cells : bracket.keyed) throw errors.misshapenTable(line, from, group !== undefined)
    if (cells) {
      if (this.settings.strict && cells.length !== bracket.count) {
        throw errors.countMismatch(line, 'value', bracket.count, cells.length)
      }
      this.sink.addList(slot, bracket.count, cells)
      return
    }
    const scope = new Scope(group ? (bracket.keyed ? Holds.Entries : Holds.Rows) : Holds.Items, floor)
    scope.declared = bracket.count
    scope.header = line.hold()
    if (group) {
      const isItem = slot === undefined && this.scopes.length > 0
      scope.readRow = this.syntax.openTable(line, header, this.scopes.length + 1, isItem)
    }
    if (bracket.keyed) this.sink.openObject(slot)
    else this.sink.openList(slot, bracket.count)
    this.scopes.push(scope)
  }

  private checkDepth(offset: number): void {
    if (this.scopes.length >= MAX_DEPTH) throw this.line.error('TOO_DEEP', offset, TOO_DEEP)
  }

  /** Closes the innermost scope and returns the one around it. */
  private close(scope: Scope): Scope | undefined {
    if (scope.header !== undefined && scope.count !== scope.declared && this.settings.strict) {
      throw errors.countMismatch(scope.header, scope.noun, scope.declared, scope.count)
    }
    this.sink.close()
    this.scopes.pop()
    return this.scopes.at(-1)
  }
}

import { Char } from '../../../syntax/char.js'
import { findClosingQuote } from '../../../syntax/read-quoted.js'

/**
 * Splits lines into fields, the pieces that a template may take apart. A line is fields with gaps between them, and
 * then its rest: a sentence, source code, or nothing. The rest is never split, because agents quote it in edits.
 *
 *     Apr 28 04:04:01 web sshd[2467]: Connection closed by the peer
 *     --- -- -------- --- ----------- =============================
 */

export enum Kind {
  /** May be split after a `/` or a `:`. */
  Word,
  /** A path with spaces in it, up to the end of its line. It may be split like a word. */
  Path,
  /** In quotes or brackets. */
  Phrase,
  /** A table's cell, and what stands between two. */
  Cell,
  Bar,
  Rest,
}

/** With the rest. */
export const MOST_FIELDS = 28

enum Has {
  Lower = 1,
  Upper = 2,
  Digit = 4,
  /** What words of a sentence may hold: `-`, `'`, and the signs that end a clause. */
  Mark = 8,
  Colon = 16,
  Sign = 32,
  /** Calls for a closer look while scanning. */
  Opener = 64,
  Gap = 128,
}

const LAST_UNIT = 0xffff

/** For every UTF-16 unit. Arrows, ticks and box drawing are signs, and anything else beyond ASCII is taken for a letter. */
function classTable(): Uint8Array {
  const table = new Uint8Array(LAST_UNIT + 1)
    .fill(Has.Lower)
    .fill(Has.Sign, 0, Char.FirstNonAscii)
    .fill(Has.Sign, 0x2010, 0x2c00)
  table
    .fill(Has.Lower, Char.LowerA, Char.LowerZ + 1)
    .fill(Has.Upper, Char.UpperA, Char.UpperZ + 1)
    .fill(Has.Digit, Char.Zero, Char.Nine + 1)
  const signs = { ' \t': Has.Gap, '"\'`([': Has.Opener, ':': Has.Colon, '-,.;!?': Has.Mark }
  for (const [characters, has] of Object.entries(signs)) for (const each of characters) table[each.charCodeAt(0)] = has
  return table
}

const CLASSES = classTable()
const LETTERS = Has.Lower | Has.Upper

/** `12:`, `src/a.ts:12:` or `src/a.ts-12-`, after which a search or a compiler prints a line of a file. */
const LINE_NUMBER = /^(?:\d+[:-]|[^:\d][^:]*:\d+:(?:\d+:)?|.*?\.[A-Za-z]\w*-\d+-)(?!\d)/
/** Two folders or more, with no sign of code in them and no space at their ends, and then a file. */
const SPACED_PATH = /^(?:[A-Z]:|\.{1,2}|~)?[/\\]?(?:[\p{L}\d][\p{L}\d _&'-]{0,80}(?<! )[/\\]){2,}[^/\\:;="]+$/u
const EXTENSION = /\w\.[A-Za-z]\w{0,4}$/
const LONGEST_EXTENSION = 7
const LONGEST_NUMBERED = 300
const LONGEST_BRACKETED = 60
const OPERATOR = /^(?:[-+*/:!=|]?==?|=>|&&|\|\||\{)$/
/** After another word, one of these shows a sentence before three words in a row do. */
const SMALL_WORDS = new Set('a an the to of in on at by as for from with and or is are was be has not'.split(' '))
const WORDS_IN_A_SENTENCE = 3

/** The fields of a run of lines. They are offsets in typed arrays, since an object for each would be most of the cost. */
export class Fields {
  /** For each line, the index of its first field; and one more, past the last line's. */
  readonly first: Int32Array
  readonly starts: Int32Array
  readonly ends: Int32Array
  readonly kinds: Uint8Array
  /** For each line, the characters in the fields of all lines before it. */
  readonly ink: Int32Array
  private count = 0
  /** One search serves all the lines up to the next that has a bar. */
  private nextPipe = -1
  private nextBoxBar = -1
  /** For each kind of quote, the end of the last line in which one did not close. No later one there can. */
  private readonly unclosedUntil = new Int32Array(Char.FirstNonAscii)
  // About the word that was scanned last.
  private has = 0
  private isPhrase = false
  private isCall = false

  constructor(
    readonly text: string,
    mostLines: number,
  ) {
    this.first = new Int32Array(mostLines + 1)
    this.ink = new Int32Array(mostLines + 1)
    this.starts = new Int32Array(mostLines * MOST_FIELDS)
    this.ends = new Int32Array(mostLines * MOST_FIELDS)
    this.kinds = new Uint8Array(mostLines * MOST_FIELDS)
  }

  /** Lines are scanned in order, from 0. */
  scan(line: number, from: number, to: number): void {
    this.count = this.first[line]
    const rest = this.scanCells(from, to) ?? this.withPath(this.first[line], this.scanWords(from, to), to)
    this.add(rest, to, Kind.Rest)
    this.first[line + 1] = this.count
    let ink = this.ink[line]
    for (let field = this.first[line]; field < this.count; field++) ink += this.ends[field] - this.starts[field]
    this.ink[line + 1] = ink
  }

  private add(start: number, end: number, kind: Kind): void {
    this.starts[this.count] = start
    this.ends[this.count] = end
    this.kinds[this.count++] = kind
  }

  /** For a row with bars between its cells. Returns where the rest starts, or `undefined` for any other line. */
  private scanCells(from: number, to: number): number | undefined {
    if (this.nextPipe < from) this.nextPipe = this.find('|', from)
    if (this.nextBoxBar < from) this.nextBoxBar = this.find('│', from)
    if (Math.min(this.nextPipe, this.nextBoxBar) >= to) return undefined
    const line = this.text.slice(from, to)
    const bar = this.nextBoxBar < to ? '│' : '|'
    if (line.indexOf(bar) === line.lastIndexOf(bar) || /[;{}]|\|\|/.test(line)) return undefined
    const last = this.count + MOST_FIELDS - 3
    let at = from
    for (let found = line.indexOf(bar); found >= 0 && this.count <= last; found = line.indexOf(bar, found + 1)) {
      if (found > 0) this.addCell(at, from + found)
      at = from + found + 1
      this.add(at - 1, at, Kind.Bar)
    }
    if (at === to || this.count > last) return at
    this.addCell(at, to)
    return to
  }

  private find(character: string, from: number): number {
    const at = this.text.indexOf(character, from)
    return at < 0 ? this.text.length : at
  }

  private addCell(from: number, to: number): void {
    let [start, end] = [from, to]
    while (end > start && this.text.charCodeAt(end - 1) === Char.Space) end--
    while (start < end && this.text.charCodeAt(start) === Char.Space) start++
    // An empty cell stands where its text would start.
    if (start === end && end < to) [start, end] = [from + 1, from + 1]
    this.add(start, end, Kind.Cell)
  }

  /** Returns where the rest starts. */
  private scanWords(from: number, to: number): number {
    const { text } = this
    const first = this.count
    // The field at which a sentence would have begun, if the line turns out to hold one, and its words in a row.
    let clause = -1
    let words = 0
    for (let at = from; ; ) {
      const gap = at
      while (at < to && this.classAt(at) === Has.Gap) at++
      if (at === to)
        return words > 1 && this.classAt(this.starts[clause]) === Has.Lower ? this.restFrom(clause, first, from) : to
      if (this.count - first >= MOST_FIELDS - 2) return clause < 0 ? at : this.restFrom(clause, first, from)
      if (at - gap > 1 || text.charCodeAt(gap) === Char.Tab) {
        clause = -1
        words = 0
      }

      const start = at
      at = this.scanWord(start, to)
      const { has } = this
      const field = this.count
      const numbered = field === first ? this.endOfLineNumber(start, at) : -1
      this.add(start, numbered < 0 ? at : numbered, this.isPhrase ? Kind.Phrase : Kind.Word)
      if (numbered >= 0) return numbered
      if (field === first && this.startsCode(start, at, to)) return this.restFrom(first, first, from)
      if (this.endsGutter(start, at, field - first)) return Math.min(at + 1, to)

      const isWord = (has & LETTERS) !== 0 && (has & ~(LETTERS | Has.Mark | Has.Colon)) === 0 && !this.isPhrase
      if (this.isCall) return this.restFrom(clause < 0 ? field : clause, first, from)
      if (has === Has.Sign && field > first && OPERATOR.test(text.slice(start, at)))
        return this.restFrom(clause < 0 ? field - 1 : clause, first, from)
      if (
        (isWord || this.isPhrase) &&
        clause >= 0 &&
        (words + 1 === WORDS_IN_A_SENTENCE || this.isSmallWord(start, at))
      )
        return this.restFrom(clause, first, from)

      // A label, a time or a lone sign closes a clause. A name or a level in capitals opens none.
      const end = text.charCodeAt(at - 1)
      const isLoneSign = (has & (LETTERS | Has.Digit)) === 0 && !this.isPhrase
      const isTime = (has & Has.Colon) !== 0 && this.classAt(start) === Has.Digit
      if (end === Char.Colon || end === Char.RightBracket || isTime || isLoneSign) {
        clause = -1
        words = 0
      } else if (isWord && (clause >= 0 || this.opensClause(start, at))) {
        if (clause < 0) clause = field
        words++
      } else words = 0
    }
  }

  /** The words of a path may have been taken for a sentence. Returns where the rest starts once that is put right. */
  private withPath(first: number, rest: number, to: number): number {
    const { text, starts, count } = this
    if (rest === to || !EXTENSION.test(text.slice(Math.max(rest, to - LONGEST_EXTENSION), to))) return rest
    const field = count === first ? first : count - 1
    const start = count === first ? rest : starts[field]
    if (!(count === first || /[/\\]/.test(text.slice(start, rest))) || !SPACED_PATH.test(text.slice(start, to)))
      return rest
    this.count = field
    this.add(start, to, Kind.Path)
    return to
  }

  /** Takes back the fields from `field` on. A line that is all rest keeps its indentation. */
  private restFrom(field: number, first: number, lineStart: number): number {
    this.count = field
    return field === first ? lineStart : this.starts[field]
  }

  private classAt(at: number): number {
    return CLASSES[this.text.charCodeAt(at)]
  }

  /** Returns the end of the word at `start`. The hot loop of folding. */
  private scanWord(start: number, to: number): number {
    const { text } = this
    const classes = CLASSES
    let has = 0
    let at = start
    this.isPhrase = false
    this.isCall = false
    for (; at < to; at++) {
      const kind = classes[text.charCodeAt(at)]
      if (kind < Has.Opener) has |= kind
      else if (kind === Has.Gap) break
      else if (at === start && this.opensNumber(at, to)) {
        this.has = Has.Sign
        return at + 1
      } else {
        const close = this.closeOf(at, start, to)
        has |= close === at && this.text.charCodeAt(at) === Char.Apostrophe ? Has.Mark : Has.Opener
        at = close
      }
    }
    this.has = has
    return at
  }

  /** `[  7%]` and `[100%]` have the same fields, since the bracket stands apart in both. */
  private opensNumber(at: number, to: number): boolean {
    if (this.text.charCodeAt(at) !== Char.LeftBracket) return false
    let next = at + 1
    while (next < to && this.text.charCodeAt(next) === Char.Space) next++
    return next < to && this.classAt(next) === Has.Digit
  }

  /** Where the quote or the bracket at `at` closes, if it makes a phrase; otherwise `at`. */
  private closeOf(at: number, wordStart: number, to: number): number {
    const { text } = this
    const code = text.charCodeAt(at)
    const followsName = at > wordStart && (this.classAt(at - 1) & (LETTERS | Has.Digit)) !== 0
    if (code === Char.LeftParenthesis) {
      this.isCall ||= followsName && this.classAt(at + 1) !== Has.Digit
      return at
    }
    const isBracket = code === Char.LeftBracket
    if (!isBracket && (followsName || this.unclosedUntil[code] === to)) return at
    const closer = isBracket ? Char.RightBracket : code
    const limit = isBracket ? Math.min(to, at + LONGEST_BRACKETED) : to
    // Quoted text is much of a log, and the engine finds its end faster than a loop.
    const quote = code === Char.Quote ? findClosingQuote(text, at, to) : -1
    this.isPhrase ||= quote >= 0
    if (quote >= 0) return quote
    let holdsSpace = false
    for (let close = at + 1; close < limit && code !== Char.Quote; close++) {
      const each = text.charCodeAt(close)
      holdsSpace ||= each === Char.Space
      if (each === Char.Backslash) close++
      else if (each === closer || (code === Char.Backtick && each === Char.Apostrophe)) {
        this.isPhrase ||= holdsSpace || !isBracket
        return close
      }
    }
    this.unclosedUntil[code] = to
    return at
  }

  private endOfLineNumber(start: number, end: number): number {
    if ((this.has & Has.Digit) === 0 || (this.has & (Has.Colon | Has.Mark)) === 0) return -1
    const found = LINE_NUMBER.exec(this.text.slice(start, Math.min(end, start + LONGEST_NUMBERED)))
    return found === null ? -1 : start + found[0].length
  }

  /** A statement, or a key of JSON. A line that starts with a time or a label is a log's, whatever it ends in. */
  private startsCode(start: number, end: number, to: number): boolean {
    const { text } = this
    const last = text.charCodeAt(to - 1)
    if (text.charCodeAt(start) === Char.Quote && text.charCodeAt(end - 1) === Char.Colon) return true
    const isLabelled = (this.has & Has.Digit) !== 0 || text.charCodeAt(start) === Char.LeftBracket
    return (last === Char.Semicolon || last === Char.LeftBrace) && !isLabelled
  }

  /** `12)` and `12 |` stand before a line of a file. */
  private endsGutter(start: number, end: number, index: number): boolean {
    const { text, has } = this
    const last = text.charCodeAt(end - 1)
    if (last === Char.RightParenthesis) return has === (Has.Digit | Has.Sign) && /^\d+\)$/.test(text.slice(start, end))
    return (
      last === Char.Pipe && end === start + 1 && index === 1 && this.classAt(this.starts[this.count - 2]) === Has.Digit
    )
  }

  private isSmallWord(start: number, end: number): boolean {
    return end - start <= 4 && SMALL_WORDS.has(this.text.slice(start, end))
  }

  /** Not `INFO`, `app.db` or `-rw-r--r--`. */
  private opensClause(start: number, end: number): boolean {
    if ((this.has & Has.Lower) === 0) return end - start < 3 || end - start > 8
    return (this.has & Has.Mark) === 0 || !/^-|\.\w/.test(this.text.slice(start, end))
  }
}

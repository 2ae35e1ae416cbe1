import { asciiTable, Char, isDigit } from '../../../syntax/char.js'
import { estimateText } from './estimate-tokens.js'
import type { LineRun } from './line-run.js'
import { type Fields, Kind } from './scan-fields.js'

/** What holds of one field, and of the gap before it, in each of several lines. For more lines, these are ANDed. */
export enum Holds {
  SameText = 1,
  SameGap = 2,
  /** The field before is padded on its right, up to this one. */
  PaddedBefore = 4,
  /** This field is padded on its left. */
  PaddedHere = 8,
  /** The two share the padding between them. */
  PaddedBoth = 16,
  /** The gap starts with a space, whatever follows. */
  Spaced = 32,
  WideGap = 64,
  /** The field needs no quotes as a cell. */
  Bare = 128,
  /** The shared start opens no quote or bracket, so it can stand before a cell that runs to the end of the line. */
  ClosedPrefix = 256,
  /** There is no gap. */
  Touching = 512,
}

/** More than any field's tokens or affixes, so that a field that is the same never lowers a minimum. */
export const ALL = 255

/** What each line has in common with the line before it, field by field. Indices are those of `Fields`. */
export class Likeness {
  /** For each line, how many of its fields line up with those of the line before. */
  readonly aligned: Uint8Array
  readonly holds: Uint16Array
  /** The length of the start and of the end that the two fields share. */
  readonly prefixes: Int32Array
  readonly suffixes: Int32Array
  /** The tokens of that start; of the whole field if it is the same. */
  readonly tokens: Uint8Array

  constructor(
    private readonly fields: Fields,
    private readonly lines: LineRun,
  ) {
    const { length } = fields.starts
    this.aligned = new Uint8Array(fields.first.length)
    this.holds = new Uint16Array(length)
    this.prefixes = new Int32Array(length)
    this.suffixes = new Int32Array(length)
    this.tokens = new Uint8Array(length)
  }

  compare(line: number): void {
    const { first, starts, ends, kinds } = this.fields
    const { lines } = this
    let count = 0
    if (lines.joinsPrevious[line]) {
      const mayPad = lines.isNarrow[line] === 1 && lines.isNarrow[line - 1] === 1
      const offset = lines.starts[line] - lines.starts[line - 1]
      for (let a = first[line - 1], b = first[line]; ; a++, b++) {
        const gapA = count === 0 ? lines.starts[line - 1] : ends[a - 1]
        const gapB = count === 0 ? lines.starts[line] : ends[b - 1]
        // Bars that do not stand in one column are a pipeline's, not a table's.
        if (kinds[b] === Kind.Bar && starts[b] - starts[a] !== offset) break
        const gap = this.compareGaps(a, b, gapA, gapB, count > 0, mayPad)
        const isLast = kinds[a] === Kind.Rest || kinds[b] === Kind.Rest
        const wasSame = count < this.aligned[line - 1] && (this.holds[a] & Holds.SameText) !== 0
        this.holds[b] = gap | this.compareTexts(a, b, wasSame)
        count++
        if (isLast) break
      }
    }
    this.aligned[line] = count
  }

  private compareGaps(a: number, b: number, gapA: number, gapB: number, hasPrevious: boolean, mayPad: boolean): number {
    const { text, starts } = this.fields
    const width = starts[b] - gapB
    const widthA = starts[a] - gapA
    // Most gaps are one space, which needs none of the tests below but those for padding.
    const isSingle =
      width === 1 && widthA === 1 && text.charCodeAt(gapA) === Char.Space && text.charCodeAt(gapB) === Char.Space
    if (isSingle) return Holds.SameGap | Holds.Spaced | (mayPad ? this.paddings(a, b, gapA, gapB, hasPrevious) : 0)
    let holds = width > 1 && widthA > 1 ? Holds.WideGap : 0
    if (width === 0 && hasPrevious) holds |= Holds.Touching
    if (width > 0 && widthA > 0 && text.charCodeAt(gapA) === Char.Space && text.charCodeAt(gapB) === Char.Space)
      holds |= Holds.Spaced
    if (!isSpaces(text, gapA, starts[a]) || !isSpaces(text, gapB, starts[b])) {
      return width === widthA && sharedStart(text, gapA, gapB, width) === width ? holds | Holds.SameGap : holds
    }
    if (width === widthA) holds |= Holds.SameGap
    return mayPad ? holds | this.paddings(a, b, gapA, gapB, hasPrevious) : holds
  }

  private paddings(a: number, b: number, gapA: number, gapB: number, hasPrevious: boolean): number {
    const { starts, ends } = this.fields
    let holds = ends[b] - gapB === ends[a] - gapA ? Holds.PaddedHere : 0
    if (hasPrevious && starts[b] - starts[b - 1] === starts[a] - starts[a - 1]) holds |= Holds.PaddedBefore
    if (hasPrevious && ends[b] - starts[b - 1] === ends[a] - starts[a - 1]) holds |= Holds.PaddedBoth
    return holds
  }

  private compareTexts(a: number, b: number, wasSame: boolean): number {
    const { text, starts, ends, kinds } = this.fields
    const start = starts[b]
    const length = ends[b] - start
    const lengthA = ends[a] - starts[a]
    const isRest = kinds[a] === Kind.Rest || kinds[b] === Kind.Rest
    const bare = this.isBare(a) && this.isBare(b) ? Holds.Bare : 0
    const shared = isRest && length !== lengthA ? -1 : sharedStart(text, starts[a], start, Math.min(length, lengthA))
    if (shared === length && length === lengthA && (!isRest || kinds[a] === kinds[b])) {
      this.prefixes[b] = this.suffixes[b] = length
      this.tokens[b] = wasSame ? this.tokens[a] : Math.min(ALL, estimateText(text, start, start + length))
      return Holds.SameText | Holds.ClosedPrefix | bare
    }
    const isWhole = isRest || kinds[a] === Kind.Cell || kinds[b] === Kind.Cell
    // A cell keeps at least one character, so that no row is blank.
    const most = Math.min(shared, length - 1, lengthA - 1)
    const prefix = isWhole ? 0 : splitPoint(text, starts[a], start, most, kinds[b] === Kind.Path)
    this.prefixes[b] = prefix
    this.suffixes[b] = isWhole ? 0 : sharedSigns(text, ends[a], ends[b], Math.min(length, lengthA) - prefix - 1)
    this.tokens[b] = Math.min(ALL, estimateText(text, start, start + prefix))
    return prefix > 0 && OPENER.test(text.slice(start, start + prefix)) ? bare : bare | Holds.ClosedPrefix
  }

  private isBare(field: number): boolean {
    const { text, starts, ends, kinds } = this.fields
    return (
      kinds[field] === Kind.Word ||
      (kinds[field] !== Kind.Rest && !text.slice(starts[field], ends[field]).includes(' '))
    )
  }
}

function isSpaces(text: string, from: number, to: number): boolean {
  for (let at = from; at < to; at++) if (text.charCodeAt(at) !== Char.Space) return false
  return true
}

function sharedStart(text: string, a: number, b: number, most: number): number {
  let length = 0
  while (length < most && text.charCodeAt(a + length) === text.charCodeAt(b + length)) length++
  return length
}

/** Not `%`: without its unit, a number after a name reads as part of that name. */
const CLOSING_SIGNS = asciiTable(')]"\'`,:;')
const OPENER = /[[("'`]/
const NUMBERED = /^([:-])\d+\1/

/** How many closing signs both fields end in: `"]`, `):`. */
function sharedSigns(text: string, endA: number, endB: number, most: number): number {
  let length = 0
  for (; length < most; length++) {
    const code = text.charCodeAt(endB - length - 1)
    if (CLOSING_SIGNS[code] !== 1 || code !== text.charCodeAt(endA - length - 1)) break
  }
  return length
}

/**
 * The longest start of two fields, within the `shared` characters, after which both may be split: after a folder, a
 * qualifier, a key's `=` or an opening sign. Never inside a word, a quoted phrase, or what starts with a digit.
 */
function splitPoint(text: string, a: number, b: number, shared: number, isSpaced: boolean): number {
  let point = 0
  let run = 0
  let isPath = false
  for (let at = 0; at < shared; at++) {
    const code = text.charCodeAt(b + at)
    if (code === Char.Quote || code === Char.Apostrophe || code === Char.Backtick) return at === run ? at + 1 : point
    if (code === Char.Space && !isSpaced) return point
    if (code === Char.LeftParenthesis || code === Char.LeftBracket || (code === Char.Equals && !isPath))
      point = run = at + 1
    else if (
      (code === Char.Slash || code === Char.Colon || code === Char.Backslash) &&
      !isDigit(text.charCodeAt(b + run))
    ) {
      isPath ||= code !== Char.Colon
      if (at > 1 && mayFollow(text, a + at) && mayFollow(text, b + at)) point = at + 1
    }
  }
  const next = text.charCodeAt(b + shared)
  const mayBeNumbered =
    next === Char.Colon || next === Char.Hyphen || (isDigit(next) && text.charCodeAt(b + run) > Char.Nine)
  return mayBeNumbered ? Math.max(point, endOfSearchedPath(text, a, b, shared)) : point
}

/** A search sets a line's number between colons if it matches, and between hyphens if it is a neighbour. */
function endOfSearchedPath(text: string, a: number, b: number, shared: number): number {
  let end = shared
  while (end > 0 && isDigit(text.charCodeAt(b + end))) end--
  const isNumbered = (from: number): boolean => NUMBERED.test(text.slice(from + end, from + end + 12))
  return isNumbered(a) && isNumbered(b) && /\.[a-z]\w*$/i.test(text.slice(b + Math.max(0, end - 12), b + end)) ? end : 0
}

/** Whether a split may follow the separator at `at`: not within `://` or `::`, nor within a time. */
function mayFollow(text: string, at: number): boolean {
  const next = text.charCodeAt(at + 1)
  if (next === Char.Slash || next === Char.Colon) return false
  return !(text.charCodeAt(at) === Char.Colon && isDigit(next) && isDigit(text.charCodeAt(at - 1)))
}

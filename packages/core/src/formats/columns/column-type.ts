import { quoteInput } from '../../errors/quote-input.js'
import { ToonsmithError } from '../../errors/toonsmith-error.js'
import { Char, isDigit } from '../../syntax/char.js'
import { NUMBER } from '../../value/decimal.js'
import type { ReadOptions } from '../options.js'
import { type Amount, type DecimalMark, meaningOfName, readAmount } from './amounts.js'

/** Up to 15 digits with no needless zero, which a double always gives back. */
const SHORT_DECIMAL = /^-?(?:[1-9]\d*(?:\.\d*[1-9])?|0\.(?!0{6})\d*[1-9])$|^0$/

/** Printing a number takes several times as long as the test that spares most cells from it. */
export function printsBack(text: string): boolean {
  if (text.length > 25 || text.charCodeAt(0) > Char.Nine) return false
  return (text.length <= 15 && SHORT_DECIMAL.test(text)) || (NUMBER.test(text) && `${+text}` === text)
}

/** More digits than this are an id, which nobody expects to be a number. */
const LONGEST_QUANTITY = 15
const MAY_BE_VERSION = /^\d+(?:[.,](?:0|[1-9]\d*))?$/
const PLAIN_AMOUNT = /^-?(?:0|[1-9]\d{0,9})\.\d{1,2}$/
const BOOLEAN = /^(?:true|false|True|False|TRUE|FALSE)$/

/** How statistics programs, spreadsheets and databases write that a value is missing. */
export const MISSING = new Set(['NA', 'N/A', 'n/a', '#N/A', 'NaN', 'nan', 'NULL', 'null', '\\N'])

/** Stands for the cell `""` in a file that quotes only what it must, where that is no missing value. No file decodes to it. */
export const EMPTY_TEXT = '\udfff'

/** `'number'` prints back as it stands. A mark stands for amounts, whose decimals follow it. */
export type ColumnKind = 'text' | 'boolean' | 'number' | DecimalMark

export type GivenType = NonNullable<ReadOptions['types']>[string]

interface Cell {
  cell: string
  line: number
}

/** What is known of the decimal mark from the file as a whole. */
export interface Habit {
  mark: DecimalMark
  /** Whether a column leaves no doubt of it. Semicolons alone only suggest a comma. */
  isShown: boolean
}

/** What a column's cells come to if their decimals follow one of the two marks. */
class Reading {
  /** The first cell that is no amount, and the first that is one only in some dress. */
  misfit: Cell | undefined
  dressed: Cell | undefined
  /** The first cell with a mark that parts its thousands. */
  grouped: Cell | undefined
  /** Whether one cell has both marks, so that there is no doubt which is which. */
  hasBothMarks = false

  constructor(readonly mark: DecimalMark) {}

  see(cell: string, line: number): Amount | undefined {
    const amount = readAmount(cell, this.mark)
    if (amount === undefined) this.misfit ??= { cell, line }
    else if (amount.isDressed || amount.token.replace(/\D/g, '').length > LONGEST_QUANTITY)
      this.dressed ??= { cell, line }
    if (amount?.hasThousands) this.grouped ??= { cell, line }
    this.hasBothMarks ||= amount?.hasThousands === true && amount.token.includes('.')
    return amount
  }
}

/** What a column holds. `doubt` says why it stays text although it could be numbers. */
export interface Verdict {
  kind: ColumnKind
  doubt?: Cell & { reason: 'marks' | 'cell' }
}

/** Finds out what a column holds. Amounts are numbers; versions, codes and telephone numbers stay text. */
export class ColumnType {
  /** How its cells that are missing, true or false are spelled. */
  readonly words = new Set<string>()
  /** Whether a number would be written otherwise than its cell. */
  isRespelled = false
  private cells = 0
  private numbers = 0
  /** The first cell that would not print back as a number, and the first that is no boolean. */
  private stray: Cell | undefined
  private notBoolean: Cell | undefined
  private emptyText: Cell | undefined
  private readonly points = new Reading('.')
  private readonly commas = new Reading(',')
  private hasMark = false
  /** How many decimals its cells have, as bits. */
  private scales = 0
  private mayBeVersions = true
  private tellingZero: Cell | undefined
  private readonly meaning: ReturnType<typeof meaningOfName>

  constructor(
    readonly name: string,
    private readonly mayHaveDecimalCommas: boolean,
    readonly given?: GivenType,
  ) {
    this.meaning = meaningOfName(name)
  }

  get filled(): boolean {
    return this.cells > 0 || this.words.size > Number(this.words.has(''))
  }

  see(cell: string, line: number): void {
    if (cell === EMPTY_TEXT) this.emptyText ??= { cell: '', line }
    else if (cell === '' || (cell.length <= 4 && !isDigit(cell.charCodeAt(0)) && MISSING.has(cell)))
      this.words.add(cell)
    else this.seeFilled(cell, line)
  }

  private seeFilled(cell: string, line: number): void {
    this.cells++
    if (!this.notBoolean && !this.words.has(cell)) {
      if (BOOLEAN.test(cell)) this.words.add(cell)
      else this.notBoolean = { cell, line }
    }
    if (this.points.misfit && this.commas.misfit) {
      // Once most cells are known to be words, the count no longer matters.
      const mayCount = cell.length <= 2 * LONGEST_QUANTITY && cell.charCodeAt(0) <= Char.Nine
      if (mayCount && (NUMBER.test(cell) || (this.numbers * 4 > this.cells && readAmount(cell, '.')))) this.numbers++
      return
    }
    // Once one amount has a needless zero, the others need not be tested for one.
    const isPlain = !(this.stray && this.commas.misfit && PLAIN_AMOUNT.test(cell)) && printsBack(cell)
    if (!isPlain) this.stray ??= { cell, line }
    // Most cells of most columns of numbers are these two kinds, which need no closer look.
    const dot = cell.indexOf('.')
    if (isPlain && dot < 0) {
      this.numbers++
      this.scales |= 1
    } else if (this.commas.misfit && (isPlain || PLAIN_AMOUNT.test(cell))) this.seeDecimals(cell, dot, line)
    else {
      this.hasMark ||= /[.,]/.test(cell)
      this.isRespelled ||= !NUMBER.test(cell)
      const asCommas = this.commas.see(cell, line)
      const asPoints = isPlain || this.points.see(cell, line)
      if (asPoints || asCommas) this.seeDecimals(cell, dot < 0 || !asPoints ? cell.indexOf(',') : dot, line)
    }
  }

  private seeDecimals(cell: string, mark: number, line: number): void {
    this.numbers++
    const scale = mark < 0 ? 0 : cell.length - mark - 1
    this.scales |= 1 << Math.min(scale, 30)
    if (scale > 1 && cell.charCodeAt(cell.length - 1) === Char.Zero) this.tellingZero ??= { cell, line }
    this.mayBeVersions &&= MAY_BE_VERSION.test(cell)
  }

  /** The mark that only one reading of its cells has. */
  get shownMark(): DecimalMark | undefined {
    const { kind } = this.verdict({ mark: '.', isShown: false })
    return !this.hasMark || this.isAmbiguous() || kind === 'text' ? undefined : kind === ',' ? ',' : '.'
  }

  verdict(habit: Habit): Verdict {
    if (this.given) return { kind: this.givenKind(habit) }
    if (this.cells === 0) return { kind: 'text' }
    if (!this.notBoolean) return { kind: 'boolean' }
    const { points, commas } = this
    const inDoubt = (cell: Cell | undefined, reason: 'marks' | 'cell' = 'cell'): Verdict => ({
      kind: 'text',
      doubt: cell && { ...cell, reason },
    })
    if (this.meaning === 'code' && (this.hasMark || this.stray)) return { kind: 'text' }
    if (points.misfit && commas.misfit) return inDoubt(this.numbers * 2 >= this.cells ? points.misfit : undefined)
    const mark = this.markOf(habit)
    if (mark === undefined) return inDoubt(points.grouped ?? commas.grouped ?? this.stray, 'marks')
    const { dressed, grouped, hasBothMarks } = mark === '.' ? points : commas
    // A leading zero or a long run of digits is a code beyond doubt.
    if (dressed) return inDoubt(/^(?:0\d+|\d{16,})$/.test(dressed.cell) ? undefined : dressed)
    const odd = grouped ? (hasBothMarks ? undefined : grouped) : this.mayBeNoAmount(mark)
    if (odd && this.meaning !== 'amount') return inDoubt(odd)
    return { kind: this.stray ? mark : 'number', doubt: this.emptyText && { ...this.emptyText, reason: 'cell' } }
  }

  /**
   * The versions `3.9` and `3.10`, or the lists `443` and `22,80`. A program that prints amounts gives them all as many
   * decimals, or no needless zero. A plural for a name suggests a list too.
   */
  private mayBeNoAmount(mark: DecimalMark): Cell | undefined {
    if (mark === ',' && this.mayBeVersions && /[^s]s$/i.test(this.name)) return this.stray
    const scales = mark === ',' ? this.scales : this.scales & ~1
    return this.mayBeVersions && (scales & (scales - 1)) !== 0 ? this.tellingZero : undefined
  }

  /** `1,234` is a thousand and more in English, and a little over one in German. */
  private isAmbiguous(): boolean {
    return this.hasMark && !this.points.misfit && !this.commas.misfit
  }

  private markOf(habit: Habit): DecimalMark | undefined {
    const { points, commas, given } = this
    if (this.isAmbiguous()) {
      const { mark } = habit
      const isOpen = (mark === ',' ? commas : points).grouped || (mark === ',' && !habit.isShown)
      return isOpen && !given ? undefined : mark
    }
    if (!points.misfit) return '.'
    return !commas.misfit && (this.mayHaveDecimalCommas || this.meaning === 'amount' || given) ? ',' : undefined
  }

  private givenKind(habit: Habit): ColumnKind {
    const { given, points, commas } = this
    if (given === 'string') return 'text'
    const kind = given === 'number' ? this.markOf(habit) : this.notBoolean ? undefined : 'boolean'
    if (kind !== undefined) return kind
    const misfits = (given === 'number' ? [points.misfit, commas.misfit] : [this.notBoolean]) as Cell[]
    const { cell, line } = misfits.reduce((a, b) => (b.line > a.line ? b : a))
    throw new ToonsmithError({
      code: 'UNSUPPORTED_VALUE',
      line,
      problem: `The column ${quoteInput(this.name)} is to be a ${given}, but has ${quoteInput(cell)}`,
      expected:
        given === 'number' ? 'an amount like those above it, such as 9.50, or nothing' : 'true, false or nothing',
      hint: `Correct the cell, or read the column as text: --types ${quoteInput(`${this.name}=string`)}`,
    })
  }
}

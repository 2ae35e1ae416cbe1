import { quoteInput } from '../../errors/quote-input.js'
import { ToonsmithError } from '../../errors/toonsmith-error.js'
import { Char } from '../../syntax/char.js'
import { NUMBER } from '../../value/decimal.js'
import type { ReadOptions, Warning } from '../options.js'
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
const MAY_BE_VERSION = /^\d+(?:\.(?:0|[1-9]\d*))?$/
const PLAIN_AMOUNT = /^-?(?:0|[1-9]\d{0,9})\.\d{1,2}$/

/** `'number'` prints back as it stands. A mark stands for amounts, whose decimals follow it. */
export type ColumnKind = 'text' | 'boolean' | 'number' | DecimalMark

export type GivenType = NonNullable<ReadOptions['types']>[string]

interface Cell {
  cell: string
  line: number
}

/** What a column's cells come to if their decimals follow one of the two marks. */
class Reading {
  /** The first cell that is no amount, and the first that is one only in some dress. */
  misfit: Cell | undefined
  dressed: Cell | undefined
  hasThousands = false
  /** Whether one cell has both marks, so that there is no doubt which is which. */
  hasBothMarks = false

  constructor(readonly mark: DecimalMark) {}

  see(cell: string, line: number): Amount | undefined {
    const amount = readAmount(cell, this.mark)
    if (amount === undefined) this.misfit ??= { cell, line }
    else if (amount.isDressed || amount.token.replace(/\D/g, '').length > LONGEST_QUANTITY)
      this.dressed ??= { cell, line }
    this.hasThousands ||= amount?.hasThousands === true
    this.hasBothMarks ||= amount?.hasThousands === true && amount.token.includes('.')
    return amount
  }
}

/** Finds out what a column holds. Amounts are numbers; versions, codes and telephone numbers stay text. */
export class ColumnType {
  private cells = 0
  private numbers = 0
  /** The first cell that would not print back as a number, and the first that is no boolean. */
  private stray: Cell | undefined
  private notBoolean: Cell | undefined
  private readonly points = new Reading('.')
  private readonly commas = new Reading(',')
  private hasMark = false
  /** How many decimals its cells have, as bits. */
  private scales = 0
  private mayBeVersions = true
  private hasTellingZero = false
  private readonly meaning: ReturnType<typeof meaningOfName>

  constructor(
    readonly name: string,
    private readonly mayHaveDecimalCommas: boolean,
    private readonly given?: GivenType,
  ) {
    this.meaning = meaningOfName(name)
  }

  get filled(): boolean {
    return this.cells > 0
  }

  see(cell: string, line: number): void {
    if (cell === '') return
    this.cells++
    if (!this.notBoolean && !(this.given ? /^(?:true|false)$/i.test(cell) : cell === 'true' || cell === 'false'))
      this.notBoolean = { cell, line }
    if (this.points.misfit && this.commas.misfit) {
      if (cell.length <= LONGEST_QUANTITY && cell.charCodeAt(0) <= Char.Nine && NUMBER.test(cell)) this.numbers++
      return
    }
    const isPlain = printsBack(cell)
    if (!isPlain) this.stray ??= { cell, line }
    // Most cells of most columns of numbers are these two kinds, which need no closer look.
    const dot = cell.indexOf('.')
    if (isPlain && dot < 0) this.numbers++
    else if (this.commas.misfit && (isPlain || PLAIN_AMOUNT.test(cell))) this.seeDecimals(cell, dot)
    else {
      this.hasMark ||= /[.,]/.test(cell)
      const asCommas = this.commas.see(cell, line)
      if (isPlain || this.points.see(cell, line) || asCommas) this.seeDecimals(cell, dot)
    }
  }

  get hasDecimalCommas(): boolean {
    return this.markOf(false) === ','
  }

  kind(fileHasDecimalCommas: boolean): ColumnKind {
    if (this.given) return this.givenKind(fileHasDecimalCommas)
    if (!this.filled || !this.notBoolean) return this.filled ? 'boolean' : 'text'
    const mark = this.markOf(fileHasDecimalCommas)
    if (mark === undefined || (this.meaning === 'code' && this.hasMark)) return 'text'
    if (!this.stray) return 'number'
    const { dressed, hasThousands, hasBothMarks } = mark === '.' ? this.points : this.commas
    const isInDoubt = hasThousands ? !hasBothMarks : this.couldBeVersions()
    return dressed || (isInDoubt && this.meaning !== 'amount') ? 'text' : mark
  }

  /** Tells of a column that looks like numbers and is not read as numbers. */
  whyText(fileHasDecimalCommas: boolean): Warning | undefined {
    if (this.given || !this.filled || this.kind(fileHasDecimalCommas) !== 'text') return undefined
    const stays = `The column ${quoteInput(this.name)} stays text`
    const remedy = `To settle it: --types ${quoteInput(`${this.name}=${this.meaning === 'code' ? 'string' : 'number'}`)}.`
    if (this.isAmbiguous() && this.markOf(fileHasDecimalCommas) === undefined && this.meaning !== 'code') {
      const doubt = 'its commas or points could mark decimals or thousands, so as numbers its values could change'
      return { code: 'AMBIGUOUS_FORMAT', message: `${stays}: ${doubt}. ${remedy}` }
    }
    if (!this.stray || this.numbers * 2 < this.cells) return undefined
    const fitting = [this.points, this.commas].find(({ misfit }) => !misfit)
    const { cell, line } = (fitting ? fitting.dressed : this.points.misfit) ?? this.stray
    // A long run of digits is an id, and the name has spoken for any other code.
    if (fitting && (this.meaning === 'code' ? this.hasMark : /^\d{16,}$/.test(cell))) return undefined
    const message = `${stays}: ${quoteInput(cell)} on line ${line} would not read back the same as a number.`
    return { code: 'KEPT_AS_TEXT', line, message: fitting ? `${message} ${remedy}` : message }
  }

  private seeDecimals(cell: string, dot: number): void {
    this.numbers++
    if (dot < 0) return
    const scale = cell.length - dot - 1
    this.scales |= 1 << Math.min(scale, 30)
    this.hasTellingZero ||= scale > 1 && cell.charCodeAt(cell.length - 1) === Char.Zero
    this.mayBeVersions &&= MAY_BE_VERSION.test(cell)
  }

  /** `3.9` beside `3.10`. A program that prints amounts gives them all as many decimals, or no needless zero. */
  private couldBeVersions(): boolean {
    return this.mayBeVersions && this.hasTellingZero && (this.scales & (this.scales - 1)) !== 0
  }

  /** `1,234` is a thousand and more in English, and a little over one in German. */
  private isAmbiguous(): boolean {
    return this.hasMark && !this.points.misfit && !this.commas.misfit
  }

  private markOf(fileHasDecimalCommas: boolean): DecimalMark | undefined {
    const { points, commas } = this
    if (this.isAmbiguous()) {
      if (fileHasDecimalCommas) return commas.hasThousands && !this.given ? undefined : ','
      return points.hasThousands && !this.given ? undefined : '.'
    }
    if (!points.misfit) return '.'
    return !commas.misfit && (this.mayHaveDecimalCommas || this.meaning === 'amount' || this.given) ? ',' : undefined
  }

  private givenKind(fileHasDecimalCommas: boolean): ColumnKind {
    const { given, points, commas } = this
    if (given === 'string') return 'text'
    const kind = given === 'number' ? this.markOf(fileHasDecimalCommas) : this.notBoolean ? undefined : 'boolean'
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

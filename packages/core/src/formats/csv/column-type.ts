import { Char } from '../../syntax/char.js'
import { NUMBER } from '../../value/decimal.js'

/** Up to 15 digits with no needless zero, which a double always gives back. */
const SHORT_DECIMAL = /^-?(?:[1-9]\d*(?:\.\d*[1-9])?|0\.(?!0{6})\d*[1-9])$|^0$/

/** Printing a number takes several times as long as the test that spares most cells from it. */
export function printsBack(text: string): boolean {
  if (text.length > 25 || text.charCodeAt(0) > Char.Nine) return false
  return (text.length <= 15 && SHORT_DECIMAL.test(text)) || (NUMBER.test(text) && `${+text}` === text)
}

/** `1,234` is a thousand and more in English, and a little over one in German. */
const MAY_BE_THOUSANDS = /^-?[1-9]\d{0,2}[,.]\d{3}$/
/** More digits than this are an id, which nobody expects to be a number. */
const LONGEST_QUANTITY = 15

function looksLikeNumber(cell: string): boolean {
  return cell.charCodeAt(0) <= Char.Nine && (cell.length <= LONGEST_QUANTITY ? NUMBER.test(cell) : printsBack(cell))
}

export type ColumnKind = 'text' | 'boolean' | 'number' | 'comma number'

/** Finds out what a column holds. It gets a type only if every value would print back as it stands. */
export class ColumnType {
  private cells = 0
  private numbers = 0
  /** The first cell that is not a plain number. */
  private stray: { cell: string; line: number } | undefined
  private boolean = true
  private commaNumber: boolean
  /** Whether some value's comma can only be a decimal one. */
  private provesComma = false
  private commaShaped: boolean
  private mayHaveThousandsPoints = false

  constructor(mayHaveDecimalCommas: boolean) {
    this.commaNumber = mayHaveDecimalCommas
    this.commaShaped = mayHaveDecimalCommas
  }

  get filled(): boolean {
    return this.cells > 0
  }

  private get number(): boolean {
    return this.stray === undefined
  }

  see(cell: string, line: number): void {
    if (cell === '') return
    this.cells++
    if (this.number && !printsBack(cell)) this.stray = { cell, line }
    if (this.number || looksLikeNumber(cell)) this.numbers++
    this.mayHaveThousandsPoints ||= this.number && cell[cell.length - 4] === '.' && MAY_BE_THOUSANDS.test(cell)
    this.boolean &&= cell === 'true' || cell === 'false'
    this.commaShaped &&= /^-?(?:\d*,)?\d+$/.test(cell)
    if (!this.commaShaped) return
    this.commaNumber &&= printsBack(cell.replace(',', '.'))
    this.provesComma ||= cell.includes(',') && !MAY_BE_THOUSANDS.test(cell)
  }

  get hasDecimalCommas(): boolean {
    return this.commaShaped && this.provesComma
  }

  /** Whether it looks like numbers and stays text, because its commas or points could mean two things. */
  isDoubtful(fileHasDecimalCommas: boolean): boolean {
    if (this.number) return fileHasDecimalCommas && this.mayHaveThousandsPoints
    return this.commaShaped && (this.commaNumber ? !fileHasDecimalCommas : this.provesComma)
  }

  /** The cell that keeps a column text although at least half of it is numbers. */
  get spoiler(): { cell: string; line: number } | undefined {
    return this.numbers * 2 >= this.cells && !(this.commaShaped && this.commaNumber) ? this.stray : undefined
  }

  kind(fileHasDecimalCommas: boolean): ColumnKind {
    if (!this.filled) return 'text'
    if (this.boolean) return 'boolean'
    if (this.isDoubtful(fileHasDecimalCommas)) return 'text'
    return this.number ? 'number' : this.commaShaped && this.commaNumber ? 'comma number' : 'text'
  }
}

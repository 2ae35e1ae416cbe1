import type { Value } from '../../value/value.js'

const printsBack = (text: string): boolean => text.length < 26 && Number.isFinite(+text) && `${+text}` === text
/** `1,234` is a thousand and more in English, and a little over one in German. */
const MAY_BE_THOUSANDS = /^-?[1-9]\d{0,2}[,.]\d{3}$/

/** Finds out what a column holds. It gets a type only if every value would print back as it stands. */
export class ColumnType {
  filled = false
  private number = true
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

  see(cell: string): void {
    if (cell === '') return
    this.filled = true
    this.number &&= printsBack(cell)
    this.mayHaveThousandsPoints ||= this.number && cell.includes('.') && MAY_BE_THOUSANDS.test(cell)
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

  /** In a column of numbers or booleans, an empty cell is `null`. */
  reader(fileHasDecimalCommas: boolean): (cell: string) => Value {
    if (this.filled && this.boolean) return (cell) => (cell === '' ? null : cell === 'true')
    const numeric = (this.number || (this.commaShaped && this.commaNumber)) && !this.isDoubtful(fileHasDecimalCommas)
    return this.filled && numeric ? (cell) => (cell === '' ? null : +cell.replace(',', '.')) : (cell) => cell
  }
}

import { NUMBER } from '../../value/decimal.js'
import { readAmount } from '../columns/amounts.js'

/** What makes a spreadsheet evaluate a cell, including the full-width signs that some locales accept. */
const FORMULA = /^'*(?:[\t\r]|\s*[=+\-@\uff1d\uff0b\uff0d\uff20])/

const isAmount = (text: string): boolean =>
  NUMBER.test(text) || (text[0] === '-' && (readAmount(text, '.') ?? readAmount(text, ',')) !== undefined)

/** Apostrophes that stand before a formula's sign already get one more, so that `unguarded` can undo it exactly. */
export const guarded = (text: string): string => (FORMULA.test(text) && !isAmount(text) ? `'${text}` : text)

export const unguarded = (cell: string): string => (cell[0] === "'" && FORMULA.test(cell) ? cell.slice(1) : cell)

import { NUMBER } from '../../value/decimal.js'
import type { Value } from '../../value/value.js'
import { type FlatCell, flatTable } from '../flat-table.js'
import type { ListSource } from '../options.js'
import { quoted } from './read-rows.js'

/** What makes a spreadsheet evaluate a cell, including the full-width signs that some locales accept. */
const FORMULA = /^(?:[\t\r]|\s*[=+\-@\uff1d\uff0b\uff0d\uff20])/

export function* writeCsv(items: ListSource<Value>, delimiter: string, formulaGuard: boolean): Iterable<string> {
  // A spreadsheet in another locale splits on semicolons or tabs, which would bare a formula in mid-cell.
  const needsQuotes = new RegExp(`["\\r\\n${delimiter}]|^[ \\ufeff]| $${formulaGuard ? '|[,;\\t] *[=+\\-@]' : ''}`)
  const print = ({ text, isText }: FlatCell, isSniffed: boolean): string => {
    const safe = formulaGuard && isText && FORMULA.test(text) && !NUMBER.test(text) ? `'${text}` : text
    // Quotes keep other delimiters in the header, or in a lone column, from misleading a reader that sniffs.
    return needsQuotes.test(safe) || (isSniffed && /[,;\t|]/.test(safe)) ? quoted(safe) : safe
  }
  let isHeader = true
  for (const row of flatTable(items, 'CSV')) {
    const cells = row.map((cell) => print(cell, isHeader || row.length === 1))
    // Readers skip a row with nothing in it.
    if (cells.every((cell) => cell.trim() === '')) cells[0] = `"${cells[0]}"`
    yield `${cells.join(delimiter)}\n`
    isHeader = false
  }
}

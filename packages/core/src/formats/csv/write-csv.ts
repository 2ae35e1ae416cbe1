import type { Value } from '../../value/value.js'
import { type FlatCell, flatTable } from '../flat-table.js'
import type { ListSource, WriteOptions } from '../options.js'
import { guarded } from './formula-guard.js'
import { quoted } from './read-rows.js'

export function* writeCsv(
  items: ListSource<Value>,
  delimiter: string,
  { formulaGuard = true, fields }: WriteOptions,
): Iterable<string> {
  // A spreadsheet in another locale splits on semicolons or tabs, which would bare a formula in mid-cell.
  const needsQuotes = new RegExp(`["\\r\\n${delimiter}]|^[ \\ufeff]| $${formulaGuard ? '|[,;\\t] *[=+\\-@]' : ''}`)
  const print = ({ text, isText, isAmongValues }: FlatCell, isSniffed: boolean): string => {
    // A number or a boolean needs no guard and no quotes.
    if (!isText && text[0] !== '{' && text[0] !== '[') return text
    const safe = formulaGuard && isText ? guarded(text) : text
    // Quotes keep other delimiters in the header, or in a lone column, from misleading a reader that sniffs.
    return needsQuotes.test(safe) || (text === '' && isAmongValues) || (isSniffed && /[,;\t|]/.test(safe))
      ? quoted(safe)
      : safe
  }
  let isHeader = true
  for (const row of flatTable(items, 'CSV', fields)) {
    const cells = row.map((cell) => print(cell, isHeader || row.length === 1))
    // Readers skip a row with nothing in it.
    if (cells.every((cell) => cell.trim() === '')) cells[0] = `"${cells[0]}"`
    yield `${cells.join(delimiter)}\n`
    isHeader = false
  }
}

import { oneOf } from '../../errors/bad-option.js'
import { findFence } from '../detect/code-fence.js'
import type { Sample } from '../detect/sample.js'
import { SNIFFED_CHARACTERS } from '../detect/sample.js'
import { type Format, listWriters } from '../format.js'
import { headOf } from '../text-window.js'
import { readCsv } from './read-csv.js'
import { withLineFeeds } from './read-rows.js'
import type { Dialect } from './sniff-table.js'
import { sniffTable } from './sniff-table.js'
import { writeCsv } from './write-csv.js'

const readers = (
  name: 'csv' | 'tsv',
): Required<Pick<Format, 'hasColumns' | 'syntax' | 'firstRows' | 'resembles' | 'read' | 'readList'>> => ({
  hasColumns: true,
  // What is missing or a boolean is read as that, in another spelling.
  syntax: /^\ufeff?"?sep=|\b(?:NA|N\/A|n\/a|NaN|nan|NULL|TRUE|FALSE|True|False)\b/g,
  firstRows: (head) => sniffUnnamed(findFence(head)?.text ?? head).rows.map(({ cells }) => cells),
  resembles: (sample) => sample.once(detectTable) === name,
  read: (text, options) => [...readCsv(() => text, name === 'tsv', options)()],
  readList: (text, _head, options) => readCsv(text, name === 'tsv', options),
})

export const csv = {
  ...readers('csv'),
  ...listWriters((items, options) =>
    writeCsv(items, oneOf('delimiter', options.delimiter ?? ',', [',', ';', '\t', '|']), options),
  ),
} satisfies Format

export const tsv = {
  ...readers('tsv'),
  ...listWriters((items, options) => writeCsv(items, '\t', options)),
} satisfies Format

function sniffUnnamed(text: string): Dialect {
  return sniffTable(headOf(withLineFeeds(() => text)(), SNIFFED_CHARACTERS), [',', ';', '\t'])
}

/** Stricter than reading a file named .csv: every row as wide as a header that looks like names. */
function detectTable({ head }: Sample): 'csv' | 'tsv' | undefined {
  const { delimiter, header, regularity, rows, preamble } = sniffUnnamed(head)
  if (header === undefined || rows.length < 2 || regularity < (rows.length > 4 ? 0.75 : 1) || preamble.length > 3)
    return undefined
  const names = header.cells.filter((cell) => cell !== '')
  const isName = (cell: string): boolean =>
    cell.length <= 80 && /^[^\s[]/.test(cell) && /\p{L}/u.test(cell) && !/[.;{]$|: |\d:\d/.test(cell)
  if (names.length < 2 || !isName(names[0]) || names.filter(isName).length * 2 <= names.length) return undefined
  // A name does not recur in its own column, as the "M" of `git diff --name-status` does.
  if (rows.slice(1).some(({ cells }) => cells[0] === header.cells[0] && cells[1] !== header.cells[1])) return undefined
  return delimiter === '\t' ? 'tsv' : 'csv'
}

import { hasUnprintable, jsonQuote } from '../../syntax/json-quote.js'
import { NUMBER } from '../../value/decimal.js'
import type { Value } from '../../value/value.js'
import { flatTable } from '../flat-table.js'
import type { Format } from '../format.js'
import type { WriteOptions } from '../options.js'
import { readTable } from './read-table.js'
import { onScreen } from './words.js'

export const table = { isOnlyByName: true, hasColumns: true, read: readTable, write: writeTable } satisfies Format

const GUTTER = '  '

/** Columns under a rule, with numbers set right. A text that would move the cursor is shown as a JSON string. */
function writeTable(value: Value, { fields }: WriteOptions): string {
  const [header, ...rows] = [...flatTable(() => (Array.isArray(value) ? value : [value]), 'A table', fields)]
  if (header === undefined) return ''
  const texts = [header, ...rows].map((row) => row.map(({ text }) => (hasUnprintable(text) ? jsonQuote(text) : text)))
  const columns = header.map((_, at) => ({
    width: texts.reduce((widest, row) => Math.max(widest, onScreen(row[at])), 3),
    isNumbers: rows.every((row) => !row[at].isText && (row[at].text === '' || NUMBER.test(row[at].text))),
  }))
  const lines = texts.map((row) =>
    row.map((text, at) => {
      const padding = ' '.repeat(columns[at].width - onScreen(text))
      return columns[at].isNumbers ? padding + text : text + padding
    }),
  )
  lines.splice(
    1,
    0,
    columns.map(({ width }) => '-'.repeat(width)),
  )
  return lines.map((cells) => `${cells.join(GUTTER).trimEnd()}\n`).join('')
}

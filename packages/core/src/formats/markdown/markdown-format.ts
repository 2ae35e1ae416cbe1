import type { Value } from '../../value/value.js'
import { flatTable } from '../flat-table.js'
import { type Format, listWriters } from '../format.js'
import type { ListSource, WriteOptions } from '../options.js'
import { readMarkdown } from './read-markdown.js'

/** An underscore between two letters or digits is never emphasis, so `created_at` stays as it is. */
const MARKUP = /[\\`*[\]|~$]|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])/gu
const ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', ' ': '&#32;' }

function escapeMarkdown(text: string): string {
  return text
    .replace(/[&<>]|^ | $/g, (character) => ENTITIES[character])
    .replace(MARKUP, '\\$&')
    .replace(/\r\n?|\n/g, '<br>')
}

export const markdown = {
  isOnlyByName: true,
  hasColumns: true,
  read: readMarkdown,
  ...listWriters(writeMarkdown),
} satisfies Format

function* writeMarkdown(items: ListSource<Value>, { fields }: WriteOptions): Iterable<string> {
  let isHeader = true
  for (const row of flatTable(items, 'A Markdown table', fields)) {
    yield `| ${row.map(({ text }) => escapeMarkdown(text)).join(' | ')} |\n`
    if (isHeader) yield `|${' --- |'.repeat(row.length)}\n`
    isHeader = false
  }
}

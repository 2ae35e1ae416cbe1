import { quoteInput } from '../../errors/quote-input.js'
import { findClosingQuote } from '../../syntax/read-quoted.js'
import { keepsOrder, withKey } from '../../value/key-order.js'
import type { ValueObject } from '../../value/value.js'
import type { ColumnType } from '../columns/column-type.js'
import { type Column, cellValue, columnType, settleColumns } from '../columns/typed-columns.js'
import type { Format } from '../format.js'
import type { ListSource, ReadOptions, TextSource } from '../options.js'
import { textError } from '../text-error.js'
import { linesOf } from '../text-window.js'

export const logfmt = {
  isOnlyByName: true,
  hasColumns: true,
  read: (text, options) => [...readLogfmt(() => text, options)()],
  readList: (text, _head, options) => readLogfmt(text, options),
} satisfies Format

/** Reads the text once to learn each key's type, as for a column of CSV, and returns a source of its records. */
function readLogfmt(text: TextSource, options: ReadOptions): ListSource<ValueObject> {
  const types = new Map<string, ColumnType>()
  for (const { pairs, line } of entriesOf(text, options)) {
    for (const [key, cell] of pairs) {
      if (!types.has(key)) types.set(key, columnType(key, options))
      types.get(key)?.see(cell ?? '', line)
    }
  }
  const columns = new Map(settleColumns([...types.values()], options).map((column) => [column.name, column]))
  return function* () {
    for (const { pairs } of entriesOf(text, { strict: false })) {
      let record: ValueObject = {}
      for (const [key, cell] of pairs)
        record = withKey(
          record,
          key,
          cell === undefined || cellValue(cell, columns.get(key) as Column),
          keepsOrder(options.numbers),
        )
      yield record
    }
  }
}

/** A key with no `=` has no text, and is `true`. */
type Pairs = Map<string, string | undefined>

function* entriesOf(text: TextSource, options: ReadOptions): Iterable<{ pairs: Pairs; line: number }> {
  let line = 0
  for (const content of linesOf(text())) {
    line++
    if (content.trim() !== '') yield { pairs: readLine(content.trimEnd(), line, options), line }
  }
}

const KEY = /\s*([^\s="]+)(=?)/y
const BARE = /\S*/y
const EXAMPLE =
  'For example: level=info msg="disk is full" retry. To leave other lines out, put grep = before the converter.'

function readLine(text: string, line: number, { strict = true, onWarning }: ReadOptions): Pairs {
  const fault = (code: 'SYNTAX' | 'BAD_STRING' | 'DUPLICATE_KEY', at: number, problem: string, hint = EXAMPLE): Error =>
    textError(code, text, at, { problem, expected: 'key=value pairs, with each key once', hint }, { line, column: 1 })
  const pairs: Pairs = new Map()
  for (let at = 0; at < text.length; ) {
    KEY.lastIndex = at
    const [, key, equals] = KEY.exec(text) ?? []
    // Words before the first pair are a sentence or a time, which as flags would lose their meaning.
    if (key === undefined || (at === 0 && !equals))
      throw fault('SYNTAX', at, `${quoteInput(text.slice(at))} is not logfmt`)
    if (pairs.has(key)) {
      const problem = `The key ${quoteInput(key)} occurs twice`
      if (strict) throw fault('DUPLICATE_KEY', at + 1, problem, 'With strict off (--no-strict) the last one wins.')
      onWarning?.({ code: 'DUPLICATE_KEY', line, message: `Line ${line}: ${problem}; the last one wins.` })
    }
    at = BARE.lastIndex = KEY.lastIndex
    const isQuoted = equals && text[at] === '"'
    const end = !equals
      ? at
      : isQuoted
        ? findClosingQuote(text, at, text.length) + 1
        : at + (BARE.exec(text)?.[0].length ?? 0)
    const value = isQuoted ? unquote(text.slice(at, end)) : text.slice(at, end)
    if (value === undefined)
      throw fault('BAD_STRING', at, `The value of ${quoteInput(key)} is not closed, or has an unknown escape`)
    pairs.set(key, equals ? value : undefined)
    at = end
  }
  return pairs
}

/** Go writes JSON's escapes, and `\x1b` too. */
function unquote(quoted: string): string | undefined {
  const json = quoted.replace(/\\(?:x([0-7][\da-f])|.)|\t/gi, (all, hex) =>
    hex ? `\\u00${hex}` : all === '\t' ? '\\t' : all,
  )
  try {
    return JSON.parse(json)
  } catch {
    return undefined
  }
}

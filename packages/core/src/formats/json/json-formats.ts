import { isLiteral } from '../../syntax/bare-scalar.js'
import { NUMBER } from '../../value/decimal.js'
import type { Sample } from '../detect/sample.js'
import { eachPass, type Format, listWriters } from '../format.js'
import { indentOf } from '../options.js'
import type { JsonOptions } from './careful-parser.js'
import { isLoose } from './careful-parser.js'
import { withoutComments } from './comments.js'
import { hasSeveralDocuments, readJson, readJsonItems, readJsonLines } from './read-json.js'
import { skimJson, skipWhitespace } from './skim-json.js'
import { writeJson, writeJsonLines, writeJsonList } from './write-json.js'

/** How a JSON list begins, sound or broken, as opposed to `[INFO] started` or `[2026-01-05 10:00]`. */
const JSON_LIST =
  /^\[\s*(?:$|[[\]{"',]|(?:true|false|null|-?\d[\d.eE+-]*)\s*(?:,|$|\n|\]\s*(?:$|[[\]{,])|\s[\d"]\S{0,20}?[,\]]\s*$))/
/** An indented array in a file named .jsonl is the list itself, not its only record. */
const OPENS_INDENTED_LIST = /^\s*\[ *\r?\n/

export const json = {
  announces: (sample) => sample.once(jsonOrLines) === 'json',
  read: readJson,
  readList(text, given, options: JsonOptions) {
    const head = isLoose(options) ? [...withoutComments(given, {})].join('') : given
    const start = skipWhitespace(head, 0)
    const { end } = skimJson(head, start)
    // A comment that the head cuts short hides what follows.
    if (head[start] === '/') return undefined
    const isList = head[start] === '['
    const hasSecond = end >= 0 && skipWhitespace(head, end) < head.length
    if (hasSecond || (isList && hasSeveralDocuments(text(), options))) return eachPass(readJsonLines, text, options)
    return isList ? eachPass(readJsonItems, text, options) : undefined
  },
  write: (value, options) => writeJson(value, indentOf(options)),
  writeList: (items, options) => writeJsonList(items(), indentOf(options)),
} satisfies Format

/** JSON with comments and trailing commas, as editors' settings are written. */
export const jsonc = {
  read: (text, options) => readJson(text, { ...options, loose: true }),
  readList: (text, head, options) => json.readList(text, head, { ...options, loose: true }),
  write: json.write,
  writeList: json.writeList,
} satisfies Format

export const jsonl = {
  announces: (sample) => sample.once(jsonOrLines) === 'jsonl',
  read: (text, options) =>
    OPENS_INDENTED_LIST.test(text) ? readJson(text, options) : [...readJsonLines(text, options)],
  readList: (text, head, options) =>
    OPENS_INDENTED_LIST.test(head) ? json.readList(text, head, options) : eachPass(readJsonLines, text, options),
  ...listWriters((items) => writeJsonLines(items())),
} satisfies Format

function jsonOrLines({ text, start, head }: Sample): 'json' | 'jsonl' | undefined {
  if (head[0] !== '{' && !JSON_LIST.test(head) && !startsWithJsonScalar(text, start)) return undefined
  return isLineByLine(text, start) ? 'jsonl' : 'json'
}

/** A lone scalar, or the first of several on lines of their own. A quoted key or CSV header has more on its line. */
function startsWithJsonScalar(text: string, start: number): boolean {
  const { end } = skimJson(text, start)
  if (text[start] === '"' && end < 0) return !text.includes('\n', start)
  const word = text.slice(start, end < 0 ? undefined : end)
  const next = end < 0 ? text.length : skipWhitespace(text, end)
  if (next === text.length) return text[start] === '"' || NUMBER.test(word) || isLiteral(word)
  return (text[start] === '"' || isLiteral(word)) && text.slice(end, next).includes('\n') && '[{"'.includes(text[next])
}

function isLineByLine(text: string, start: number): boolean {
  const { end } = skimJson(text, start)
  const lineEnd = text.indexOf('\n', start)
  return end >= 0 && end <= lineEnd && skipWhitespace(text, end) > lineEnd && skipWhitespace(text, end) < text.length
}

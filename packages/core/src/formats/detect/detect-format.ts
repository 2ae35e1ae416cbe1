import { looksLikeMarker } from '../../decode/notation.js'
import { badOption } from '../../errors/bad-option.js'
import { NOTATIONS } from '../../notations/notation-table.js'
import { isLiteral } from '../../syntax/bare-scalar.js'
import { NUMBER } from '../../value/decimal.js'
import { withLineFeeds } from '../csv/read-rows.js'
import { SNIFFED_CHARACTERS, sniffTable } from '../csv/sniff-table.js'
import { skimJson, skipWhitespace } from '../json/skim-json.js'
import { mayBeBatches } from '../notations/read-notation.js'
import { INPUT_FORMATS, type InputFormat, type ReadOptions } from '../options.js'
import { findFence } from './code-fence.js'
import { toonOrYaml } from './toon-or-yaml.js'

export interface DetectOptions extends Pick<ReadOptions, 'indentSize' | 'onWarning'> {
  /** The text is only the start of the input. */
  partial?: boolean
}

const ROOT_HEADER = /^\[\d+:?[|\t]?\](?::|\{[^"\n]|\{"[^\n]*\}: *\r?(?:\n|$))/
/** How a JSON list begins, sound or broken, as opposed to `[INFO] started` or `[2026-01-05 10:00]`. */
const JSON_LIST =
  /^\[\s*(?:$|[[\]{"',]|(?:true|false|null|-?\d[\d.eE+-]*)\s*(?:,|$|\n|\]\s*(?:$|[[\]{,])|\s[\d"]\S{0,20}?[,\]]\s*$))/
const XML = /^<(?:\?xml[\s?]|!--|!DOCTYPE\s(?!html)|(?!html\b)[\p{L}_][\p{L}\p{N}_:.-]*(?:\s|\/?>))/iu

/**
 * Names the format of a text from its content, or returns `undefined` for prose and anything else. It says what the
 * text is meant to be, so broken JSON is `'json'`. It throws `AMBIGUOUS_FORMAT` where two readings would differ.
 *
 * @example
 * detectFormat('sku,bin\nA1,north\n') // 'csv'
 * detectFormat('fatal: not a git repository') // undefined
 */
export function detectFormat(text: string, options: DetectOptions = {}): InputFormat | undefined {
  if (typeof text !== 'string') throw badOption('text', text, 'a string', "detectFormat(bytes.toString('utf8'))")
  const clean = text.startsWith('\ufeff') ? text.slice(1) : text
  const opensWithFence = /^\s*(?:```|~~~)/.test(clean)
  const direct = opensWithFence ? undefined : detectUnfenced(clean, options)
  const fenced = direct === undefined ? findFence(clean) : undefined
  if (fenced === undefined) return direct
  const language = fenced.language === 'yml' ? 'yaml' : fenced.language
  return INPUT_FORMATS.find((format) => format === language) ?? detectUnfenced(fenced.text, options)
}

function detectUnfenced(text: string, options: DetectOptions): InputFormat | undefined {
  const start = skipWhitespace(text, 0)
  const head = text.slice(start, start + SNIFFED_CHARACTERS)
  const lines = head.split('\n', 200).filter((line) => !/^\s*(?:#|$)/.test(line))
  if (head === '') return undefined
  if (lines.length > 1 && looksLikeMarker(lines[0].trimEnd(), NOTATIONS))
    return lines[0].startsWith('~lines') ? 'lines' : 'dense'
  if (ROOT_HEADER.test(head)) return 'toon'
  if (mayBeBatches(text) && !/^(?:```|~~~)/m.test(head)) return /^~dense/m.test(text) ? 'dense' : 'toon'
  if (head[0] === '{' || JSON_LIST.test(head) || startsWithJsonScalar(text, start)) {
    return isLineByLine(text, start) ? 'jsonl' : 'json'
  }
  if (XML.test(head)) return 'xml'
  const indented = lines.length > 0 ? toonOrYaml(text, lines, options.partial ?? false, options) : undefined
  return indented ?? detectTable(head)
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

/** Stricter than reading a file named .csv: every row as wide as a header that looks like names. */
function detectTable(head: string): 'csv' | 'tsv' | undefined {
  const { delimiter, header, regularity, rows, preamble } = sniffTable([...withLineFeeds(head)].join(''), [
    ',',
    ';',
    '\t',
  ])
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

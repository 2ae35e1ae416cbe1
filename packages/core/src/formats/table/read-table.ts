import { outcomeOf } from '../../errors/attempt.js'
import { plural } from '../../errors/quote-input.js'
import { ToonsmithError } from '../../errors/toonsmith-error.js'
import { withoutEscapes } from '../../syntax/escapes.js'
import type { Value } from '../../value/value.js'
import { recordsOf, type TextRow } from '../columns/typed-columns.js'
import type { ReadOptions } from '../options.js'
import { leftOut } from '../text-error.js'
import { doubtAbout, ONLY_THE_TABLE } from './doubt.js'
import { findHeadings, type Heading } from './find-columns.js'
import { readAligned } from './read-aligned.js'
import { BAR, isRule, readBoxed } from './read-boxed.js'
import { isAscii, MEASURES, type Measure, type Row, type TableLine, textOf, withWords } from './words.js'

/** `(3 rows)`, `3 rows in set (0.00 sec)`, `3 unit files listed.` */
const FOOTER = /^\(?(\d[\d,]*)(?: \p{L}+){1,4}[.)]?(?: \([^()]*\))?$/u

/** Each is compared with every word below it. */
const MOST_HEADER_WORDS = 500

/** The records of a table as programs print it for people: in columns under a header, or between bars. */
export function readTable(text: string, options: ReadOptions): Value {
  const all = withPlainSpaces(withoutEscapes(text)).split(/\r?\n/)
  const lines = all.map((each, at) => ({ text: each.trimEnd(), line: at + 1 })).filter(({ text }) => text !== '')
  const footer = lines.length > 1 && FOOTER.test(lines[lines.length - 1].text) ? lines[lines.length - 1] : undefined
  const counted = Number(FOOTER.exec(footer?.text ?? '')?.[1].replaceAll(',', ''))
  const withoutFooter = footer && outcomeOf(() => readRows(lines.slice(0, -1), options))
  const isCounted = Array.isArray(withoutFooter) && withoutFooter.length - 1 === counted
  if (footer && !isCounted && Array.isArray(withoutFooter) && /\brows?\b/.test(footer.text)) {
    throw new ToonsmithError({
      code: 'COUNT_MISMATCH',
      line: footer.line,
      problem: `The last line counts ${plural(counted, 'row')}, but the table has ${withoutFooter.length - 1}`,
      expected: 'every row of the table',
      hint: 'Put grep, head and tail after the converter, or take the last line off.',
    })
  }
  const [header, ...rows] = isCounted ? withoutFooter : readRows(lines, options)
  return header ? recordsOf(header.cells, rows, options) : []
}

/** A table that was copied from a page may be padded with no-break spaces. A lone one among plain ones joins two words. */
function withPlainSpaces(text: string): string {
  return /\u00a0[ \u00a0]| \u00a0/.test(text) ? text.replaceAll('\u00a0', ' ') : text
}

/** The header, and then the rows. */
function readRows(all: TableLine[], options: ReadOptions): TextRow[] {
  const gap = all.find(({ line }, at) => at > 0 && line > all[at - 1].line + 1)
  if (gap)
    throw doubtAbout(
      gap,
      'More text follows after a blank line',
      "Give one table alone, for example through sed '/^$/q'.",
    )
  const firstRule = all.findIndex(({ text }) => isRule(text))
  const first = all.findIndex(({ text }) => !isRule(text))
  if (first < 0) return []
  // A title has no bars, and stands above a frame, or above a header that has bars and a rule.
  const isUnderTitle = firstRule === 1 ? /^[+┌╭╔┏]/.test(all[1].text) : firstRule === 2 && BAR.test(all[1].text)
  const hasTitle = first === 0 && !BAR.test(all[0].text) && isUnderTitle
  if (hasTitle) options.onWarning?.(leftOut('Titles', all[0].line))
  const lines = hasTitle ? all.slice(1) : all
  const isBoxed =
    !/^-+ +-[- ]*$/.test(lines[1]?.text ?? '') && lines.every(({ text }) => BAR.test(text) || isRule(text))
  if (isBoxed) return readBoxed(lines)
  const [header, ...rest] = lines.slice(hasTitle ? 0 : first)
  const body = rest.filter(({ text }) => !isRule(text))
  const rule = rest[0] && isRule(rest[0].text) ? rest[0] : undefined
  const late = rest.slice(1, -1).find(({ text }) => isRule(text))
  if (late && !rule)
    throw doubtAbout(late, 'A rule stands below the second line, so the first is no header', ONLY_THE_TABLE)
  const measures = lines.every(({ text }) => isAscii(text)) ? MEASURES.slice(0, 1) : MEASURES
  const readings = measures.map((measure) => outcomeOf(() => readColumns(header, rule, body, measure)))
  const [best] = readings
    .flatMap((each) => (each instanceof ToonsmithError ? [] : each))
    .sort((a, b) => a.shifted - b.shifted)
  if (best === undefined) throw readings[0]
  return best.rows
}

function readColumns(
  headerLine: TableLine,
  rule: TableLine | undefined,
  body: TableLine[],
  measure: Measure,
): { rows: TextRow[]; shifted: number } {
  const [header, ...rows] = [headerLine, ...body].map((each) => withWords(each, measure))
  const dashes = rule ? withWords(rule, MEASURES[1]).words : []
  if (Math.max(header.words.length, dashes.length) > MOST_HEADER_WORDS)
    throw doubtAbout(
      header,
      `The first line is not plainly a header, since it has over ${MOST_HEADER_WORDS} words`,
      ONLY_THE_TABLE,
    )
  const underlined = dashes.map(({ start, end }): Heading => ({ name: '', start, end }))
  const isUnderlined = dashes.length > 1 || (dashes.length === 1 && !/ {2}/.test(header.text.trim()))
  const byDashes = isUnderlined ? [header, ...rows].map((row) => cutAt(underlined, row)) : []
  if (isUnderlined && !byDashes.includes(undefined))
    return { rows: [header, ...rows].map(({ line }, at) => ({ cells: byDashes[at] as string[], line })), shifted: 0 }
  const headings = findHeadings(header, rows)
  const { cells, shifted } = readAligned(headings, rows)
  const names = { cells: headings.map(({ name }) => name), line: header.line }
  return { rows: [names, ...rows.map(({ line }, at) => ({ cells: cells[at], line }))], shifted }
}

/** The cells above or below runs of dashes; `undefined` if a word leaves its run, unless that is the last. */
function cutAt(runs: Heading[], row: Row): string[] | undefined {
  const cells = runs.map(({ start, end }, at) =>
    row.words.filter((word) => word.start >= start && (word.end <= end || at === runs.length - 1)),
  )
  return cells.flat().length === row.words.length ? cells.map((words) => textOf(row, words)) : undefined
}

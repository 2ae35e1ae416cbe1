import { getDefaults, Lexer, type Token, type Tokens } from 'marked'
import { plural } from '../../errors/quote-input.js'
import { ToonsmithError } from '../../errors/toonsmith-error.js'
import { TOO_DEEP } from '../../value/depth-limit.js'
import type { Value } from '../../value/value.js'
import { recordsOf } from '../columns/typed-columns.js'
import type { ReadOptions } from '../options.js'
import { leftOut } from '../text-error.js'

const EXAMPLE = 'For example, on three lines: | id | name |, | --- | --- | and | 1 | Ada |'
const ENTITIES: Record<string, string> = { '&amp;': '&', '&lt;': '<', '&gt;': '>', '&quot;': '"', '&#32;': ' ' }

/** The records of a document's table. Several tables are a list of such lists. */
export function readMarkdown(text: string, options: ReadOptions): Value {
  const tables: Value[] = []
  let firstOther: number | undefined
  const visit = (blocks: Token[], firstLine: number): void => {
    let line = firstLine
    for (const block of blocks) {
      const inner: Token[] | undefined =
        block.type === 'list'
          ? block.items
          : /quote|item/.test(block.type)
            ? (block as Tokens.Generic).tokens
            : undefined
      if (block.type === 'table') tables.push(readTable(block.raw, line, options))
      else if (inner) visit(inner, line)
      else if (block.type !== 'space') firstOther ??= line
      line += block.raw.split('\n').length - 1
    }
  }
  visit(blocksOf(text), 1)
  if (tables.length === 0)
    throw new ToonsmithError({
      code: 'UNKNOWN_FORMAT',
      problem: 'The Markdown has no table',
      expected: 'a header, a line of dashes, and rows',
      hint: EXAMPLE,
    })
  if (firstOther !== undefined) options.onWarning?.(leftOut('Lines outside the tables', firstOther))
  return tables.length === 1 ? tables[0] : tables
}

/** Only the blocks: markup within a line is text to us. */
function blocksOf(text: string): Token[] {
  try {
    return new Lexer(getDefaults()).blockTokens(text.replaceAll('\r\n', '\n'), [])
  } catch (error) {
    throw error instanceof RangeError ? new ToonsmithError({ code: 'TOO_DEEP', line: 1, ...TOO_DEEP }) : error
  }
}

/** The library would drop the cells that a row has too many. */
function readTable(source: string, firstLine: number, options: ReadOptions): Value {
  const [header, , ...rows] = source
    .trimEnd()
    .split('\n')
    .map((row, at) => ({ cells: cellsOf(row), line: firstLine + at }))
  const odd = rows.find(({ cells }) => cells.length > header.cells.length)
  if (odd === undefined) return recordsOf(header.cells, rows, options)
  throw new ToonsmithError({
    code: 'WIDTH_MISMATCH',
    line: odd.line,
    problem: `The row has ${plural(odd.cells.length, 'cell')}`,
    expected: `${plural(header.cells.length, 'cell')}, as in the header`,
    hint: 'Write a bar inside a cell as \\|, in code too.',
  })
}

function cellsOf(row: string): string[] {
  const cells = `${row.trim().replace(/^\|/, '')}|`.match(/(?:\\.|[^\\|])*\\?\|/g) ?? []
  if (cells.length > 1 && cells.at(-1) === '|') cells.pop()
  return cells.map((cell) => unescapeCell(cell.slice(0, -1).trim()))
}

/** Emphasis, links and code keep their marks. */
function unescapeCell(cell: string): string {
  return cell.replace(/`[^`]*`|\\[!-/:-@[-`{-~]|<br ?\/?>|&(?:amp|lt|gt|quot|#32);/g, (found) => {
    if (found[0] === '`') return found.replaceAll('\\|', '|')
    return found[0] === '\\' ? found[1] : (ENTITIES[found] ?? '\n')
  })
}

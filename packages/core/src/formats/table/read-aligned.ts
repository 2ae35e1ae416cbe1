import { quoteInput } from '../../errors/quote-input.js'
import { doubtAbout, ONLY_THE_TABLE } from './doubt.js'
import type { Heading } from './find-columns.js'
import { type Row, textOf, type Word } from './words.js'

/** The words of each column. */
type Cells = Word[][]

/** Where a column's cells start or end, if nearly all of them agree. */
interface Alignment {
  start?: number
  end?: number
}

const NEARLY_ALL = 0.75

export interface AlignedTable {
  cells: string[][]
  /** How many rows do not stand in their columns, and were read by the order of their words. */
  shifted: number
}

/**
 * Gives each word to the heading that it stands under. A value that is too wide pushes the rest of its row aside, so
 * such a row is read by the order of its words, but only in a table where that cannot be wrong.
 */
export function readAligned(headings: Heading[], rows: Row[]): AlignedTable {
  const under = rows.map((row) => placeWords(row, headings))
  const alignments = headings.map((heading, at) =>
    alignmentOf(
      heading,
      under.flatMap((placed) => (placed?.cells[at].length ? [placed.cells[at]] : [])),
    ),
  )
  const placed = under.map((each) => each && settleStrays(each, alignments))
  const hasOverflow = under.includes(undefined)
  const standing = placed.map((cells) =>
    cells && (isSimple(cells) || isInPlace(cells, headings, alignments, hasOverflow)) ? cells : undefined,
  )
  const sure = standing.flatMap((cells, at) => (cells ? [cells.map((words) => textOf(rows[at], words))] : []))
  const mayGoByOrder = sure.every((cells) => !cells.includes(''))
  const isNumeric = headings.map((_, at) => sure.length > 0 && sure.every((cells) => /^-?\d/.test(cells[at])))
  const onlyLastHasSpaces =
    sure.some((cells) => cells[cells.length - 1].includes(' ')) && standing.every((cells) => !cells || isSimple(cells))
  const cells = rows.map((row, at) => {
    const own = standing[at] ?? (mayGoByOrder ? byOrder(row, headings.length) : undefined)
    const texts = own?.map((words) => textOf(row, words))
    const isLikeOthers = texts?.every((text, column) => !isNumeric[column] || /^-?\d/.test(text))
    const hasCount = row.words.length === headings.length || (onlyLastHasSpaces && isNumeric.includes(true))
    if (texts && (standing[at] || (isLikeOthers && hasCount))) return texts
    throw doubtAbout(
      row,
      'The cells of this row do not stand in the columns of the header',
      at === 0 || at === rows.length - 1 ? ONLY_THE_TABLE : undefined,
    )
  })
  refuseHiddenColumns(headings, rows, cells)
  return { cells, shifted: rows.length - sure.length }
}

interface Placed {
  cells: Cells
  /** For each column, the words between its heading and the next that stand under neither. */
  strays: Cells
}

/** `undefined` if a word stands under two headings. */
function placeWords({ words }: Row, headings: Heading[]): Placed | undefined {
  const placed: Placed = { cells: headings.map(() => []), strays: headings.map(() => []) }
  let column = 0
  for (const word of words) {
    while (column + 1 < headings.length && headings[column + 1].start < word.end) column++
    if (column > 0 && word.start < headings[column - 1].end) return undefined
    const isStray = word.start >= headings[column].end && column + 1 < headings.length
    ;(isStray ? placed.strays : placed.cells)[column].push(word)
  }
  return placed
}

function alignmentOf(heading: Heading, cells: Cells): Alignment {
  const usual = (edges: number[], own: number): number | undefined => {
    const counts = new Map<number, number>()
    for (const edge of edges) counts.set(edge, (counts.get(edge) ?? 0) + 1)
    // A few rows agree by chance, unless it is with the heading.
    return [...counts].find(([edge, count]) => count >= edges.length * NEARLY_ALL && (count > 2 || edge === own))?.[0]
  }
  return {
    start: usual(
      cells.map(([first]) => first.start),
      heading.start,
    ),
    end: usual(
      cells.map((words) => words[words.length - 1].end),
      heading.end,
    ),
  }
}

/** Gives each stray word to the column on its left or its right. `undefined` if it could be either's. */
function settleStrays({ cells, strays }: Placed, alignments: Alignment[]): Cells | undefined {
  const settled = cells.map((words) => [...words])
  for (const [column, words] of strays.entries()) {
    if (words.length === 0) continue
    const [left, right] = [settled[column].at(-1), settled[column + 1][0]]
    // A cut before each of the words, and after the last.
    const cuts = [...words, right].map((after, at) => ({ at, after, before: at === 0 ? left : words[at - 1] }))
    const wide = cuts.filter(({ before, after }) => !before || !after || after.start - before.end > 1)
    const { start } = alignments[column + 1]
    const byEdge = cuts.filter(({ before, after }) =>
      start === undefined ? before && before.end === alignments[column].end : (after?.start ?? start) === start,
    )
    const cut = wide.length === 1 ? wide[0] : byEdge.length === 1 ? byEdge[0] : undefined
    if (cut === undefined) return undefined
    settled[column].push(...words.slice(0, cut.at))
    settled[column + 1].unshift(...words.slice(cut.at))
  }
  return settled
}

/** One word in each column, and at least one in the last. Going by their order would give the same. */
function isSimple(cells: Cells): boolean {
  return cells.every((words, at) => words.length === 1 || (at === cells.length - 1 && words.length > 1))
}

/** Where no value overflows, a lone word is where it belongs. */
function isInPlace(cells: Cells, headings: Heading[], alignments: Alignment[], hasOverflow: boolean): boolean {
  return cells.every((words, at) => {
    if (words.length === 0) return true
    const [first, last] = [words[0].start, words[words.length - 1].end]
    const { start, end } = alignments[at]
    const isFree = words.length === 1 && (!hasOverflow || (start === undefined && end === undefined))
    // A mark may stand before the first column, and the last may be indented as a tree.
    const mayStandApart =
      (at === 0 && words[1]?.start === start) || (at === cells.length - 1 && cells[at - 1]?.length === 1)
    return (
      isFree || mayStandApart || [start, headings[at].start].includes(first) || [end, headings[at].end].includes(last)
    )
  })
}

function byOrder({ words }: Row, columns: number): Cells | undefined {
  if (words.length < columns) return undefined
  return [...words.slice(0, columns - 1).map((word) => [word]), words.slice(columns - 1)]
}

/** A title above the table, or a second header inside it, would otherwise pass for part of it. */
function refuseHiddenColumns(headings: Heading[], rows: Row[], cells: string[][]): void {
  const repeat = cells.findIndex((row) => row.filter((cell, at) => cell === headings[at].name).length * 2 > row.length)
  if (repeat >= 0)
    throw doubtAbout(
      rows[repeat],
      'This row repeats the first line, so that is no header, or there are several tables',
      ONLY_THE_TABLE,
    )
  for (const [column, { name }] of headings.entries()) {
    const spread = cells.flatMap((row, at) => (/ {2}|\t/.test(row[column]) ? [at] : []))
    if (spread.length * 2 > rows.length)
      throw doubtAbout(rows[spread[0]], `Under ${quoteInput(name)} there seem to be several columns`, ONLY_THE_TABLE)
  }
}

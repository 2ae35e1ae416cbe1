import type { Pattern } from '../../../syntax/group.js'
import { wordsOf } from '../../../value/words.js'
import { isBareKey } from '../bare-text.js'
import { holeText } from '../pattern.js'
import type { Column } from './column.js'
import type { FoundPattern } from './find-pattern.js'
import { estimatePattern, findPattern } from './find-pattern.js'
import type { MeasuredObject } from './measure.js'

/** Caps that keep the search linear in the number of columns. */
const MOST_SOURCES = 32
const MOST_STEMS = 4
/** In tokens for each record. */
const LEAST_SAVING_OF_A_COPY = 4

/** Turns string columns into patterns where that is cheaper. Every record has all of `columns`. */
export function choosePatterns(columns: Column[], records: readonly MeasuredObject[]): void {
  const varying = columns.filter(
    (column) => column.usualCount < records.length && holeText(column.nodes[0].value) !== undefined,
  )
  // A string is built from shorter ones, so by the time we reach it we know which of those remain cells.
  varying.sort((a, b) => firstLength(a) - firstLength(b))
  const sources: Column[] = []
  for (const column of varying) {
    const found = column.literal || sources.length === 0 ? undefined : findPattern(column, sources, records)
    // A hole needs a cell, so a source that was to be a default has to give that up.
    const surcharge = found?.sources.reduce((sum, source) => sum + source.cellPrice - source.price, 0) ?? 0
    const margin = found && isCoincidence(column, found) ? LEAST_SAVING_OF_A_COPY * records.length : 0
    if (found && found.price + surcharge + margin < column.price) {
      column.choose('pattern', found.price)
      column.pattern = found.pattern
      for (const source of found.sources) source.choose('cell', source.cellPrice)
    } else if (sources.length < MOST_SOURCES && isBareKey(column.key)) sources.push(column)
  }
  const patterned = varying.filter((column) => column.form === 'pattern')
  for (const stem of patterned.slice(0, MOST_STEMS)) shareStem(stem, patterned)
}

const firstLength = ({ nodes }: Column): number => holeText(nodes[0].value)?.length ?? 0

/** A field that merely equals one with another name reads as if it were defined by it, so that has to be worth more. */
function isCoincidence({ key }: Column, { pattern }: FoundPattern): boolean {
  if (pattern.holes.length > 1 || pattern.texts.some((text) => text !== '')) return false
  const words = wordsOf(key)
  return !wordsOf(pattern.holes[0]).some((word) => words.includes(word))
}

/** With few records and many patterns that start alike, it pays to keep their common start as a cell: `${url}/forks`. */
function shareStem(stem: Column, patterned: Column[]): void {
  const { pattern } = stem
  if (!pattern || !isBareKey(stem.key) || stem.price > stem.namePrice + estimatePattern(pattern)) return
  const rewrites: [Column, Pattern][] = []
  let saving = stem.price - stem.cellPrice
  for (const column of patterned) {
    const shorter = column !== stem && column.pattern && withStem(column.pattern, pattern, stem.key)
    if (!shorter) continue
    rewrites.push([column, shorter])
    saving += estimatePattern(column.pattern as Pattern) - estimatePattern(shorter)
  }
  if (saving <= 0) return
  stem.choose('cell', stem.cellPrice)
  stem.pattern = undefined
  for (const [column, shorter] of rewrites) {
    column.price += estimatePattern(shorter) - estimatePattern(column.pattern as Pattern)
    column.pattern = shorter
  }
}

/** `pattern` with its start replaced by a hole for `key`, if it starts with all of `stem`. */
function withStem({ texts, holes }: Pattern, stem: Pattern, key: string): Pattern | undefined {
  const count = stem.holes.length
  const tail = stem.texts[count]
  if (!stem.holes.every((hole, at) => hole === holes[at] && stem.texts[at] === texts[at])) return undefined
  if (!texts[count].startsWith(tail)) return undefined
  return {
    texts: ['', texts[count].slice(tail.length), ...texts.slice(count + 1)],
    holes: [key, ...holes.slice(count)],
  }
}

import type { Pattern } from '../../../syntax/group.js'
import type { ValueObject } from '../../../value/value.js'
import { isPatternText } from '../bare-text.js'
import { fitsPattern, holeText } from '../pattern.js'
import type { Column } from './column.js'
import { estimateText, PRICE } from './estimate-tokens.js'
import type { MeasuredObject } from './measure.js'

const LONGEST_TEXT = 1000
const MOST_HOLES = 6
const ATTEMPTS = 3

export interface FoundPattern {
  pattern: Pattern
  /** The header's share and the overrides' together. */
  price: number
  sources: Column[]
}

export function estimatePattern({ texts, holes }: Pattern): number {
  const text = texts.reduce((sum, each) => sum + (each ? estimateText(each) : 0), 0)
  return PRICE.quotes + text + holes.reduce((sum, hole) => sum + PRICE.hole + estimateText(hole), 0)
}

/** The cheapest pattern over `sources` that half or more of the records fit. All records have all these columns. */
export function findPattern(
  target: Column,
  sources: Column[],
  records: readonly MeasuredObject[],
): FoundPattern | undefined {
  const last = records.length - 1
  let best: FoundPattern | undefined
  let pair = [0, last]
  for (let attempt = 1; attempt <= ATTEMPTS; attempt++) {
    const found = alignRows(target, sources, pair[0], pair[1])
    let misfit = (attempt * last) >> 2
    if (found) {
      const misfits = priceMisfits(found, target, records)
      if (misfits.length * 2 <= records.length && (best === undefined || found.price < best.price)) best = found
      if (misfits.length === 0) break
      misfit = misfits[misfits.length >> 1]
    }
    const next = [misfit, attempt === 1 ? (last + 1) >> 1 : misfit + 1]
    if (next[0] === next[1]) next[1] = 0
    if (next[0] === next[1] || next[1] > last || last < 2) break
    pair = next
  }
  return best
}

/** Adds up the pattern's price, and returns the rows that would have to override it. */
function priceMisfits(found: FoundPattern, target: Column, records: readonly MeasuredObject[]): number[] {
  const misfits: number[] = []
  found.price = target.namePrice + estimatePattern(found.pattern)
  for (let row = 0; row < records.length; row++) {
    const node = target.nodes[row]
    if (fitsPattern(found.pattern, records[row].value as ValueObject, node.value)) continue
    misfits.push(row)
    found.price += target.namePrice + node.price
  }
  return misfits
}

/**
 * Walks the target's strings in two rows side by side. Wherever they part, some source must explain it, by standing
 * there in both rows. Prose fails at its first character, so this is cheap to try on every column.
 */
function alignRows(target: Column, sources: Column[], rowA: number, rowB: number): FoundPattern | undefined {
  const a = target.nodes[rowA].value
  const b = target.nodes[rowB].value
  if (typeof a !== 'string' || typeof b !== 'string' || a === b || a.length > LONGEST_TEXT) return undefined
  const found: FoundPattern = { pattern: { texts: [], holes: [] }, price: 0, sources: [] }
  const { texts, holes } = found.pattern
  let [atA, atB] = [0, 0]
  for (;;) {
    const same = sharedLength(a, atA, b, atB)
    if (atA + same === a.length && atB + same === b.length) break
    let best: { source: Column; lead: number; inA: string; inB: string } | undefined
    for (const source of sources) {
      const inA = holeText(source.nodes[rowA].value)
      const inB = holeText(source.nodes[rowB].value)
      if (inA === undefined || inB === undefined || inA === inB) continue
      if (best && inA.length + inB.length <= best.inA.length + best.inB.length) continue
      const lead = same - sharedLength(inA, 0, inB, 0)
      if (lead >= 0 && a.startsWith(inA, atA + lead) && b.startsWith(inB, atB + lead)) best = { source, lead, inA, inB }
    }
    if (best === undefined || holes.length === MOST_HOLES) return undefined
    texts.push(a.slice(atA, atA + best.lead))
    holes.push(best.source.key)
    found.sources.push(best.source)
    atA += best.lead + best.inA.length
    atB += best.lead + best.inB.length
  }
  texts.push(a.slice(atA))
  return texts.every(isPatternText) ? found : undefined
}

function sharedLength(a: string, atA: number, b: string, atB: number): number {
  const most = Math.min(a.length - atA, b.length - atB, LONGEST_TEXT)
  let length = 0
  while (length < most && a.charCodeAt(atA + length) === b.charCodeAt(atB + length)) length++
  return length
}

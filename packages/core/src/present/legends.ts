import type { Counter } from '../tokens/counter.js'
import type { Packed } from './options.js'
import { legendsOf } from './text/fold-text.js'

const LEAST_BUDGET_FOR_LEGEND = 1000

/** TOON is known well enough to go without. */
export function legendsIn({ notation, parts = [] }: Packed): string[] {
  return legendsOf(notation === 'dense' ? [notation] : parts)
}

/** Whether a result that was packed without its legends has room for them, and is still the cheaper with them. */
export function paysForLegends(
  packed: Packed,
  original: string,
  maxTokens: number | undefined,
  count: Counter,
): boolean {
  const legends = legendsIn(packed)
  if (legends.length === 0) return false
  const budget = maxTokens ?? Number.POSITIVE_INFINITY
  const withThem = packed.tokens + count(`${legends.join('\n')}\n`)
  const hasRoom = packed.truncated ? budget >= LEAST_BUDGET_FOR_LEGEND : withThem < budget
  return hasRoom && withThem < count(original, withThem)
}

/** What `legend: true` would have given, for a result that is whole and has room. */
export function withLegends(packed: Packed, count: Counter): Packed {
  const at = packed.text.lastIndexOf(packed.payload)
  const text = `${packed.text.slice(0, at)}${legendsIn(packed).join('\n')}\n${packed.text.slice(at)}`
  return { ...packed, text, tokens: count(text) }
}

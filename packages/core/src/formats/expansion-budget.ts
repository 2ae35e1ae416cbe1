import { withCommas } from '../errors/quote-input.js'
import { defaultExpansionLimit } from '../value/expansion.js'
import { textError } from './text-error.js'

/** Returns a function that counts what YAML aliases or XML entities add to `text`, and throws past the limit. */
export function expansionBudget(
  text: string,
  what: string,
  maxExpansion?: number,
): (size: number, offset: number) => void {
  const limit = maxExpansion ?? defaultExpansionLimit(text.length / 10)
  let used = 0
  return (size, offset) => {
    used += size
    if (used <= limit) return
    throw textError('EXPANSION_LIMIT', text, offset, {
      problem: `${what} expand this document beyond the limit of ${withCommas(Math.floor(limit))} characters`,
      expected: 'a document in proportion to the data it stands for',
      hint: 'If you trust it, raise maxExpansion (--max-expansion).',
    })
  }
}

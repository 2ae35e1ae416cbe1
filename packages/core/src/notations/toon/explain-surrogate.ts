import { quoteInput } from '../../errors/quote-input.js'
import { typeError } from '../../errors/toonsmith-error.js'
import { errorPath, type PathStep } from '../../value/format-path.js'
import type { Value } from '../../value/value.js'
import { isLeaf } from './plan-table.js'
import { LoneSurrogate } from './quote.js'

/**
 * Turns the printer's bare `LoneSurrogate` into an error with a path, and returns any other error as it is. Searching
 * afterwards spares the printer from tracking paths.
 */
export function explainSurrogate(error: unknown, value: Value, path: PathStep[] = []): unknown {
  if (!(error instanceof LoneSurrogate)) return error
  const text = findIllFormed(value, path)
  return typeError({
    code: 'LONE_SURROGATE',
    path: errorPath(path),
    problem: `${quoteInput(text)} holds an unpaired surrogate, which TOON cannot write`,
    expected: 'well-formed Unicode text',
    hint: 'Use encodeDense (--to dense), which escapes it, or repair the text with toWellFormed().',
  })
}

/** Returns the first ill-formed key or string, having extended `path` to it. */
function findIllFormed(value: Value, path: PathStep[]): string | undefined {
  if (isLeaf(value)) return typeof value === 'string' && !value.isWellFormed() ? value : undefined
  for (const [step, child] of Array.isArray(value) ? value.entries() : Object.entries(value)) {
    path.push(step)
    const found = findIllFormed(step, path) ?? findIllFormed(child, path)
    if (found !== undefined) return found
    path.pop()
  }
  return undefined
}

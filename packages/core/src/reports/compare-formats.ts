import { type Interpretation, whyStaysText } from '../present/read/interpret.js'
import type { Priced, SpellingName } from '../present/spellings.js'
import {
  type ComparedFormat,
  type CompareOptions,
  type Comparison,
  compareValue,
  type Loss,
} from '../tokens/compare.js'

/** What the presenter made of an output. */
export interface Verdict {
  what: Interpretation
  spelling: SpellingName
  candidates: Priced[]
}

const formatOf = (name: SpellingName): ComparedFormat =>
  name === 'json' ? 'json-compact' : name === 'folded' ? 'input' : name

/**
 * An output in every format, with the presenter's choice as the best. Text that would lose something as data is
 * compared all the same, to show what keeping that costs. `undefined` for any other text.
 */
export function compareFormats(
  { what, spelling, candidates }: Verdict,
  options: CompareOptions,
): Comparison | undefined {
  const value = what.kind === 'data' ? what.value : what.asData
  if (value === undefined) return undefined
  const counted = candidates.filter(({ notation }) => notation !== 'folded')
  return compareValue(value, options, {
    best: formatOf(spelling),
    prices: new Map(counted.map(({ notation, tokens }) => [formatOf(notation), tokens])),
    loss: lossIn(what),
  })
}

/** What reading an output as data leaves out, or would. */
export function lossIn(what: Interpretation): Loss | undefined {
  if (what.kind !== 'data') return what.detail === undefined ? undefined : { message: what.detail, isAccepted: false }
  const warning = what.warnings.find(whyStaysText)
  return warning && { message: warning.message, isAccepted: true }
}

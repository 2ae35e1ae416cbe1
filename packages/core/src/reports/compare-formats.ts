import { outcomeOf } from '../errors/attempt.js'
import { ToonsmithError } from '../errors/toonsmith-error.js'
import { type Interpretation, whyStaysText } from '../present/read/interpret.js'
import type { Priced, SpellingName } from '../present/spellings.js'
import {
  type ComparedFormat,
  type CompareOptions,
  type Comparison,
  compareValue,
  type Loss,
} from '../tokens/compare.js'
import { conversationsIn } from './conversations/shapes/wrappers.js'

/** What `present` made of an output. */
export interface Verdict {
  what: Interpretation
  spelling: SpellingName
  candidates: Priced[]
}

const formatOf = (name: SpellingName): ComparedFormat =>
  name === 'json' ? 'json-compact' : name === 'folded' ? 'input' : name

/**
 * An output in every format, with the choice of `present` as the best. Text that would lose something as data is
 * compared all the same, to show what keeping that costs. `undefined` for any other text.
 *
 * @param maySkipTemplate Among several outputs, a template need not suit them all.
 */
export function compareFormats(
  { what, spelling, candidates }: Verdict,
  options: CompareOptions,
  maySkipTemplate = false,
): Comparison | undefined {
  const value = what.kind === 'data' ? what.value : what.asData
  if (value === undefined) return undefined
  const counted = candidates.filter(({ notation }) => notation !== 'folded')
  const known = {
    best: formatOf(spelling),
    prices: new Map(counted.map(({ notation, tokens }) => [formatOf(notation), tokens])),
    loss: lossIn(what),
  }
  const outcome = outcomeOf(() => compareValue(value, options, known))
  if (!(outcome instanceof ToonsmithError)) return outcome
  if (options.template === undefined || !maySkipTemplate) throw outcome
  const rest = compareValue(value, { ...options, template: undefined }, known)
  return { ...rest, skipped: [...rest.skipped, { format: 'lines', reason: outcome.problem }] }
}

/** What converting an output leaves out, or why it is not converted. */
export function noteOn({ what, spelling }: Verdict): string | undefined {
  const message = lossIn(what)?.message
  if (what.kind !== 'data') {
    if (what.reason === 'raw') return "The proxy passes it on as it is, as it does a file's contents."
    return what.reason === 'would-lose-words'
      ? `${message} To convert it all the same, name its format with --from.`
      : message
  }
  if (message !== undefined && spelling !== 'input') return message
  const isConversation = conversationsIn(what.value).length > 0
  return isConversation
    ? "This looks like a conversation. To count its tools' results, add --conversations."
    : undefined
}

/** What reading an output as data leaves out, or would. */
function lossIn(what: Interpretation): Loss | undefined {
  if (what.kind !== 'data') return what.detail === undefined ? undefined : { message: what.detail, isAccepted: false }
  const warning = what.warnings.find(whyStaysText)
  return warning && { message: warning.message, isAccepted: true }
}

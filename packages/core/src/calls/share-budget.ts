import { outcomeOf } from '../errors/attempt.js'
import { ToonsmithError } from '../errors/toonsmith-error.js'
import { gapOf } from '../present/cut/cut-text.js'
import type { Settings, Way } from '../present/job.js'
import type { Reading } from '../present/output.js'
import { present } from '../present/present.js'
import type { Presented } from '../present/presented.js'
import { counterFor } from '../tokens/count-tokens.js'
import type { CallSettings } from './call.js'
import type { Keeper, Place } from './keep/keeper.js'

/** One text of a result, such as a block or a stream. */
export interface Part {
  reading: Reading
  settings: Settings
  way?: Way
  /** Whether it ends in a line end, as a program's output does. */
  isPrinted?: boolean
}

export interface Shown {
  text: string
  /** An error if its share could not hold even a notice. The text then says only how much is cut. */
  presented: Presented | ToonsmithError
  place?: Place
}

export interface Shared {
  /** In the order of the parts. */
  shown: Shown[]
  /** For those that were cut. */
  cuts: Place[]
}

type Budget = Pick<CallSettings, 'maxTokens' | 'maxChars' | 'tokenizer'>

/** Each attempt to fit a limit of characters has at most this share of the tokens of the one before. */
const SHRINK = 0.95

/** Presents the parts of one result under one budget. Each is sure of an equal share, and may use what others leave. */
export function shareBudget(parts: Part[], budget: Budget, keeper: Keeper | undefined): Shared {
  const { maxChars = Number.POSITIVE_INFINITY, tokenizer } = budget
  for (let maxTokens = budget.maxTokens ?? undefined; ; ) {
    const shown = shareTokens(parts, { maxTokens, tokenizer }, keeper)
    const text = shown.map((each) => each.text).join('\n')
    if (text.length <= maxChars || maxTokens === 0) return { shown, cuts: shown.flatMap(({ place }) => place ?? []) }
    const fitting = Math.min(counterFor(tokenizer)(text.slice(0, maxChars)), maxTokens ?? Number.POSITIVE_INFINITY)
    maxTokens = Math.floor(fitting * SHRINK)
  }
}

function shareTokens(parts: Part[], { maxTokens, tokenizer }: Budget, keeper: Keeper | undefined): Shown[] {
  const shown = parts.map((part) => show(part, maxTokens ?? undefined, keeper))
  if (typeof maxTokens !== 'number' || parts.length === 1) return shown
  const count = counterFor(tokenizer)
  const sizes = shown.map((each) => (isWhole(each) ? count(each.text) : Number.MAX_SAFE_INTEGER))
  // A client may put a line end between two blocks.
  let left = maxTokens - parts.filter(({ isPrinted }) => !isPrinted).slice(1).length
  for (const [done, at] of [...parts.keys()].sort((a, b) => sizes[a] - sizes[b]).entries()) {
    const share = Math.max(0, Math.floor(left / (parts.length - done)))
    if (sizes[at] > share) shown[at] = show(parts[at], share, keeper)
    left -= sizes[at] > share ? count(shown[at].text) : sizes[at]
  }
  return shown
}

export const isWhole = ({ presented }: Shown): boolean => !(presented instanceof ToonsmithError || presented.truncated)

function show({ reading, settings, way, isPrinted }: Part, maxTokens: number | undefined, keeper?: Keeper): Shown {
  const own = { ...settings, maxTokens }
  const place = maxTokens === undefined ? undefined : keeper?.(reading, settings)
  const presented = outcomeOf(() => present(reading, own, { ...way, rest: place }))
  if (!(presented instanceof ToonsmithError)) {
    const text = isPrinted ? presented.printed() : presented.text
    return { text, presented, place: presented.hasDirections ? place : undefined }
  }
  if (presented.code !== 'BUDGET_TOO_SMALL') throw presented
  return { text: gapOf(reading.text?.length ?? 0) + (isPrinted ? '\n' : ''), presented }
}

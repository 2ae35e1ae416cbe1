import { outcomeOf } from '../errors/attempt.js'
import { withCommas } from '../errors/quote-input.js'
import { ToonsmithError } from '../errors/toonsmith-error.js'
import { writeJson } from '../formats/json/write-json.js'
import { type Collection, weigh } from '../value/main-collection.js'
import type { Value } from '../value/value.js'
import type { Matcher } from './ask/matcher.js'
import { fitBudget, MOST_CHARACTERS_PER_TOKEN } from './cut/fit-budget.js'
import { Pager, type Portion, WHOLE, type Window } from './cut/pager.js'
import { countingLimit, type Draft, omittedFields } from './draft.js'
import type { Frame } from './frame.js'
import type { Job } from './job.js'
import { legendLines } from './legends.js'
import type { PayloadWriter } from './payload-writer.js'

/** What stands around a value, and what has been taken from it already. */
export interface Setting {
  job: Job
  frame: Frame
  noun: string
  /** What was searched for, which a cut must keep in view. */
  matcher?: Matcher
  window?: Window
}

/** A list that is less of the value than this is one of its fields, and no reason to turn pages. */
const LEAST_PAGED_SHARE = 0.2
const BUDGETS_WITHIN_REACH = 10
/** Below this, the words would crowd out the data. */
const LEAST_BUDGET_FOR_COST = 150

/** As much of a value as fits the budget, from the offset on. */
export function draftPage(
  value: Value,
  collection: Collection | undefined,
  writer: PayloadWriter,
  setting: Setting,
): Draft & { tokens: number } {
  const { job, frame, noun, matcher, window } = setting
  const { options, count, directions } = job
  const isWorthPaging = options.offset || (collection?.share ?? 0) >= LEAST_PAGED_SHARE
  const pager = new Pager(value, isWorthPaging ? collection : undefined, noun, job.promisesNext, matcher, window)
  const limit = countingLimit(frame.budget)
  const leftOut = omittedFields(job.leftOut)
  let wholeCost = window ? '' : undefined
  const render = (portion: Portion): Draft & { tokens: number } => {
    const { value: shown, cuts, notices, page, nextOffset } = pager.view(portion)
    const { text: payload, notation, tokens, considered } = writer.write(shown, limit, page)
    const truncated = cuts.length > 0
    if (truncated) {
      wholeCost ??= frame.offset > 0 ? '' : costIfNear(value, writer, frame.budget)
      notices[0] += wholeCost
    }
    // The other rows of a window come from the tool that gave it.
    const isDirected = directions !== undefined && cuts.length > (window && nextOffset ? 1 : 0)
    if (isDirected) notices.push(directions({ payload, hasNext: !window && nextOffset !== undefined }))
    const legends = legendLines([notation], payload, job)
    const text = frame.around([...notices.filter(Boolean), ...legends], payload)
    return {
      text,
      payload,
      notation,
      tokens: tokens > limit ? Number.POSITIVE_INFINITY : text === payload ? tokens : count(text),
      truncated,
      isDirected,
      omitted: [...cuts, ...leftOut],
      ...(nextOffset && { nextOffset }),
      spelling: notation,
      considered,
      legends,
      unshortened: () => considered.find((each) => each.notation === 'json')?.text ?? writeJson(shown),
    }
  }
  const likelyShare = frame.offset > 0 ? undefined : frame.budget / tokensIfNear(value, writer, frame.budget)
  const draft = outcomeOf(() => fitBudget(pager, frame, render, likelyShare))
  if (!(draft instanceof ToonsmithError)) return draft
  if (!wholeCost) throw draft
  wholeCost = ''
  return fitBudget(pager, frame, render, likelyShare)
}

/** The tokens of the whole value, or `Infinity` if it is so far over the budget that it is not worth writing. */
export function tokensIfNear(value: Value, writer: PayloadWriter, budget: number): number {
  const [reach, roomy] = [budget * BUDGETS_WITHIN_REACH, budget * MOST_CHARACTERS_PER_TOKEN]
  const tokens = budget === WHOLE || weigh(value, roomy) <= roomy ? writer.write(value, reach).tokens : WHOLE
  return tokens > reach ? WHOLE : tokens
}

/** Pages cost more than the whole, so where the whole is within reach, the reader should know. */
function costIfNear(value: Value, writer: PayloadWriter, budget: number): string {
  const tokens = budget < LEAST_BUDGET_FOR_COST ? WHOLE : tokensIfNear(value, writer, budget)
  return tokens === WHOLE ? '' : `; the whole is ${withCommas(tokens)} tokens`
}

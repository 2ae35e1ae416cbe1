import { outcomeOf } from '../errors/attempt.js'
import { listNames, withCommas } from '../errors/quote-input.js'
import { ToonsmithError } from '../errors/toonsmith-error.js'
import { findMainCollection } from '../value/main-collection.js'
import type { Value } from '../value/value.js'
import { searchData } from './ask/search.js'
import { fitBudget, MOST_CHARACTERS_PER_TOKEN } from './cut/fit-budget.js'
import { Pager, type Portion } from './cut/pager.js'
import { countingLimit, type Draft, type Job } from './draft.js'
import { draftText } from './draft-text.js'
import { Frame } from './frame.js'
import { legendLines } from './legends.js'
import { asksForData, type Omission } from './options.js'
import type { Reading } from './output.js'
import { PayloadWriter } from './payload-writer.js'
import { AS_IT_CAME, PLAIN_TEXT } from './read/interpret.js'
import { readsBack } from './read/reads-back.js'
import { reshape } from './reshape.js'
import { cheapest } from './spellings.js'
import { describeEmpty, nounFor, summarize } from './summarize.js'

const MOST_NAMED_FIELDS = 12
/** A list that is less of the value than this is one of its fields, and no reason to turn pages. */
const LEAST_PAGED_SHARE = 0.2
const BUDGETS_WITHIN_REACH = 10
/** Below this, the words would crowd out the data. */
const LEAST_BUDGET_FOR_COST = 150

/** Writes data in one of our notations, or leaves it the text that it came as, where that shows it all for no more. */
export function draftData(value: Value, { text, isNamed, remarks }: Reading, job: Job): Draft {
  const { options, policy, count } = job
  const ours = draftValue(value, { ...job, notes: [...(remarks ?? []), ...job.notes] })
  if (text === undefined || !mayKeepInput(value, job)) return ours
  const budget = options.maxTokens ?? Number.POSITIVE_INFINITY
  const whole = { ...options, maxTokens: undefined }
  const asItCame = draftText(text, AS_IT_CAME, { ...job, options: whole, policy: { ...policy, framesText: true } })
  // Any whole that fits beats a page, and a result of ours keeps the legend that it came with. The input is counted as
  // it would go out, with its last line end.
  const most = ours.truncated || remarks ? budget : (ours.tokens ?? count(ours.text))
  const rivals = [
    { notation: ours.spelling, text: ours.text, tokens: most },
    { notation: 'input', text: asItCame.text, tokens: count(asItCame.text, most) },
  ]
  // A name may be all that told the format, and the output has none.
  const isKept = cheapest(rivals, count).notation === 'input' && (!isNamed || readsBack(text, value))
  return isKept ? { ...asItCame, considered: ours.considered } : ours
}

function mayKeepInput(value: Value, { options, policy }: Job): boolean {
  const asksForMore = asksForData(options) || options.offset || options.search !== undefined
  if (!policy.mayKeepInput || asksForMore || options.summary === 'auto') return false
  return policy.saysEmpty !== 'always' || describeEmpty(value, undefined) === undefined
}

function draftValue(given: Value, job: Job): Draft {
  const { options, policy, count, directions } = job
  const shaped = reshape(given, options)
  if (options.search !== undefined && typeof shaped.value === 'string') return draftText(shaped.value, PLAIN_TEXT, job)
  const found = options.search === undefined ? undefined : searchData(shaped.value, options.search, options.noun)
  const { value } = found ?? shaped
  const notes = [...job.notes, ...(found?.notes ?? []), ...shaped.notes]
  const writer = new PayloadWriter(value, job)
  const fields = [...shaped.leftOut, ...(writer.layout?.omittedFields() ?? [])]
  if (fields.length > 0) notes.push(`fields left out: ${listNames(fields, MOST_NAMED_FIELDS)}`)

  const isPaged = options.maxTokens !== undefined || Boolean(options.offset)
  const main = isPaged || options.summary === 'auto' ? findMainCollection(value) : undefined
  const collection = writer.layout ? { path: [], value: writer.layout.records, share: 1 } : main
  const noun = options.noun ?? (found ? 'matches' : nounFor(collection))
  const isAnswer = found !== undefined || job.notes.length > 0
  const empty = isAnswer || policy.writes === 'document' ? undefined : describeEmpty(value, options.noun)
  const summary =
    options.summary === 'auto' ? (empty ? undefined : summarize(value, collection, noun)) : options.summary
  if (options.offset && !collection)
    notes.push(`offset=${options.offset} was not applied: the result has no list to page`)
  const frame = new Frame({ ...options, summary }, empty ? [empty, ...notes] : notes)

  const isWorthPaging = options.offset || (collection?.share ?? 0) >= LEAST_PAGED_SHARE
  const pager = new Pager(value, isWorthPaging ? collection : undefined, noun, options.promisesNext ?? true)
  const limit = countingLimit(frame.budget)
  let wholeCost: string | undefined
  const render = (portion: Portion): Draft & { tokens: number } => {
    const { value: shown, cuts, notices, page, nextOffset } = pager.view(portion)
    const { text: payload, notation, tokens, considered } = writer.write(shown, limit, page)
    if (cuts.length > 0) {
      wholeCost ??= frame.offset > 0 ? '' : costIfNear(value, pager, writer, frame.budget)
      notices[0] += wholeCost
      if (directions) notices.push(directions({ payload, hasNext: nextOffset !== undefined }))
    }
    const text = frame.around([...notices, ...legendLines([notation], job)], payload)
    const omitted: Omission[] = [...cuts, ...fields.map((path) => ({ kind: 'field', path }) as const)]
    return {
      text,
      payload,
      notation,
      tokens: tokens > limit ? Number.POSITIVE_INFINITY : text === payload ? tokens : count(text),
      truncated: cuts.length > 0,
      omitted,
      ...(nextOffset && { nextOffset }),
      spelling: notation,
      considered,
    }
  }
  const draft = outcomeOf(() => fitBudget(pager, frame, render))
  if (!(draft instanceof ToonsmithError)) return draft
  if (!wholeCost) throw draft
  wholeCost = ''
  return fitBudget(pager, frame, render)
}

/** Pages cost more than the whole, so where the whole is within reach, the reader should know. */
function costIfNear(value: Value, pager: Pager, writer: PayloadWriter, budget: number): string {
  const reach = budget * BUDGETS_WITHIN_REACH
  if (budget < LEAST_BUDGET_FOR_COST || !pager.weighsAtMost(budget * MOST_CHARACTERS_PER_TOKEN)) return ''
  const { tokens } = writer.write(value, reach)
  return tokens > reach ? '' : `; the whole is ${withCommas(tokens)} tokens`
}

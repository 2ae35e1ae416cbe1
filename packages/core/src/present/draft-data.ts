import { badOption } from '../errors/bad-option.js'
import { listNames } from '../errors/quote-input.js'
import { findMainCollection } from '../value/main-collection.js'
import type { Value } from '../value/value.js'
import { matcherFor } from './ask/matcher.js'
import { searchData } from './ask/search.js'
import { isLog } from './cut/digest/digest.js'
import type { Draft, Job } from './draft.js'
import type { DraftAbridged } from './draft-overview.js'
import { draftOverview } from './draft-overview.js'
import { draftPage, tokensIfNear } from './draft-page.js'
import { draftText } from './draft-text.js'
import { Frame } from './frame.js'
import { asksForData, asksQuestion, keepFor } from './options.js'
import type { Reading } from './output.js'
import { PayloadWriter } from './payload-writer.js'
import { AS_IT_CAME, PLAIN_TEXT } from './read/interpret.js'
import { readsBack } from './read/reads-back.js'
import { reshape } from './reshape.js'
import { cheapest } from './spellings.js'
import { describeEmpty, nounFor, summarize } from './summarize.js'

const MOST_NAMED_FIELDS = 12

/** Writes data in one of our notations, or leaves it the text that it came as, where that shows it all for no more. */
export function draftData(value: Value, { text, isNamed, remarks }: Reading, job: Job): Draft {
  const { options, policy, count } = job
  const ours = draftValue(value, { ...job, notes: [...(remarks ?? []), ...job.notes] })
  // The one entry that matters may be anywhere in a log, and its records have no ids to list.
  const wantsDigest =
    ours.truncated && /^(?:unusual|overview)$/.test(keepFor(options, policy.cut)) && !asksForData(options)
  if (wantsDigest && text !== undefined && isLog(text)) return draftText(text, PLAIN_TEXT, job)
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
  const asksForMore = asksForData(options) || options.offset || asksQuestion(options)
  if (!policy.mayKeepInput || asksForMore || options.summary === 'auto') return false
  return policy.saysEmpty !== 'always' || describeEmpty(value, undefined) === undefined
}

function draftValue(given: Value, job: Job): Draft {
  const { options, policy } = job
  const shaped = reshape(given, options)
  if (asksQuestion(options) && typeof shaped.value === 'string') return draftText(shaped.value, PLAIN_TEXT, job)
  if (options.lines !== undefined)
    throw badOption('lines', options.lines, 'no lines, since this result is data and has none', "search: 'timeout'")
  const matcher = matcherFor(options)
  const found =
    matcher &&
    searchData(
      shaped.value,
      matcher,
      options.noun,
      options.window && { path: [], value: shaped.value as Value[], share: 1 },
    )
  const { value } = found ?? shaped
  const notes = [...job.notes, ...(found?.notes ?? []), ...shaped.notes]
  const writer = new PayloadWriter(value, job)
  const fields = [...shaped.leftOut, ...(writer.layout?.omittedFields() ?? [])]
  if (fields.length > 0) notes.push(`fields left out: ${listNames(fields, MOST_NAMED_FIELDS)}`)

  const isPaged = options.maxTokens !== undefined || Boolean(options.offset)
  const main = isPaged || options.summary === 'auto' ? findMainCollection(value) : undefined
  const rows = writer.layout?.records ?? (options.window && (value as Value[]))
  const collection = rows ? { path: [], value: rows, share: 1 } : main
  const noun = options.noun ?? (found ? 'matches' : nounFor(collection))
  const isAnswer = found !== undefined || job.notes.length > 0
  const empty = isAnswer || policy.writes === 'document' ? undefined : describeEmpty(value, options.noun)
  const summary =
    options.summary === 'auto' ? (empty ? undefined : summarize(value, collection, noun)) : options.summary
  if (options.offset && !collection)
    notes.push(`offset=${options.offset} was not applied: the result has no list to page`)
  const frame = new Frame({ ...options, summary }, empty ? [empty, ...notes] : notes)

  // After a search, the next page starts at the first match that is not shown.
  const all = shaped.value as Value[]
  const passedIn = (shown: number): number =>
    !found ? shown : shown < (value as Value[]).length ? all.indexOf((value as Value[])[shown]) : all.length
  const window = options.window && {
    notice: (shown: number) => options.window?.notice(passedIn(shown), options.noun ?? 'items') ?? '',
  }
  const setting = { job, frame, noun, fields, matcher, window }
  const asPage = (): Draft => draftPage(value, collection, writer, setting)
  if (writer.layout || keepFor(options, policy.cut) !== 'overview') return asPage()
  // A page is drafted first only if it may be the whole.
  const page = tokensIfNear(value, writer, frame.budget) <= frame.budget ? asPage() : undefined
  if (page && !page.truncated) return page
  const draftAbridged: DraftAbridged = (shown, abridgement) =>
    draftPage(shown, abridgement.mayPage ? findMainCollection(shown) : undefined, new PayloadWriter(shown, job), {
      ...setting,
      abridgement,
    })
  return draftOverview(value, frame.budget, noun, draftAbridged) ?? page ?? asPage()
}

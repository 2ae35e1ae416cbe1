import { badOption } from '../errors/bad-option.js'
import { writeJson } from '../formats/json/write-json.js'
import { cheapest } from '../tokens/cheapest.js'
import { findMainCollection } from '../value/main-collection.js'
import type { Value } from '../value/value.js'
import { matcherFor } from './ask/matcher.js'
import { searchData } from './ask/search.js'
import { isLog } from './cut/digest/digest.js'
import type { Draft } from './draft.js'
import { draftOverview, hasShape, isFarOver } from './draft-overview.js'
import { draftPage, tokensIfNear } from './draft-page.js'
import { draftText } from './draft-text.js'
import { Frame } from './frame.js'
import { asksForData, asksQuestion, type Job } from './job.js'
import type { Reading } from './output.js'
import { PayloadWriter } from './payload-writer.js'
import { AS_IT_CAME, PLAIN_TEXT } from './read/interpret.js'
import { readsBack } from './read/reads-back.js'
import { describeEmpty, nounFor, summarize } from './summarize.js'

/** Writes data in one of our notations, or leaves it the text that it came as, where that shows it all for no more. */
export function draftData(value: Value, { text, isNamed, hasLegend }: Reading, job: Job): Draft {
  const { options, count } = job
  const ours = draftValue(value, job)
  // The one entry that matters may be anywhere in a log, and its records have no ids to list.
  const wantsDigest = ours.truncated && (job.keep === 'unusual' || job.keep === 'overview') && !asksForData(options)
  if (wantsDigest && text !== undefined && isLog(text)) return draftText(text, PLAIN_TEXT, job)
  if (text === undefined || !mayKeepInput(value, job)) return ours
  const budget = options.maxTokens ?? Number.POSITIVE_INFINITY
  const asItCame = draftText(text, AS_IT_CAME, { ...job, options: { ...options, maxTokens: undefined } })
  // Any whole that fits beats a page, and a result of ours keeps the legend that it came with. The input is counted as
  // it would go out, with its last line end.
  const most = ours.truncated || hasLegend ? budget : (ours.tokens ?? count(ours.text))
  const rivals = [
    { notation: 'ours', text: ours.text, tokens: most },
    { notation: 'input', text: asItCame.text, tokens: count(asItCame.text, most) },
  ]
  // A name may be all that told the format, and the output has none.
  const isKept = cheapest(rivals, count).notation === 'input' && (!isNamed || readsBack(text, value))
  return isKept ? { ...asItCame, considered: ours.considered } : ours
}

function mayKeepInput(value: Value, job: Job): boolean {
  const { options } = job
  const asksForMore = asksForData(options) || options.offset || asksQuestion(options) || options.summary === 'auto'
  return !asksForMore && job.window === undefined && emptinessOf(value, job) === undefined
}

/** An answer says for itself that nothing was found, and so may a tool. */
function emptinessOf(value: Value, { options, isDocument, isAnswer, notes, before }: Job): string | undefined {
  const isSilent = isDocument || isAnswer || before || notes.length > 0 || asksQuestion(options)
  return isSilent ? undefined : describeEmpty(value, options.noun)
}

function draftValue(given: Value, asked: Job): Draft {
  const { options } = asked
  if (asksQuestion(options) && typeof given === 'string') return draftText(given, PLAIN_TEXT, asked)
  if (options.lines !== undefined)
    throw badOption('lines', options.lines, 'no lines, since this result is data and has none', "search: 'timeout'")
  const matcher = matcherFor(options)
  const found =
    matcher && searchData(given, matcher, options.noun, asked.window && { path: [], value: given as Value[], share: 1 })
  const value = found ? found.value : given
  const writer = new PayloadWriter(value, asked)
  const job = { ...asked, leftOut: [...asked.leftOut, ...(writer.layout?.omittedFields() ?? [])] }
  const notes = [...(found?.notes ?? [])]

  const isPaged = options.maxTokens !== undefined || Boolean(options.offset)
  const main = isPaged || options.summary === 'auto' ? findMainCollection(value) : undefined
  const rows = writer.layout?.records ?? (job.window && (value as Value[]))
  const collection = rows ? { path: [], value: rows, share: 1 } : main
  const noun = options.noun ?? (found ? 'matches' : nounFor(collection))
  const empty = emptinessOf(value, job)
  const summary =
    options.summary === 'auto' ? (empty ? undefined : summarize(value, collection, noun)) : options.summary
  if (options.offset && !collection)
    notes.push(`offset=${options.offset} was not applied: the result has no list to page`)
  const frame = new Frame(job, summary, empty ? [empty, ...notes] : notes)

  // After a search, the next page starts at the first match that is not shown.
  const all = given as Value[]
  const passedIn = (shown: number): number =>
    !found ? shown : shown < (value as Value[]).length ? all.indexOf((value as Value[])[shown]) : all.length
  const window = job.window && {
    notice: (shown: number) => job.window?.notice(passedIn(shown), options.noun ?? 'items') ?? '',
  }
  const setting = { job, frame, noun, matcher, window }
  const asPage = (): Draft => draftPage(value, collection, writer, setting)
  const isOutlined = job.wantsOutline || (job.keep === 'overview' && !writer.layout && hasShape(value, collection))
  if (!isOutlined || options.maxTokens === undefined) return asPage()
  const tokensAsJson = job.count(writeJson(value))
  const mayFit =
    !job.wantsOutline &&
    !isFarOver(collection, tokensAsJson, frame.budget, job) &&
    tokensIfNear(value, writer, frame.budget) <= frame.budget
  const page = mayFit ? asPage() : undefined
  if (page && !page.truncated) return page
  return draftOverview(value, collection, tokensAsJson, setting) ?? page ?? asPage()
}

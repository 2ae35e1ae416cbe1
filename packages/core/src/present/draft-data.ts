import { outcomeOf } from '../errors/attempt.js'
import { checkOptions } from '../errors/bad-option.js'
import { listNames, withCommas } from '../errors/quote-input.js'
import { ToonsmithError } from '../errors/toonsmith-error.js'
import { legendOf } from '../notations/notation-table.js'
import { counterFor } from '../tokens/count-tokens.js'
import type { Counter } from '../tokens/counter.js'
import { findMainCollection } from '../value/main-collection.js'
import { normalize } from '../value/normalize.js'
import type { Value } from '../value/value.js'
import { searchData } from './ask/search.js'
import { fitBudget, MOST_CHARACTERS_PER_TOKEN } from './cut/fit-budget.js'
import { Pager, type Portion } from './cut/pager.js'
import { packPlain } from './draft-text.js'
import { Frame } from './frame.js'
import type { Omission, Packed, PackOptions, Sequel } from './options.js'
import { PayloadWriter } from './payload-writer.js'
import { reshape } from './reshape.js'
import { describeEmpty, nounFor, summarize } from './summarize.js'

const MOST_NAMED_FIELDS = 12
/** A list that is less of the value than this is one of its fields, and no reason to turn pages. */
const LEAST_PAGED_SHARE = 0.2
const BUDGETS_WITHIN_REACH = 10
/** Below this, the words would crowd out the data. */
const LEAST_BUDGET_FOR_COST = 150
/** Tokens are counted exactly up to twice the budget and this many more, which is room for any usual notice. */
const COUNTED_BEYOND = 500

/**
 * Turns a tool's result into text for a model: plain language first, then the exact data in the cheapest notation,
 * within a budget if there is one. Nothing is cut without the text saying so.
 *
 * @example
 * pack(issues, { summary: 'auto', noun: 'issues', omit: ['body'], maxTokens: 2000 }).text
 */
export function pack(input: unknown, options: PackOptions = {}): Packed {
  checkOptions(options)
  const count = counterFor(options.tokenizer)
  return options.fold && typeof input === 'string' ? packPlain(input, options, count) : packValue(input, options, count)
}

export function packValue(input: unknown, options: PackOptions & Sequel, count: Counter): Packed {
  const shaped = reshape(normalize(input, { asJson: true }), options)
  if (options.search !== undefined && typeof shaped.value === 'string') return packPlain(shaped.value, options, count)
  const found = options.search === undefined ? undefined : searchData(shaped.value, options.search, options.noun)
  const { value } = found ?? shaped
  const notes = [...(found?.notes ?? []), ...shaped.notes]
  const writer = new PayloadWriter(value, options, count)
  const fields = [...shaped.leftOut, ...(writer.layout?.omittedFields() ?? [])]
  if (fields.length > 0) notes.push(`fields left out: ${listNames(fields, MOST_NAMED_FIELDS)}`)

  const isPaged = options.maxTokens !== undefined || Boolean(options.offset)
  const main = isPaged || options.summary === 'auto' ? findMainCollection(value) : undefined
  const collection = writer.layout ? { path: [], value: writer.layout.records, share: 1 } : main
  const noun = options.noun ?? (found ? 'matches' : nounFor(collection))
  const empty = found ? undefined : describeEmpty(value, options.noun)
  const summary =
    options.summary === 'auto' ? (empty ? undefined : summarize(value, collection, noun)) : options.summary
  if (options.offset && !collection)
    notes.push(`offset=${options.offset} was not applied: the result has no list to page`)
  const frame = new Frame({ ...options, summary }, empty ? [empty, ...notes] : notes)

  const isWorthPaging = options.offset || (collection?.share ?? 0) >= LEAST_PAGED_SHARE
  const pager = new Pager(value, isWorthPaging ? collection : undefined, noun, options.promisesNext ?? true)
  const limit = 2 * frame.budget + COUNTED_BEYOND
  let wholeCost: string | undefined
  const render = (portion: Portion): Packed => {
    const { value: shown, cuts, notices, page, nextOffset } = pager.view(portion)
    const { text: payload, notation, tokens } = writer.write(shown, limit, page)
    if (cuts.length > 0) {
      wholeCost ??= frame.offset > 0 ? '' : costIfNear(value, pager, writer, frame.budget)
      notices[0] += wholeCost
      if (options.more) notices.push(options.more(nextOffset !== undefined))
    }
    const legend = options.legend ? legendOf(notation) : undefined
    const text = frame.around(legend ? [...notices, legend] : notices, payload)
    const omitted: Omission[] = [...cuts, ...fields.map((path) => ({ kind: 'field', path }) as const)]
    const total = tokens > limit ? Number.POSITIVE_INFINITY : text === payload ? tokens : count(text)
    return {
      text,
      payload,
      notation,
      tokens: total,
      truncated: cuts.length > 0,
      omitted,
      ...(nextOffset && { nextOffset }),
    }
  }
  const packed = outcomeOf(() => fitBudget(pager, frame, render))
  if (!(packed instanceof ToonsmithError)) return packed
  if (!wholeCost) throw packed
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

import { checkOptions } from '../../errors/bad-option.js'
import { listNames } from '../../errors/quote-input.js'
import { legendOf } from '../../notations/notation-table.js'
import { counterFor } from '../../tokens/count-tokens.js'
import type { Counter } from '../../tokens/counter.js'
import { findMainCollection } from '../../value/main-collection.js'
import { normalize } from '../../value/normalize.js'
import { fitBudget } from './fit-budget.js'
import { Frame } from './frame.js'
import type { Omission, Packed, PackOptions } from './pack-options.js'
import { packPlain } from './pack-text.js'
import { Pager, type Portion } from './pager.js'
import { PayloadWriter } from './payload-writer.js'
import { reshape } from './reshape.js'
import { describeEmpty, nounFor, summarize } from './summarize.js'

const MOST_NAMED_FIELDS = 12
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

export function packValue(input: unknown, options: PackOptions, count: Counter): Packed {
  const { value, notes, leftOut } = reshape(normalize(input, { asJson: true }), options)
  const writer = new PayloadWriter(value, options, count)
  const fields = [...leftOut, ...(writer.layout?.omittedFields() ?? [])]
  if (fields.length > 0) notes.push(`fields left out: ${listNames(fields, MOST_NAMED_FIELDS)}`)

  const isPaged = options.maxTokens !== undefined || Boolean(options.offset)
  const main = isPaged || options.summary === 'auto' ? findMainCollection(value) : undefined
  const collection = writer.layout ? { path: [], value: writer.layout.records } : main
  const noun = options.noun ?? nounFor(collection)
  const empty = describeEmpty(value, options.noun)
  const summary =
    options.summary === 'auto' ? (empty ? undefined : summarize(value, collection, noun)) : options.summary
  if (options.offset && !collection)
    notes.push(`offset=${options.offset} was not applied: the result has no list to page`)
  const frame = new Frame({ ...options, summary }, empty ? [empty, ...notes] : notes)

  const pager = new Pager(value, collection, noun)
  const limit = 2 * frame.budget + COUNTED_BEYOND
  const render = (portion: Portion): Packed => {
    const { value: shown, cuts, notices, page, nextOffset } = pager.view(portion)
    const { text: payload, notation, tokens } = writer.write(shown, limit, page)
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
  return fitBudget(pager, frame, render)
}

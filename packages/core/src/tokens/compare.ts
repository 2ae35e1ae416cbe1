import { outcomeOf } from '../errors/attempt.js'
import { badOption, checkOptions } from '../errors/bad-option.js'
import type { WriteOptions } from '../formats/options.js'
import { readAs } from '../formats/read-as.js'
import type { ReadableFormat } from '../formats/registry.js'
import { writeAs } from '../formats/write-as.js'
import { equalValues } from '../value/equal-values.js'
import { formatPath } from '../value/format-path.js'
import { type Collection, findMainCollection, sizeOf } from '../value/main-collection.js'
import { normalize } from '../value/normalize.js'
import { isObject, isScalar, type Value } from '../value/value.js'
import { cheapest } from './cheapest.js'
import { costliestFields, type FieldCost } from './costliest-fields.js'
import { counterFor, type Tokenizer } from './count-tokens.js'

export interface CompareOptions {
  tokenizer?: Tokenizer
  /** The text that the value was read from, to be listed as `input`. */
  input?: string
  /** A lines template. It applies to the value's main list. */
  template?: string
  /** What a million tokens cost, in any currency. */
  price?: number
}

export type ComparedFormat = 'input' | keyof typeof FORMATS | 'lines'

export interface FormatCost {
  format: ComparedFormat
  tokens: number
  /** `null` if the value has no list of records. */
  tokensPerRecord: number | null
  /** Tokens as a share of compact JSON's. */
  ratio: number
  /** Whether this very text decoded back to an equal value. */
  roundTrip: boolean
  /** Present if the text holds only the list at this path, without what wraps it. */
  listOnly?: string
  /** Present if a price was given. */
  cost?: number
}

export interface Comparison {
  /** The length of the value's main list, if it has one. */
  records: number | null
  /** Cheapest first. */
  formats: FormatCost[]
  /** The formats that cannot hold the value, and why. */
  skipped: { format: ComparedFormat; reason: string }[]
  /** The cheapest format that decoded back equal. */
  best: ComparedFormat
  recommendation: string
  costliestFields: FieldCost[]
}

/** Each in its fair, compact form. On a tie the earlier wins, so the familiar come first. */
const FORMATS = {
  'json-compact': ['json', { indentSize: 0 }],
  jsonl: ['jsonl', {}],
  csv: ['csv', { formulaGuard: false }],
  toon: ['toon', {}],
  dense: ['dense', {}],
  yaml: ['yaml', {}],
  'json-indented': ['json', {}],
  xml: ['xml', { indentSize: 0 }],
} satisfies Record<string, [ReadableFormat, WriteOptions]>

/**
 * Writes a value in every format, counts the tokens and checks that each text reads back.
 *
 * @example
 * const { formats, recommendation } = compare(await listIssues())
 */
export function compare(input: unknown, options: CompareOptions = {}): Comparison {
  checkOptions(options)
  return compareValue(input, options)
}

/** What reading the input left out, such as its comments. */
export interface Loss {
  message: string
  /** Whether the user asked for it to be read all the same, by naming its format. */
  isAccepted: boolean
}

/** What the presenter has settled already, so that a report gives no second answer. */
interface Settled {
  best: ComparedFormat
  prices: Map<ComparedFormat, number>
  loss?: Loss
}

export function compareValue(input: unknown, options: CompareOptions, settled?: Settled): Comparison {
  const { price, template } = options
  if (price !== undefined && !(typeof price === 'number' && price >= 0)) {
    throw badOption('price', price, 'the cost of a million tokens', 'price: 2.5')
  }
  const value = normalize(input)
  const count = counterFor(options.tokenizer)
  const main = Array.isArray(value) ? { path: [], value, share: 1 } : findMainCollection(value)
  const records = main ? sizeOf(main) : null
  const skipped: Comparison['skipped'] = []
  const measured: Pick<FormatCost, 'format' | 'tokens' | 'roundTrip' | 'listOnly'>[] = []
  const measure = (format: ComparedFormat, reader: ReadableFormat, text: string): void => {
    const back = outcomeOf(() => readAs(reader, text, { numbers: 'exact' }))
    const tokens = settled?.prices.get(format) ?? count(text)
    measured.push({ format, tokens, roundTrip: !(back instanceof Error) && equalValues(back, value) })
  }

  for (const format of Object.keys(FORMATS) as (keyof typeof FORMATS)[]) {
    const text = write(format, value)
    const list = format === 'jsonl' && typeof text !== 'string' ? wrappedRecords(main) : undefined
    if (typeof text === 'string') measure(format, FORMATS[format][0], text)
    else if (list) measured.push({ format, tokens: count(list.jsonl), roundTrip: false, listOnly: list.path })
    else skipped.push({ format, reason: text.problem })
  }
  if (template !== undefined) measure('lines', 'lines', writeAs('lines', main?.value ?? value, { template }))
  const [baseline] = measured
  const asItCame =
    options.input === undefined
      ? []
      : [{ format: 'input', tokens: settled?.prices.get('input') ?? count(options.input), roundTrip: true } as const]
  const cheapestOf = (costs: typeof measured): ComparedFormat =>
    cheapest(costs.map(({ format, tokens }) => ({ notation: format, text: '', tokens })).reverse(), count).notation
  const lossless = measured.filter((each) => each.roundTrip || each === baseline)
  const best = settled?.best ?? cheapestOf([...asItCame, ...lossless])
  const loss = settled?.loss

  const formats = [...measured, ...asItCame]
    .sort((a, b) => a.tokens - b.tokens)
    .map(
      ({ format, tokens, ...rest }): FormatCost => ({
        format,
        tokens,
        tokensPerRecord: records ? tokens / records : null,
        ratio: tokens / baseline.tokens,
        ...rest,
        ...(price === undefined ? {} : { cost: (tokens * price) / 1e6 }),
      }),
    )
  const winner = formats.find(({ format }) => format === best) as FormatCost
  const written = best === 'input' ? cheapestOf(lossless) : best
  const yardstick = written in FORMATS ? (written as keyof typeof FORMATS) : 'dense'
  const tokensOf = (each: Value): number | undefined => {
    const text = write(yardstick, each)
    return typeof text === 'string' ? count(text) : undefined
  }
  const total = measured.find(({ format }) => format === yardstick)?.tokens ?? 0
  const fields = costliestFields(value, total, tokensOf)
  return {
    records,
    formats,
    skipped,
    best,
    recommendation:
      loss?.isAccepted === false ? `Keep the input as it came. ${loss.message}` : recommend(winner, fields[0], loss),
    costliestFields: fields,
  }
}

function write(format: keyof typeof FORMATS, value: Value): string | { problem: string } {
  if (format === 'jsonl' && !(Array.isArray(value) && value.length > 0))
    return { problem: 'The value is not a list of records' }
  if (format === 'csv' && !isFlatTable(value)) return { problem: 'The value is not a list of flat records' }
  const [writer, options] = FORMATS[format]
  const text = outcomeOf(() => writeAs(writer, value, options))
  return typeof text === 'string' ? text.replace(/\n$/, '') : text
}

/** An object wraps a list of records if that is most of it. */
function wrappedRecords(main: Collection | undefined): { path: string; jsonl: string } | undefined {
  const isWrapped = main && main.share >= 0.5 && Array.isArray(main.value) && main.value.every(isObject)
  const jsonl = isWrapped ? write('jsonl', main.value) : undefined
  return main && typeof jsonl === 'string' ? { path: formatPath(main.path), jsonl } : undefined
}

function isFlatTable(value: Value): boolean {
  if (!Array.isArray(value) || value.length === 0) return false
  const columns = new Set<string>()
  let cells = 0
  for (const record of value) {
    if (!isObject(record) || !Object.values(record).every(isScalar)) return false
    for (const key of Object.keys(record)) columns.add(key)
    cells += Object.keys(record).length
  }
  // Records that share few keys would make a grid of mostly commas, quadratic in size.
  return columns.size * value.length <= cells * 10
}

function recommend({ format, ratio }: FormatCost, field: FieldCost | undefined, loss: Loss | undefined): string {
  const percent = (share: number): string => `${Math.round(share * 100)}%`
  let advice = `Use ${format}: ${percent(1 - ratio)} fewer tokens than compact JSON${loss ? '' : ', with nothing lost'}`
  if (format === 'input') advice = 'Keep the input as it came: no notation is cheaper'
  else if (format === 'json-compact') advice = 'Use compact JSON: no notation is cheaper'
  else if (ratio > 0.95) advice = `Compact JSON will do: the cheapest, ${format}, saves only ${percent(1 - ratio)}`
  if (field && field.share >= 0.2) advice += `; ${field.path} is ${percent(field.share)} of the cost`
  return loss && format !== 'input' ? `${advice}. ${loss.message}` : `${advice}.`
}

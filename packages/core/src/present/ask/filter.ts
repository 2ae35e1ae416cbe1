import { listNames, plural, quoteInput } from '../../errors/quote-input.js'
import { ToonsmithError } from '../../errors/toonsmith-error.js'
import { checkCalculation } from '../../formats/columns/check-calculation.js'
import { readJsonLines } from '../../formats/json/read-json.js'
import { writeJson } from '../../formats/json/write-json.js'
import { listFields } from '../../paths/list-fields.js'
import type { JqRunner } from '../../settings/options.js'
import { FilterText } from '../../syntax/filter-text.js'
import { filterFor } from '../../value/format-path.js'
import { findMainCollection } from '../../value/main-collection.js'
import { withCodesOf } from '../../value/spelled-numbers.js'
import type { Value } from '../../value/value.js'
import { fieldsOf, isScalar } from '../../value/value.js'
import type { Settings } from '../job.js'
import { selectIn } from '../omit/selector.js'
import type { Reading } from '../output.js'
import type { Data } from '../read/interpret.js'
import { findJsonParts } from '../text/json-parts.js'
import type { Found } from './search.js'

export type Answer = Reading & {
  what: Data
  /** Of the filter, one by one. */
  outputs: Value[]
}

const MOST_NAMED_FIELDS = 30

/** Filters what `fields` and `omit` allow of data, or the JSON that stands on lines of its own in a text. */
export async function filterReading(
  reading: Reading,
  filter: string,
  settings: Settings,
  run: JqRunner | undefined,
): Promise<Answer> {
  const { what, text = '', notes = [], leftOut = [], before, after } = selectIn(reading, settings)
  const data = what.kind === 'data' ? what.value : jsonIn(text)
  if (run === undefined)
    throw new ToonsmithError({
      code: 'BAD_FILTER',
      problem: 'This server has no jq',
      expected: 'another question',
      hint: 'Use search, regex or path.',
    })
  if (data === undefined) {
    const detail = what.kind === 'data' ? undefined : what.detail
    const hint = `Use search for text.${detail === undefined ? '' : ` ${detail}`}`
    throw new ToonsmithError({
      code: 'BAD_FILTER',
      problem: 'This result is plain text',
      expected: 'data, for jq',
      hint,
    })
  }
  if (what.kind === 'data' && what.fields) checkCalculation(new FilterText(filter), what.fields, false)
  const answer = await applyFilter(data, filter, run)
  return {
    what: { kind: 'data', value: answer.value, warnings: what.kind === 'data' ? what.warnings : [] },
    notes: [...notes, ...unseenBy(filter, leftOut), ...answer.notes],
    before,
    after,
    leftOut: [],
    isAnswer: true,
    outputs: answer.outputs,
  }
}

/** A note on the fields that a filter names and that were left out. To jq they are `null`, so its answer would mislead. */
export function unseenBy(filter: string, leftOut: readonly string[]): string[] {
  const words = filter.split(/\W+/)
  const named = leftOut.filter((path) => {
    const [, quoted, bare] = /("(?:[^"\\]|\\.)*")$|([^.\]]+)$/.exec(path) ?? []
    return quoted ? filter.includes(quoted) : filter.includes(`"${bare}"`) || words.includes(bare)
  })
  return named.length > 0
    ? [`The filter cannot see these fields, which are left out: ${listNames(named, MOST_NAMED_FIELDS)}`]
    : []
}

/** Several documents are a list. */
export function jsonIn(text: string): Value | undefined {
  const values = findJsonParts(text).flatMap((part) => part.values)
  return values.length > 1 ? values : values[0]
}

/** One output of a filter is the answer, and several are a list. */
export function readOutputs(printed: string): { answer: Value; outputs: Value[] } {
  const outputs = [...readJsonLines(printed, { numbers: 'spelled' })]
  return { answer: outputs.length === 1 ? outputs[0] : outputs, outputs }
}

async function applyFilter(value: Value, filter: string, run: JqRunner): Promise<Found<Value> & { outputs: Value[] }> {
  const outcome = await run(writeJson(value), filter)
  if ('fault' in outcome) {
    const isForOneRecord = Array.isArray(value) && /Cannot index array with (?:string )?\(?"/.test(outcome.fault)
    throw new ToonsmithError({
      code: 'BAD_FILTER',
      problem: `The jq filter ${quoteInput(filter)} failed: ${outcome.fault}`,
      expected: `a filter for ${describeShape(value)}`,
      hint: isForOneRecord
        ? `The filter is given the whole list. To run it on each record: .[] | ${filter}`
        : `For example: ${exampleFor(value)}`,
    })
  }
  const { answer, outputs } = readOutputs(outcome.output)
  // A mistyped field is no error to jq.
  const isBlank = [answer].flat().every((each) => each === null)
  return {
    value: withCodesOf(value, answer),
    outputs,
    notes: isBlank ? [`The filter found nothing in ${describeShape(value)}.`] : [],
  }
}

function describeShape(value: Value): string {
  const fields = listFields(value).sort((a, b) => a.split('.').length - b.split('.').length)
  const kind = Array.isArray(value) ? `a list of ${plural(value.length, 'item')}` : quoteInput(value)
  return fields.length > 0 ? `${kind} with the fields ${listNames(fields, MOST_NAMED_FIELDS)}` : kind
}

export function exampleFor(value: Value): string {
  const { path = [], value: records = {} } = findMainCollection(value) ?? {}
  const start = filterFor(path)
  const [key] = Object.keys(fieldsOf(Object.values(records)[0]))
  if (key === undefined) return isScalar(value) ? '.' : `${start} | length`
  return `[${start}[] | ${filterFor([key])}]`
}

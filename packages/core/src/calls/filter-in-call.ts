import { outcomeOf } from '../errors/attempt.js'
import { quoteInput } from '../errors/quote-input.js'
import { ToonsmithError } from '../errors/toonsmith-error.js'
import { writeJson } from '../formats/json/write-json.js'
import { jqFor } from '../jq/run-jq.js'
import { exampleFor, jsonIn, readOutputs, unseenBy } from '../present/ask/filter.js'
import { readOutput } from '../present/read/read-output.js'
import { hasBudget } from '../settings/config.js'
import type { JqRunner, ToolSettings } from '../settings/options.js'
import { fieldsOf, isObject, isScalar, type Value, type ValueObject } from '../value/value.js'
import { type Call, type Filtered, type Outcome, withNote } from './call.js'
import { reachesModel } from './content-blocks.js'
import { REST_TOOL } from './keep/rest-tool.js'
import { indexOfMain, type Prepared, prepare } from './prepare.js'
import { saysItWrites } from './tool-facts.js'

/** Whether a tool gets the argument `jq`. That depends on its definition and its settings alone. */
export function takesFilter({ inputSchema, annotations }: ValueObject, settings: ToolSettings): boolean {
  const { properties, $ref, anyOf, oneOf, allOf } = fieldsOf(inputSchema)
  // Where the arguments are described elsewhere, one of them may be named jq, or ours be forbidden.
  const isPlain = isObject(inputSchema) && ($ref ?? anyOf ?? oneOf ?? allOf ?? fieldsOf(properties).jq) === undefined
  const isOurs = hasBudget(settings) && settings.enabled !== false && !settings.verbatim
  return isPlain && isOurs && !saysItWrites(annotations) && jqFor(settings) !== undefined
}

export const FILTER_WORDS = 'jq filter for result'

/** @param isStrict Whether a provider may insist that every argument is required. Ours is then nullable. */
export function withFilterArgument(schema: ValueObject, isStrict = false): ValueObject {
  const jq = { type: isStrict ? ['string', 'null'] : 'string', description: FILTER_WORDS }
  const required = isStrict && { required: [...[schema.required ?? []].flat(), 'jq'] }
  return { ...schema, properties: { ...fieldsOf(schema.properties), jq }, ...required }
}

/** The arguments that the tool sees, and the filter. A model that must fill every argument passes `null` or nothing. */
export function takeFilter({ jq, ...args }: ValueObject): { args: ValueObject; filter?: string } {
  const filter =
    typeof jq === 'string'
      ? jq.trim()
      : jq === undefined || jq === null || jq === false
        ? ''
        : 'error("jq must be a string")'
  return { args, filter: filter === '' || filter === '.' || filter === 'null' ? undefined : filter }
}

const NOT_DATA = 'jq was not applied, since this result is plain text.'
const LONGEST_QUOTED = 200

/** Puts the output of a filter in the place of a result. An error, and text with no data in it, stay. */
export async function filterOutcome(call: Call, outcome: Outcome, filter: string): Promise<Outcome> {
  // Whoever gives a filter takes the result for data, even if it is a file.
  const prepared = outcomeOf(() => prepare({ ...call, settings: { ...call.settings, verbatim: false } }, outcome))
  if (prepared instanceof ToonsmithError || prepared.result.isError === true) return outcome
  const { reading } = prepared.parts[indexOfMain(prepared.parts)] ?? {}
  const { what } = reading?.what.kind === 'data' ? reading : readOutput({ text: reading?.text ?? '' })
  const value = what.kind === 'data' ? what.value : jsonIn(reading?.text ?? '')
  if (reading === undefined || value === undefined) return withNote(prepared.selected, NOT_DATA)

  const { scope } = reading
  const unseen = unseenBy(filter, prepared.report.leftOut)
  const notes = [...unseen, reading.before, reading.after, ...wordsBeside(prepared), scope].filter(
    (each): each is string => Boolean(each),
  )
  const filtered = (more: Partial<Filtered>): Outcome => ({ value: { toonsmith: 'filtered', value, notes, ...more } })
  const outlined = (lines: string[], isError?: true): Outcome =>
    filtered({ notes: [...lines, ...notes], wantsOutline: true, ...(scope && { scope }), ...(isError && { isError }) })
  const ending = await (jqFor(call.settings) as JqRunner)(writeJson(value), filter, { signal: call.signal })
  if ('fault' in ending) {
    const next = `ask ${REST_TOOL.name}${call.mayRepeat ? ', or call again,' : ''} with a filter such as ${exampleFor(value)}`
    const error = `Error: The tool ran, but the jq filter ${quoteInput(filter)} failed: ${ending.fault}`
    return outlined([error, 'Expected: a filter for the outline below', `Next: ${next}`], true)
  }
  const { answer, outputs } = readOutputs(ending.output)
  if (!isNothing(answer)) return filtered({ value: answer })
  const json = writeJson(answer)
  const found = outputs.length === 0 ? 'no output' : json.length <= LONGEST_QUOTED ? json : 'only nulls'
  return outlined([`The filter gave ${found}. A wrong path gives that too, so check it against this outline.`])
}

/** A mistyped field is no error to jq: it gives `null`, selects nothing, and counts 0. */
function isNothing(value: Value): boolean {
  const holdsOnlyNulls = (each: Value): boolean =>
    isScalar(each) ? each === null : Object.keys(each).length > 0 && Object.values(each).every(holdsOnlyNulls)
  return holdsOnlyNulls(value) || ['0', '[]', '{}'].includes(typeof value === 'string' ? '' : shortJson(value))
}

const shortJson = (value: Value): string => (isScalar(value) || Object.keys(value).length === 0 ? writeJson(value) : '')

/** A short text beside the data may be a warning. */
function wordsBeside({ parts, result }: Prepared): string[] {
  const main = parts[indexOfMain(parts)]
  const short = parts.filter((part) => part !== main && (part.reading.text ?? '').length <= LONGEST_QUOTED).slice(0, 3)
  const shown = new Set([main, ...short].flatMap(({ blocks }) => blocks))
  const others = result.content.filter((block) => reachesModel(block) && !shown.has(block)).length
  const rest =
    others > 0 ? [`The filter did not see ${others} other block${others > 1 ? 's' : ''} of the result, not shown.`] : []
  return [...short.map(({ reading }) => reading.text ?? ''), ...rest]
}

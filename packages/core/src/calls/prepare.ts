import { Selector } from '../present/omit/selector.js'
import type { Reading } from '../present/output.js'
import { copyValue } from '../value/key-order.js'
import { normalize } from '../value/normalize.js'
import { fieldsOf, isObject, type Value, type ValueObject } from '../value/value.js'
import { type Call, type CallSettings, isFiltered, type Outcome } from './call.js'
import { wordsIn } from './content-blocks.js'
import { omitFrom } from './omit-from-result.js'
import { isPage, openPage, PAGE_KEY, type PageFacts, scopeOf, windowOf } from './page.js'
import {
  type BlockPart,
  forOtherParts,
  mainBlockOf,
  originOf,
  type Provenance,
  partsOfBlocks,
  readPart,
} from './result-parts.js'
import { withStructured } from './structured-content.js'

/** A result that has been read, and has yet to be fitted to its budget. */
export interface Prepared {
  call: Call
  selected: Outcome
  /** As it would go out, with its text as it came. */
  result: ValueObject & { content: Value[] }
  provenance: Provenance
  /** What `omit` and `fields` have to say. */
  report: ReturnType<Selector['report']>
  parts: BlockPart[]
}

/** Only the user's own word that a result is a file wins over `omit`. */
export const selectorFor = (settings: CallSettings): Selector =>
  new Selector(settings.verbatim ? {} : { ...settings, labels: undefined })

export function prepare(given: Call, outcome: Outcome): Prepared {
  const filtered = 'value' in outcome && isFiltered(outcome.value) ? outcome.value : undefined
  // The words and the fields that were chosen for a result are not meant for an answer about it.
  const call = filtered ? { ...given, settings: forAnswer(given.settings) } : given
  const { settings } = call
  const whole =
    'result' in outcome ? { result: normalize(outcome.result, { asJson: true }) as ValueObject } : (filtered ?? outcome)
  const selector = selectorFor(settings)
  const selected = omitFrom(whole, selector)
  const common = { call, selected, report: selector.report() }
  if ('result' in selected) return { ...common, ...partsOfResult(call, selected.result, selected !== whole) }

  const { value } = selected
  const text = typeof value === 'string' ? value : undefined
  const provenance = { origin: text === undefined ? undefined : originOf(call, text), isChanged: selected !== whole }
  const { rows = value, facts } = isPage(value) ? openPage(value, call) : {}
  const { notes, wantsOutline, scope, isError } = filtered ?? {}
  const read = readPart(text === undefined ? { value: rows } : { text }, provenance, settings)
  const reading = filtered ? { ...read, notes, wantsOutline, scope, isAnswer: true } : read
  const blocks = [{ type: 'text', text: '' }]
  const part = { blocks, reading, settings }
  return {
    ...common,
    result: { content: blocks, ...(isError && { isError }) },
    provenance,
    parts: [facts ? asPage(part, facts) : part],
  }
}

function forAnswer(settings: CallSettings): CallSettings {
  const { omit, maxChars, verbatim } = settings
  return { ...forOtherParts(settings), omit, sharedPaths: omit, maxChars, verbatim }
}

function asPage(part: BlockPart, facts: PageFacts): BlockPart {
  const { what } = part.reading
  const scope = scopeOf(facts, what.kind === 'data' ? (what.value as Value[]).length : 0)
  return { ...part, reading: { ...part.reading, scope }, way: { window: windowOf(facts) } }
}

/** A page that `wrapTool` has written loses its notice, which is written anew for as many rows as then fit. */
function reopened(part: BlockPart, facts: PageFacts): BlockPart {
  const { what, before = '' } = part.reading
  if (what.kind !== 'data' || !Array.isArray(what.value)) return part
  const notice = windowOf(facts).notice(what.value.length, 'items')
  const lines = before.split('\n')
  const reading: Reading = { ...part.reading, before: lines.filter((line) => line !== notice).join('\n') }
  return lines.includes(notice) ? asPage({ ...part, reading }, facts) : part
}

function partsOfResult(
  call: Call,
  given: ValueObject,
  isChanged: boolean,
): Pick<Prepared, 'result' | 'provenance' | 'parts'> {
  const { settings, isForApp } = call
  const { structuredContent, ...rest } = given
  const isLeftAlone = isForApp || settings.enabled === false || !Array.isArray(given.content ?? [])
  const drops = settings.textOnly && structuredContent !== undefined && !isLeftAlone
  const blocks = isLeftAlone ? [] : ((given.content ?? []) as Value[])
  const result = drops ? { ...rest, content: withStructured(blocks, structuredContent) } : (given as Prepared['result'])
  // A part knows its blocks by their identity.
  if (new Set(blocks).size < blocks.length)
    return partsOfResult(call, { ...given, content: blocks.map(copyValue) }, isChanged)
  const content = isLeftAlone ? [] : (result.content ?? [])
  const origin = given.isError === true ? 'raw' : originOf(call, wordsIn(mainBlockOf(content)) ?? '')
  const provenance = { origin, isChanged } as const
  const parts = partsOfBlocks(content, provenance, settings)
  const facts = fieldsOf(given._meta)[PAGE_KEY]
  const isOfPage = isObject(facts) && typeof facts.size === 'number' && parts.length === 1
  return { result, provenance, parts: isOfPage ? [reopened(parts[0], facts as object as PageFacts)] : parts }
}

export function indexOfMain(parts: BlockPart[]): number {
  const sizeOf = (at: number): number => parts[at].reading.text?.length ?? 0
  return parts.reduce((best, _, at) => (sizeOf(at) > sizeOf(best) ? at : best), 0)
}

import { ToonsmithError } from '../errors/toonsmith-error.js'
import { Selector } from '../present/omit/selector.js'
import type { Presented } from '../present/presented.js'
import { isGuarded } from '../settings/config.js'
import { counterFor } from '../tokens/count-tokens.js'
import { normalize } from '../value/normalize.js'
import { copyValue, fieldsOf, type Value, type ValueObject } from '../value/value.js'
import type { Call, CallSettings, Outcome } from './call.js'
import { headedWords, reachesModel, wordsIn } from './content-blocks.js'
import { type Keeper, type Place, writeAndKeep } from './keep/keeper.js'
import { omitFrom } from './omit-from-result.js'
import { isPage, windowOn } from './page.js'
import {
  type BlockPart,
  blockFor,
  forOtherParts,
  joinParts,
  mainBlockOf,
  originOf,
  type Provenance,
  partsOfBlocks,
  readPart,
} from './result-parts.js'
import { isWhole, shareBudget } from './share-budget.js'
import { withStructured } from './structured-content.js'
import { errorResult } from './tool-error.js'

/** What the model gets for one call. */
export interface Reply {
  /** In the shape of MCP. It is the very result that the tool gave, if nothing changed. */
  result: ValueObject
  /** What the tool gave, without what `omit` and `fields` take. */
  selected: Outcome
  /** Of its longest text, unless it was left alone. */
  main?: Presented
  isCut: boolean
  /** Where what was cut is to be kept. */
  cuts: Place[]
}

/** A result that has been read, and has yet to be fitted to its budget. */
interface Prepared {
  call: Call
  selected: Outcome
  /** As it would go out, with its text as it came. */
  result: ValueObject & { content: Value[] }
  provenance: Provenance
  /** What `omit` and `fields` have to say. */
  report: ReturnType<Selector['report']>
  parts: BlockPart[]
}

/** Where each part would have less than this, several that are cut are cut as one. */
const LEAST_SHARE = 200

/** Handles the outcome of one call, and keeps what its budget cuts. It waits only if the keeper does. */
export function replyAndKeep(call: Call, outcome: Outcome, keeper: Keeper | undefined): Reply | Promise<Reply> {
  return writeAndKeep((each) => replyTo(call, outcome, each), keeper)
}

/** The same, but nothing is kept until the caller says so. */
export function replyTo(call: Call, outcome: Outcome, keeper?: Keeper): Reply {
  try {
    return write(prepare(call, outcome), keeper)
  } catch (error) {
    // A result that nothing was to be taken from may as well go out as it came.
    if ('result' in outcome && !isGuarded(call.settings)) throw error
    return replyToFailure(call, error)
  }
}

/** For what a tool threw, and for failures of our own. */
export function replyToFailure(call: Call, failure: unknown, keeper?: Keeper): Reply {
  const { omit, maxTokens, maxChars, tokenizer, verbatim } = call.settings
  const selector = selectorFor({ omit, verbatim })
  const result = errorResult(failure, (text) => selector.ofTextOrWithheld(text)) as ValueObject
  try {
    return write(prepare({ ...call, settings: { maxTokens, maxChars, tokenizer } }, { result }), keeper)
  } catch {
    // Not even the notice of a cut fits.
    return { result, selected: { result }, isCut: false, cuts: [] }
  }
}

/** Only the user's own word that a result is a file wins over `omit`. */
export const selectorFor = (settings: CallSettings): Selector =>
  new Selector(settings.verbatim ? {} : { ...settings, labels: undefined })

function prepare(call: Call, given: Outcome): Prepared {
  const { settings } = call
  const outcome = 'result' in given ? { result: normalize(given.result, { asJson: true }) as ValueObject } : given
  const selector = selectorFor(settings)
  const selected = omitFrom(outcome, selector)
  const common = { call, selected, report: selector.report() }
  if ('result' in selected) return { ...common, ...partsOfResult(call, selected.result, selected !== outcome) }

  const { value } = selected
  const text = typeof value === 'string' ? value : undefined
  const provenance = { origin: text === undefined ? undefined : originOf(call, text), isChanged: selected !== outcome }
  const { rows = value, window } = isPage(value) ? windowOn(value, settings.offsetFrom ?? 'offset', call.cursor) : {}
  const reading = readPart(text === undefined ? { value: rows } : { text }, provenance, settings)
  const blocks = [{ type: 'text', text: '' }]
  return { ...common, result: { content: blocks }, provenance, parts: [{ blocks, reading, settings, way: { window } }] }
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
  return { result, provenance, parts: partsOfBlocks(content, provenance, settings) }
}

function write(prepared: Prepared, keeper: Keeper | undefined): Reply {
  const { call, selected, result, provenance } = prepared
  const { settings } = call
  const budget = budgetOf(prepared)
  const fit = (some: BlockPart[]) => {
    const parts = withWordsAround(some, prepared)
    return { parts, ...shareBudget(parts, lessHeadings(budget, parts), keeper) }
  }
  let fitted = fit(prepared.parts)
  const cut = fitted.shown.filter((each) => !isWhole(each))
  const isCrowded = cut.length > 2 || (cut.length === 2 && (budget.maxTokens ?? 0) < 2 * LEAST_SHARE)
  if (isCrowded || cut.some(({ presented }) => presented instanceof ToonsmithError))
    fitted = fit(prepared.parts.length > 1 ? joinParts(prepared.parts, provenance, settings) : prepared.parts)

  const { parts, shown, cuts } = fitted
  const tooSmall = shown.find(({ presented }) => presented instanceof ToonsmithError)
  const total = (): number => counterFor(settings.tokenizer)(shown.map(({ text }) => text).join('\n'))
  // Of an error, the bare notice is all that is left to say.
  if (tooSmall && (result.isError !== true || total() > (budget.maxTokens ?? 0))) throw tooSmall.presented

  const replaced = new Map(
    parts.flatMap((part, at) =>
      part.blocks.map((block, index): [Value, Value[]] => [block, index === 0 ? [blockFor(part, shown[at].text)] : []]),
    ),
  )
  const blocks = [...(Array.isArray(result.content) ? result.content : [])]
  const content = [...new Set([...blocks, ...replaced.keys()])].flatMap((block) => replaced.get(block) ?? [block])
  const isSame = content.length === blocks.length && content.every((block, at) => block === blocks[at])
  const main = shown[indexOfMain(parts.slice(0, prepared.parts.length))]?.presented
  return {
    result: isSame ? result : { ...result, content },
    selected,
    main: main instanceof ToonsmithError ? undefined : main,
    isCut: !shown.every(isWhole),
    cuts,
  }
}

function budgetOf({ call: { settings }, result, parts }: Prepared): CallSettings {
  const { keepWhole = [], tokenizer } = settings
  const isFile = parts[indexOfMain(parts)]?.reading.what.kind === 'verbatim'
  const isKept = result.isError === true ? keepWhole.includes('errors') : isFile && keepWhole.includes('files')
  return isKept || typeof settings.maxTokens !== 'number' ? { tokenizer } : settings
}

/** A client shows a resource under its address. */
function lessHeadings(budget: CallSettings, parts: BlockPart[]): CallSettings {
  const headings = parts.flatMap(
    ({ blocks }) => (blocks.length === 1 && fieldsOf(fieldsOf(blocks[0]).resource).uri) || [],
  )
  if (typeof budget.maxTokens !== 'number' || headings.length === 0) return budget
  const taken = counterFor(budget.tokenizer)(`${headings.join('\n')}\n`) + headings.length
  return { ...budget, maxTokens: Math.max(0, budget.maxTokens - taken) }
}

function indexOfMain(parts: BlockPart[]): number {
  const sizeOf = (at: number): number => parts[at].reading.text?.length ?? 0
  return parts.reduce((best, _, at) => (sizeOf(at) > sizeOf(best) ? at : best), 0)
}

/** The main part gets the caller's words and ours. A finished result keeps its own text, and gains blocks for our remarks. */
function withWordsAround(parts: BlockPart[], { call, selected, result, report }: Prepared): BlockPart[] {
  const { settings, mended = [], remarks = [] } = call
  const mends = mended.length > 0 ? [`Arguments mended: ${mended.join('; ')}`] : []
  const main = indexOfMain(parts)
  const worded = parts.map((part, at): BlockPart => {
    if (at !== main) return part
    const { reading, way } = part
    const notes = [...('value' in selected ? mends : []), ...(reading.notes ?? []), ...report.notes]
    const own = result.isError === true ? forOtherParts(settings) : settings
    return {
      ...part,
      reading: { ...reading, notes, leftOut: report.leftOut },
      settings: way?.window ? { ...own, offset: undefined } : own,
      way: { ...way, takesOffset: (settings.offsetFrom ?? settings.offset) !== undefined },
    }
  })
  const added = [...remarks, ...('value' in selected ? [] : mends)].map((text) => ({ type: 'text', text }))
  return [...worded, ...partsOfBlocks(added, { origin: 'raw', isChanged: false }, forOtherParts(settings))]
}

/** All that the model reads of a reply, for a framework that takes one string. */
export function textOfReply({ result }: Reply): string {
  const blocks = (result.content as Value[]).filter(reachesModel)
  return blocks.map((block) => headedWords(block) ?? `[${fieldsOf(block).type} left out]`).join('\n')
}

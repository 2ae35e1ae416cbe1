import { ToonsmithError } from '../errors/toonsmith-error.js'
import type { Presented } from '../present/presented.js'
import { isGuarded } from '../settings/config.js'
import { counterFor } from '../tokens/count-tokens.js'
import { fieldsOf, type Value, type ValueObject } from '../value/value.js'
import type { Call, CallSettings, Outcome } from './call.js'
import { headedWords, reachesModel } from './content-blocks.js'
import { type Keeper, type Place, writeAndKeep } from './keep/keeper.js'
import { indexOfMain, type Prepared, prepare, selectorFor } from './prepare.js'
import { type BlockPart, blockFor, forOtherParts, joinParts, partsOfBlocks } from './result-parts.js'
import { isWhole, shareBudget } from './share-budget.js'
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
  if (tooSmall && (result.isError !== true || 'value' in selected || total() > (budget.maxTokens ?? 0)))
    throw tooSmall.presented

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

/** The main part gets the caller's words and ours. A finished result keeps its own text, and gains blocks for our remarks. */
function withWordsAround(parts: BlockPart[], { call, selected, result, report }: Prepared): BlockPart[] {
  const { settings, mended = [], remarks = [] } = call
  const mends = mended.length > 0 ? [`Arguments mended: ${mended.join('; ')}`] : []
  const main = indexOfMain(parts)
  const worded = parts.map((part, at): BlockPart => {
    if (at !== main) return part
    const { reading, way } = part
    const notes = [...('value' in selected ? mends : []), ...(reading.notes ?? []), ...report.notes]
    const own = result.isError === true && !reading.wantsOutline ? forOtherParts(settings) : settings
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

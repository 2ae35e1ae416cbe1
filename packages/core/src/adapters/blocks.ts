import { parseContainer } from '../formats/json/read-json.js'
import { audienceOf, headedWords, isForModelOnly, textOf, withWords, wordsIn } from '../mcp/content-blocks.js'
import type { PresentOptions } from '../present/options.js'
import type { Presenter } from '../present/presenter.js'
import type { Origin } from '../present/source/origin.js'
import type { Value } from '../value/value.js'
import { fieldsOf } from '../value/value.js'

/** Writes one text. `isResource` marks a document, which may be cut but never respelled. */
type TextWriter = (text: string, maxTokens: number | undefined, isResource: boolean) => string

export interface Sharing {
  origin: Origin | undefined
  /** Whether embedded resources are held to the budget too. */
  cutsResources: boolean
}

/** The longest text among a result's blocks, by which the result is judged. */
export function mainBlockOf(blocks: Value[]): Value {
  const sizeOf = (block: Value): number => wordsIn(block)?.length ?? 0
  return blocks.reduce((best, block) => (sizeOf(block) > sizeOf(best) ? block : best), null)
}

/**
 * Presents the blocks of an MCP result that only the model reads, under one budget for them all. The others keep their
 * places. Returns `blocks` itself if nothing changes.
 */
export function presentBlocks(
  presenter: Presenter,
  blocks: Value[],
  sharing: Sharing,
  options: PresentOptions,
): Value[] {
  const { count } = presenter.host
  const budget = options.maxTokens
  const write: TextWriter = (text, maxTokens, isResource) =>
    presenter.present({ text, source: isResource ? 'file' : (sharing.origin ?? 'pipe') }, { ...options, maxTokens })
      .text
  const readWords = budget !== undefined && sharing.cutsResources ? wordsIn : textOf
  const ours = blocks.filter((block) => readWords(block) !== undefined && isForModelOnly(block))
  const rewrite = (block: Value, maxTokens: number | undefined): Value =>
    withWords(block, write(wordsIn(block) as string, maxTokens, textOf(block) === undefined))
  const replace = (replacements: (readonly [Value, Value[]])[]): Value[] => {
    const byBlock = new Map(replacements)
    const rewritten = blocks.flatMap((block) => byBlock.get(block) ?? [block])
    return rewritten.length === blocks.length && rewritten.every((block, at) => block === blocks[at])
      ? blocks
      : rewritten
  }
  if (budget === undefined || ours.length < 2) return replace(ours.map((block) => [block, [rewrite(block, budget)]]))

  const sizes = ours.map((block) => count(wordsIn(block) as string))
  const largest = sizes.reduce((best, size, at) => (size > sizes[best] ? at : best), 0)
  const others = sizes.reduce((sum, size) => sum + size) - sizes[largest]
  if (others + sizes[largest] <= budget || others <= budget / 2)
    return replace(ours.map((block, at) => [block, [rewrite(block, at === largest ? budget - others : undefined)]]))

  // Many blocks, as in one for each record, are paged as one list or one text for each audience.
  const groups = [true, false]
    .map((isStated) => ours.filter((block) => audienceOf(block).length > 0 === isStated))
    .filter((group) => group.length > 0)
  return replace(
    groups.flatMap((group) => {
      const joined = joinBlocks(group, Math.floor(budget / groups.length), sharing, write)
      return group.map((block, at) => [block, at === 0 ? [joined] : []] as [Value, Value[]])
    }),
  )
}

function joinBlocks(group: Value[], budget: number, { origin }: Sharing, write: TextWriter): Value {
  const texts = group.map((block) => headedWords(block) as string)
  const isList = origin === undefined && texts.length > 1 && texts.every((text) => parseContainer(text) !== undefined)
  const holdsResource = group.some((block) => textOf(block) === undefined)
  const { resource: _, ...first } = fieldsOf(group[0])
  return {
    ...first,
    type: 'text',
    text: write(isList ? `[${texts.join(',')}]` : texts.join('\n'), budget, holdsResource),
  }
}

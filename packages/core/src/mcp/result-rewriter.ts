import { legendsOf } from '../interpret/fold-text.js'
import { interpret } from '../interpret/interpret.js'
import type { Origin } from '../interpret/origin.js'
import { originOfCall } from '../interpret/origin.js'
import type { Counter } from '../tokens/counter.js'
import type { JqRunner } from '../tools/ask/filter.js'
import type { Packed, PackOptions } from '../tools/pack/pack-options.js'
import { packOutput } from '../tools/pack/pack-output.js'
import { RestStore } from '../tools/store/rest-store.js'
import type { Value, ValueObject } from '../value/value.js'
import { fieldsOf } from '../value/value.js'
import { ownSettings, type ProxyConfig, settingsFor } from './config.js'
import { textOf, withStructured } from './structured-content.js'

export interface RewriteOptions {
  config: ProxyConfig
  textOnly?: boolean
  legend?: boolean
}

/** Options that ask for something other than a cheaper spelling, and so apply even where they cost tokens. */
const SHAPING: (keyof PackOptions)[] = ['fields', 'omit', 'labels', 'template', 'summary', 'notes', 'context', 'next']

const LEAST_BUDGET_FOR_LEGEND = 1000

/** Re-encodes the results of one session's tool calls. */
export class ResultRewriter {
  readonly store: RestStore
  /** The legends that the model has been given. */
  private readonly explained = new Set<string>()

  constructor(
    private readonly options: RewriteOptions,
    private readonly count: Counter,
    runJq?: JqRunner,
  ) {
    this.store = new RestStore(count, runJq)
  }

  /** Returns `result` itself if there is nothing to change. */
  rewrite(result: ValueObject, tool: string, args: ValueObject): ValueObject {
    const { config, textOnly } = this.options
    const settings = settingsFor(config, tool)
    const { structuredContent, content = [], ...rest } = result
    if (result.isError === true || settings.enabled === false || !Array.isArray(content)) return result
    const drops = textOnly && structuredContent !== undefined
    const blocks = drops ? withStructured(content, structuredContent) : content
    const origin = settings.verbatim === undefined ? originOfCall(tool, args) : settings.verbatim ? 'file' : undefined
    // A file is cut only by a budget that was set for its very tool.
    const budget = origin === 'file' ? ownSettings(config, tool).pack?.maxTokens : settings.pack?.maxTokens
    const options = { fold: settings.fold, ...settings.pack, maxTokens: budget }
    const rewritten = this.rewriteBlocks(blocks, origin, options)
    if (drops) return { content: rewritten, ...rest }
    return rewritten.length === content.length && rewritten.every((block, at) => block === content[at])
      ? result
      : { ...result, content: rewritten }
  }

  /** A budget is for all text blocks together. */
  private rewriteBlocks(blocks: Value[], origin: Origin | undefined, options: PackOptions): Value[] {
    const rewrite = (block: Value, maxTokens: number | undefined, text = textOf(block)): Value => {
      const cheaper = text === undefined ? text : this.rewriteText(text, origin, { ...options, maxTokens })
      return cheaper === undefined || cheaper === textOf(block) ? block : { ...fieldsOf(block), text: cheaper }
    }
    const { maxTokens: budget } = options
    const texts = blocks.flatMap((block) => textOf(block) ?? [])
    if (budget === undefined || texts.length < 2) return blocks.map((block) => rewrite(block, budget))

    const sizes = blocks.map((block) => this.count(textOf(block) ?? ''))
    const largest = sizes.reduce((best, size, at) => (size > sizes[best] ? at : best), 0)
    const others = sizes.reduce((sum, size) => sum + size) - sizes[largest]
    if (others + sizes[largest] <= budget || others <= budget / 2) {
      return blocks.map((block, at) => rewrite(block, at === largest ? budget - others : undefined))
    }
    // Many blocks, as in one for each record, are paged as one list or one text.
    const allJson = texts.every((text) => interpret(text, { origin, jsonOnly: true }).kind === 'data')
    const first = blocks.findIndex((block) => textOf(block) !== undefined)
    const joined = rewrite(blocks[first], budget, allJson ? `[${texts.join(',')}]` : texts.join('\n'))
    return blocks.flatMap((block, at) => (at === first ? [joined] : textOf(block) === undefined ? [block] : []))
  }

  private rewriteText(text: string, origin: Origin | undefined, given: PackOptions): string {
    const { count } = this
    const what = interpret(text, { origin, jsonOnly: !given.fold })
    const fold = given.fold && what.kind === 'text'
    const options = what.kind === 'data' ? given : { maxTokens: given.maxTokens, legend: given.legend, fold }
    if (text === '' || (what.kind !== 'data' && !fold && options.maxTokens === undefined)) return text
    const isShaped = SHAPING.some((option) => Object(options)[option] !== undefined)
    let packed = packOutput(text, what, { ...options, legend: false }, count, !isShaped)
    if (packed.text === text) return text
    const legend = options.legend ?? this.paysForLegends(packed, text, options)
    const value = what.kind === 'data' ? what.value : text
    if (packed.truncated || legend) packed = this.store.pack(value, { ...options, legend }, text.length)
    if (legend) for (const each of legendsIn(packed)) this.explained.add(each)
    return packed.text
  }

  /** A legend goes with the first result that needs it and is still the cheaper for it. */
  private paysForLegends(
    packed: Packed,
    original: string,
    { maxTokens = Number.POSITIVE_INFINITY }: PackOptions,
  ): boolean {
    const legends = legendsIn(packed)
    if (this.options.legend === false || legends.every((legend) => this.explained.has(legend))) return false
    const withThem = packed.tokens + this.count(legends.join('\n'))
    const hasRoom = packed.truncated ? maxTokens >= LEAST_BUDGET_FOR_LEGEND : withThem < maxTokens
    return hasRoom && withThem < this.count(original, withThem)
  }
}

/** TOON is known well enough to go without. */
function legendsIn({ notation, parts = [] }: Packed): string[] {
  return legendsOf(notation === 'dense' ? [notation] : parts)
}

import { interpret } from '../interpret/interpret.js'
import type { Origin } from '../interpret/origin.js'
import { originOfCall } from '../interpret/origin.js'
import { LEGEND } from '../notations/dense/legend.js'
import type { Counter } from '../tokens/counter.js'
import type { Packed, PackOptions } from '../tools/pack/pack-options.js'
import { packAny, packOutput } from '../tools/pack/pack-output.js'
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

/** Re-encodes the results of one session's tool calls. */
export class ResultRewriter {
  readonly store: RestStore
  private legendIsDue: boolean

  constructor(
    private readonly options: RewriteOptions,
    private readonly count: Counter,
  ) {
    this.store = new RestStore(count)
    this.legendIsDue = options.legend ?? true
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
    const options = { ...settings.pack, maxTokens: budget }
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

  private rewriteText(text: string, origin: Origin | undefined, options: PackOptions): string {
    const { count } = this
    const { maxTokens = Number.POSITIVE_INFINITY, legend } = options
    const what = interpret(text, { origin, jsonOnly: true })
    if (what.kind !== 'data') {
      const fits = options.maxTokens === undefined || count(text, maxTokens) <= maxTokens
      return fits ? text : this.fit(text, { maxTokens }, text.length).text
    }
    const isShaped = SHAPING.some((option) => options[option] !== undefined)
    let packed = packOutput(text, what, { ...options, legend: false }, count, !isShaped)
    if (packed.notation === 'text') return text
    const withItsLegend = packed.tokens + count(LEGEND)
    const paysForLegend =
      packed.notation === 'dense' && this.legendIsDue && legend !== false && withItsLegend < count(text, withItsLegend)
    const hasRoom = packed.truncated ? maxTokens >= 1000 : withItsLegend < maxTokens
    const withLegend = legend === true || (paysForLegend && hasRoom)
    if (packed.truncated || withLegend) packed = this.fit(what.value, { ...options, legend: withLegend }, text.length)
    if (withLegend && packed.notation === 'dense') this.legendIsDue = false
    return packed.text
  }

  private fit(value: Value, options: PackOptions, size: number): Packed {
    const packed = packAny(value, options, this.count)
    return packed.truncated ? this.store.packFirstPage(value, options, size) : packed
  }
}

import { LEGEND, type Value } from 'toonsmith'
import { countTokens, type TokenizerName } from 'toonsmith/tokens'
import type { Packed, PackOptions } from 'toonsmith/tools'
import { type Fields, fieldsOf, parseContainer } from '../io/json-object.js'
import { ownSettings, type ProxyConfig, settingsFor } from './config.js'
import { mayReadFile } from './reads-file.js'
import { packValue, RestStore } from './rest-store.js'
import { textOf, withStructured } from './structured-content.js'

export interface RewriteOptions {
  config: ProxyConfig
  textOnly?: boolean
  legend?: boolean
  tokenizer?: TokenizerName
}

/** Options that ask for something other than a cheaper spelling, and so apply even where they cost tokens. */
const SHAPING: (keyof PackOptions)[] = ['fields', 'omit', 'labels', 'template', 'summary', 'notes', 'context', 'next']

/** Re-encodes the results of one session's tool calls. */
export class ResultRewriter {
  readonly store = new RestStore()
  private legendIsDue: boolean

  constructor(private readonly options: RewriteOptions) {
    this.legendIsDue = options.legend ?? true
  }

  /** Returns `result` itself if there is nothing to change. */
  rewrite(result: Fields, tool: string, args: Fields): Fields {
    const { config, textOnly } = this.options
    const settings = settingsFor(config, tool)
    const { structuredContent, content = [], ...rest } = result
    if (result.isError === true || settings.enabled === false || !Array.isArray(content)) return result
    const drops = textOnly && structuredContent !== undefined
    const blocks = drops ? withStructured(content, structuredContent) : content
    const verbatim = settings.verbatim ?? mayReadFile(tool, args)
    // A file is cut only by a budget that was set for its very tool.
    const budget = verbatim ? ownSettings(config, tool).pack?.maxTokens : settings.pack?.maxTokens
    const options = { ...settings.pack, tokenizer: this.options.tokenizer, maxTokens: budget }
    const rewritten = this.rewriteBlocks(blocks, verbatim, options)
    if (drops) return { content: rewritten, ...rest }
    return rewritten.length === content.length && rewritten.every((block, at) => block === content[at])
      ? result
      : { ...result, content: rewritten }
  }

  /** A budget is for all text blocks together. */
  private rewriteBlocks(blocks: Value[], verbatim: boolean, options: PackOptions): Value[] {
    const rewrite = (block: Value, maxTokens: number | undefined, text = textOf(block)): Value => {
      const cheaper = text === undefined ? text : this.rewriteText(text, verbatim, { ...options, maxTokens })
      return cheaper === undefined || cheaper === textOf(block) ? block : { ...fieldsOf(block), text: cheaper }
    }
    const { maxTokens: budget, tokenizer } = options
    const texts = blocks.flatMap((block) => textOf(block) ?? [])
    if (budget === undefined || texts.length < 2) return blocks.map((block) => rewrite(block, budget))

    const sizes = blocks.map((block) => countTokens(textOf(block) ?? '', tokenizer))
    const largest = sizes.reduce((best, size, at) => (size > sizes[best] ? at : best), 0)
    const others = sizes.reduce((sum, size) => sum + size) - sizes[largest]
    if (others + sizes[largest] <= budget || others <= budget / 2) {
      return blocks.map((block, at) => rewrite(block, at === largest ? budget - others : undefined))
    }
    // Many blocks, as in one for each record, are paged as one list or one text.
    const allJson = !verbatim && texts.every((text) => parseContainer(text) !== undefined)
    const first = blocks.findIndex((block) => textOf(block) !== undefined)
    const joined = rewrite(blocks[first], budget, allJson ? `[${texts.join(',')}]` : texts.join('\n'))
    return blocks.flatMap((block, at) => (at === first ? [joined] : textOf(block) === undefined ? [block] : []))
  }

  private rewriteText(text: string, verbatim: boolean, options: PackOptions): string {
    const { maxTokens = Number.POSITIVE_INFINITY, tokenizer, legend } = options
    const value = verbatim ? undefined : parseContainer(text)
    if (value === undefined && options.maxTokens === undefined) return text
    const before = countTokens(text, tokenizer)
    if (value === undefined)
      return before <= maxTokens ? text : this.fit(text, { maxTokens, tokenizer }, text.length).text

    let packed = packValue(value, { ...options, legend: false })
    const isShaped = SHAPING.some((option) => options[option] !== undefined)
    if (!isShaped && before <= maxTokens && (packed.truncated || packed.tokens >= before)) return text
    const paysForLegend =
      packed.notation === 'dense' &&
      this.legendIsDue &&
      legend !== false &&
      packed.tokens + countTokens(LEGEND, tokenizer) < before
    const hasRoom = packed.truncated ? maxTokens >= 1000 : packed.tokens + countTokens(LEGEND, tokenizer) < maxTokens
    const withLegend = legend === true || (paysForLegend && hasRoom)
    if (packed.truncated || withLegend) packed = this.fit(value, { ...options, legend: withLegend }, text.length)
    if (withLegend && packed.notation === 'dense') this.legendIsDue = false
    return packed.text
  }

  private fit(value: Value, options: PackOptions, size: number): Packed {
    const packed = packValue(value, options)
    return packed.truncated ? this.store.packFirstPage(value, options, size) : packed
  }
}

import { rewriteBlocks } from '../adapters/blocks.js'
import type { JqRunner } from '../present/ask/filter.js'
import { RestStore } from '../present/ask/rest-store.js'
import { legendsIn, paysForLegends } from '../present/legends.js'
import type { Packed, PackOptions } from '../present/options.js'
import { packOutput } from '../present/presenter.js'
import { interpret } from '../present/read/interpret.js'
import type { Origin } from '../present/source/origin.js'
import { originOfCall } from '../present/source/origin.js'
import type { Counter } from '../tokens/counter.js'
import type { ValueObject } from '../value/value.js'
import { ownSettings, type ProxyConfig, settingsFor } from './config.js'
import { withStructured } from './structured-content.js'

export interface RewriteOptions {
  config: ProxyConfig
  textOnly?: boolean
  legend?: boolean
}

export interface Rewritten {
  shown: ValueObject
  origin?: Origin
  /** Why it was not looked at. */
  left?: 'disabled' | 'app'
}

/** Options that ask for something other than a cheaper spelling, and so apply even where they cost tokens. */
const SHAPING: (keyof PackOptions)[] = ['fields', 'omit', 'labels', 'template', 'summary', 'notes', 'context', 'next']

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

  /** `shown` is `result` itself if there is nothing to change. */
  rewrite(result: ValueObject, tool: string, args: ValueObject, hasApp: boolean): Rewritten {
    const { config, textOnly } = this.options
    const settings = settingsFor(config, tool)
    const { structuredContent, content = [], ...rest } = result
    const { keepWhole = [], fold } = settings
    const isError = result.isError === true
    if (settings.enabled === false) return { shown: result, left: 'disabled' }
    if (hasApp) return { shown: result, left: 'app' }
    if (!Array.isArray(content) || (isError && keepWhole.includes('errors'))) return { shown: result }
    const drops = textOnly && structuredContent !== undefined && !isError
    const blocks = drops ? withStructured(content, structuredContent) : content
    const ofCall = settings.verbatim === undefined ? originOfCall(tool, args) : settings.verbatim ? 'file' : undefined
    const origin = isError ? 'raw' : ofCall
    // A file is cut only by a budget that was set for its very tool.
    const budget = origin === 'file' ? ownSettings(config, tool).pack?.maxTokens : settings.pack?.maxTokens
    const rewritten = rewriteBlocks(
      blocks,
      { budget, cutsResources: !keepWhole.includes('resources'), mayParse: origin === undefined },
      (text, maxTokens, isResource) =>
        this.rewriteText(text, isResource ? 'file' : origin, { fold, ...settings.pack, maxTokens }),
      this.count,
    )
    if (drops) return { shown: { content: rewritten, ...rest }, origin }
    return { shown: rewritten === content ? result : { ...result, content: rewritten }, origin }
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
    const legend = options.legend ?? this.wantsLegends(packed, text, options)
    const value = what.kind === 'data' ? what.value : text
    if (packed.truncated || legend) packed = this.store.pack(value, { ...options, legend }, text.length)
    if (legend) for (const each of legendsIn(packed)) this.explained.add(each)
    return packed.text
  }

  /** A legend goes with the first result that needs it and is still the cheaper for it. */
  private wantsLegends(packed: Packed, original: string, { maxTokens }: PackOptions): boolean {
    const isNeeded = this.options.legend !== false && legendsIn(packed).some((legend) => !this.explained.has(legend))
    return isNeeded && paysForLegends(packed, original, maxTokens, this.count)
  }
}

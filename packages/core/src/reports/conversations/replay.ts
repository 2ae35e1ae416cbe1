import { presentBlocks } from '../../adapters/blocks.js'
import { outcomeOf } from '../../errors/attempt.js'
import { kindOf, type ResultKind } from '../../mcp/account-for.js'
import { textsOf } from '../../mcp/content-blocks.js'
import { remember } from '../../mcp/remember.js'
import type { Keeper } from '../../present/ask/keeper.js'
import { directionsTo } from '../../present/ask/rest-tool.js'
import { LegendMemory } from '../../present/legends.js'
import { POLICIES } from '../../present/policies.js'
import { Presenter } from '../../present/presenter.js'
import { isLegend } from '../../syntax/own-words.js'
import type { Counter } from '../../tokens/counter.js'
import type { Value } from '../../value/value.js'
import { type Carrier, carrierOf, type Way } from './carriers.js'
import type { Shape } from './shapes.js'
import type { ToolAnswer, ToolCall, Turn } from './step.js'

/** One result of a tool, as it was and as it would have been. */
export interface Replayed {
  tool: string
  way: Way
  kind: ResultKind
  today: number
  /** With nothing cut, and with any legend that came with it. */
  after: number
  legends: number
  images: number
  /** Under a budget: what the model would have read first, if that is less than all. */
  firstPage?: { text: string; tokens: number }
  text: string
  data?: Value
  /** False if the conversation does not have its call, without which it is left as it is. */
  isPaired: boolean
}

/** Only so many calls wait for their results, and only so many sub-agents run at once. */
const MOST_OPEN = 1000

/** A page has the words that would tell the model how to ask for the rest, but nothing is kept. */
const PRETENDING: Keeper = {
  placeFor: (whole, options) => ({ directions: directionsTo('abcd1', whole, options), keep: () => undefined }),
}

/** Sends the results of one conversation through the way in that would have carried each. */
export class Replay {
  private readonly calls = new Map<string, ToolCall>()
  /** For each model that reads: what it has been told without a budget, and with one. */
  private readonly legends = new Map<string, [LegendMemory, LegendMemory]>()

  constructor(
    private readonly count: Counter,
    private readonly maxTokens?: number,
  ) {}

  *follow({ steps, reader = '' }: Turn, shape: Shape): Iterable<ToolCall | Replayed> {
    for (const step of steps) {
      if ('args' in step) {
        // Ids can recur, and a result answers the latest call of its id.
        this.calls.delete(step.id)
        remember(this.calls, step.id, step, MOST_OPEN)
        yield step
      } else yield this.replay(step, shape, reader)
    }
  }

  private replay(answer: ToolAnswer, shape: Shape, reader: string): Replayed {
    const { texts, images, isError } = answer
    const call = this.calls.get(answer.id)
    const carrier: Carrier = call ? carrierOf(call, shape) : { way: 'own', givesFiles: false }
    const today = this.tokensOf(texts, answer)
    const tool = call?.tool ?? answer.tool ?? '(unknown)'
    const asItWas = {
      tool,
      way: carrier.way,
      today,
      after: today,
      legends: 0,
      images,
      text: texts.join('\n'),
      isPaired: Boolean(call),
    }
    if (carrier.way === 'own') return { ...asItWas, kind: carrier.givesFiles ? 'file' : 'text' }

    const main = texts.reduce((longest, text) => (text.length > longest.length ? text : longest), '')
    // Claude Code lets no hook replace the output of a command that failed, and the proxy never respells an error.
    const origin = isError ? 'raw' : carrier.witness(main)
    if (!this.legends.has(reader)) remember(this.legends, reader, [new LegendMemory(), new LegendMemory()], MOST_OPEN)
    const [whole, paged] = (this.legends.get(reader) as LegendMemory[]).map(
      (memory) => new Presenter(POLICIES[carrier.way], { count: this.count, keeper: PRETENDING }, memory),
    )
    const blocks = texts.map((text) => ({ type: 'text', text }))
    const through = (presenter: Presenter, maxTokens?: number): string[] => {
      const content = outcomeOf(() =>
        presentBlocks(presenter, blocks, { origin, cutsResources: false }, { fold: true, maxTokens }),
      )
      return content instanceof Error ? texts : textsOf({ content })
    }
    const shown = through(whole)
    const { what } = whole.read({ text: main, source: origin ?? 'pipe' }, { fold: true })
    const after = shown.every((text, at) => text === texts[at]) ? today : this.tokensOf(shown, answer)
    const mayCut = this.maxTokens !== undefined && after > this.maxTokens && origin !== 'file'
    const page = mayCut ? through(paged, this.maxTokens) : shown
    const pageTokens = page === shown ? after : this.tokensOf(page, answer)
    return {
      ...asItWas,
      kind: kindOf(what),
      after,
      legends: after === today ? 0 : this.legendsIn(shown),
      data: what.kind === 'data' ? what.value : undefined,
      firstPage: pageTokens < after ? { text: page.join('\n'), tokens: pageTokens } : undefined,
    }
  }

  private tokensOf(texts: string[], { texts: given, wrapping }: ToolAnswer): number {
    if (wrapping) return this.count(texts === given ? wrapping.asSent : wrapping.around(texts))
    return texts.reduce((sum, text) => sum + this.count(text), 0)
  }

  private legendsIn(texts: string[]): number {
    const lines = texts.flatMap((text) => text.split('\n', 4)).filter(isLegend)
    return lines.reduce((sum, line) => sum + this.count(`${line}\n`), 0)
  }
}

import type { CallSettings } from '../../calls/call.js'
import { textsOf } from '../../calls/content-blocks.js'
import type { Keeper } from '../../calls/keep/keeper.js'
import { directionsTo } from '../../calls/keep/rest-tool.js'
import { kindOf, type ResultKind } from '../../calls/log-entry.js'
import { remember } from '../../calls/remember.js'
import { type Reply, replyTo } from '../../calls/reply.js'
import { attempt } from '../../errors/attempt.js'
import { counterFor, type Tokenizer } from '../../tokens/count-tokens.js'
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

/** Only so many calls wait for their results. */
const MOST_OPEN = 1000

/** A page has the words that would tell the model how to ask for the rest, but nothing is kept. */
const PRETENDING: Keeper = (whole, settings) => ({
  directions: directionsTo(() => `r${'0'.repeat(30)}`, whole, settings),
  canBeFetched: true,
  keep: () => undefined,
})

/** Sends the results of one conversation through the way in that would have carried each. */
export class Replay {
  private readonly calls = new Map<string, ToolCall>()
  private readonly count: Counter

  constructor(
    private readonly tokenizer?: Tokenizer,
    private readonly maxTokens?: number,
  ) {
    this.count = counterFor(tokenizer)
  }

  *follow({ steps }: Turn, shape: Shape): Iterable<ToolCall | Replayed> {
    for (const step of steps) {
      if ('args' in step) {
        // Ids can recur, and a result answers the latest call of its id.
        this.calls.delete(step.id)
        remember(this.calls, step.id, step, MOST_OPEN)
        yield step
      } else yield this.replay(step, shape)
    }
  }

  private replay(answer: ToolAnswer, shape: Shape): Replayed {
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

    const result = { content: texts.map((text) => ({ type: 'text', text })), isError }
    // Claude Code lets no hook replace the output of a command that failed, and the hook leaves files alone.
    const keepWhole = carrier.way === 'hook' ? (['errors', 'files'] as const) : []
    const through = (maxTokens?: number): Reply | undefined => {
      const settings: CallSettings = { fold: true, tokenizer: this.tokenizer, maxTokens, keepWhole }
      return attempt(() => replyTo({ tool, args: {}, settings, originOf: carrier.originOf }, { result }, PRETENDING))
    }
    // An agent has its own words for a result without any.
    const whole = today === 0 ? undefined : through()
    const shown = whole ? textsOf(whole.result) : texts
    const after = whole === undefined || whole.result === result ? today : this.tokensOf(shown, answer)
    const cut = this.maxTokens !== undefined && after > this.maxTokens ? through(this.maxTokens) : undefined
    const page = cut?.isCut ? textsOf(cut.result) : undefined
    const { what, legends = [] } = whole?.main ?? {}
    return {
      ...asItWas,
      kind: what ? kindOf(what) : 'text',
      after,
      legends: legends.reduce((sum, line) => sum + this.count(`${line}\n`), 0),
      data: what?.kind === 'data' ? what.value : undefined,
      firstPage: page && { text: page.join('\n'), tokens: this.tokensOf(page, answer) },
    }
  }

  private tokensOf(texts: string[], { texts: given, wrapping }: ToolAnswer): number {
    if (wrapping) return this.count(texts === given ? wrapping.asSent : wrapping.around(texts))
    return texts.reduce((sum, text) => sum + this.count(text), 0)
  }
}

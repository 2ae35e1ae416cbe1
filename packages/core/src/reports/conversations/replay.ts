import type { CallSettings } from '../../calls/call.js'
import { textsOf } from '../../calls/content-blocks.js'
import type { Keeper } from '../../calls/keep/keeper.js'
import { directionsTo } from '../../calls/keep/rest-tool.js'
import { kindOf, type ResultKind } from '../../calls/log-entry.js'
import { remember } from '../../calls/remember.js'
import { type Reply, replyTo } from '../../calls/reply.js'
import { attempt } from '../../errors/attempt.js'
import { type Config, settingsFor } from '../../settings/config.js'
import { counterFor, type Tokenizer } from '../../tokens/count-tokens.js'
import type { Counter } from '../../tokens/counter.js'
import type { Value } from '../../value/value.js'
import { type Carrier, carrierOf, type Way, withoutServer } from './carriers.js'
import { FOLLOW_UP_CALL, type Load } from './ledger.js'
import type { Shape } from './shapes/shapes.js'
import type { ToolAnswer, ToolCall } from './shapes/step.js'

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
  load: Load
}

/** Only so many calls wait for their results. */
const MOST_OPEN = 1000

/** A page has the words that would tell the model how to ask for the rest, but nothing is kept. */
const PRETENDING: Keeper = (whole, settings) => ({
  directions: directionsTo(() => `r${'0'.repeat(30)}`, whole, settings),
  canBeFetched: true,
  keep: () => undefined,
})

/** The settings that the way in would have. */
export interface Deployment {
  /** With the flags already among its defaults. */
  config?: Config
  /** Those that the hook takes too. */
  flags?: Pick<CallSettings, 'reader' | 'names' | 'fold' | 'omit'> & { config?: string }
  tokenizer?: Tokenizer
  maxTokens?: number
}

/** Sends the results of one file through the way in that would have carried each. */
export class Replay {
  private readonly calls = new Map<string, ToolCall>()
  private readonly count: Counter

  /** @param budgets Those whose effect on the bill is wanted. */
  constructor(
    private readonly deployment: Deployment,
    private readonly budgets: number[],
  ) {
    this.count = counterFor(deployment.tokenizer)
  }

  meet(call: ToolCall): void {
    // Ids can recur, and a result answers the latest call of its id.
    this.calls.delete(call.id)
    remember(this.calls, call.id, call, MOST_OPEN)
  }

  replay(answer: ToolAnswer, shape: Shape): Replayed {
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
    const loadOf = (after: number, firstUnder: (budget: number) => number | undefined): Load => ({
      today,
      after,
      budgets: this.budgets.map((budget) => {
        const first = firstUnder(budget)
        // What is asked for next may fill the budget again.
        return first === undefined
          ? { tokens: after, cuts: 0 }
          : { tokens: first + FOLLOW_UP_CALL + Math.min(budget, after - first), cuts: 1 }
      }),
    })
    if (carrier.way === 'own')
      return { ...asItWas, kind: carrier.givesFiles ? 'file' : 'text', load: loadOf(today, () => undefined) }

    const result = { content: texts.map((text) => ({ type: 'text', text })), isError }
    const settings = this.settingsOf(tool, carrier.way)
    const through = (maxTokens?: number): Reply | undefined => {
      const call = { tool, args: {}, settings: { ...settings, maxTokens }, originOf: carrier.originOf }
      return settings.enabled === false ? undefined : attempt(() => replyTo(call, { result }, PRETENDING))
    }
    // An agent has its own words for a result without any.
    const whole = today === 0 ? undefined : through()
    const after = whole === undefined || whole.result === result ? today : this.tokensOf(textsOf(whole.result), answer)
    const pageUnder = (budget: number | null | undefined): Replayed['firstPage'] => {
      const cut =
        typeof budget === 'number' && settings.maxTokens !== null && after > budget ? through(budget) : undefined
      const page = cut?.isCut ? textsOf(cut.result) : undefined
      return page && { text: page.join('\n'), tokens: this.tokensOf(page, answer) }
    }
    const budget = settings.maxTokens ?? this.deployment.maxTokens
    const firstPage = pageUnder(budget)
    const { what, legends = [] } = whole?.main ?? {}
    return {
      ...{ ...asItWas, after, firstPage },
      kind: what ? kindOf(what) : 'text',
      legends: legends.reduce((sum, line) => sum + this.count(`${line}\n`), 0),
      data: what?.kind === 'data' ? what.value : undefined,
      load: loadOf(after, (each) => (each === budget ? firstPage : pageUnder(each))?.tokens),
    }
  }

  private settingsOf(tool: string, way: Way): CallSettings {
    const { config = {}, flags: { reader, names, fold = true } = {}, tokenizer } = this.deployment
    // Claude Code lets no hook replace the output of a command that failed, and the hook leaves files alone.
    if (way === 'hook') return { reader, names, fold, tokenizer, keepWhole: ['errors', 'files'] }
    return { ...settingsFor(config, withoutServer(tool)), tokenizer }
  }

  private tokensOf(texts: string[], { texts: given, wrapping }: ToolAnswer): number {
    if (wrapping) return this.count(texts === given ? wrapping.asSent : wrapping.around(texts))
    return texts.reduce((sum, text) => sum + this.count(text), 0)
  }
}

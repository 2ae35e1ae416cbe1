import type { Usage } from './shapes/usage.js'

/** What a token costs, where a new token of input costs 1. */
export type Prices = Omit<Usage, 'input'>

export const PRICES: Prices = { cacheWrite: 1.25, cacheRead: 0.1, output: 5 }

/** What results add to a context, in tokens. */
export interface Load {
  today: number
  after: number
  /** For each budget: what is shown first and what is asked for next, and how many results are cut. */
  budgets: { tokens: number; cuts: number }[]
}

/** In tokens: the call that asks for the rest of a result. */
export const FOLLOW_UP_CALL = 50

/** The sum of many conversations, in new tokens of input. */
export class Bill {
  today = 0
  requests = 0
  estimatedRequests = 0
  readonly parts = { firstPrompt: 0, results: 0, output: 0 }
  /** What the results would cost: whole, and under each budget with its extra requests. */
  resultsAfter = 0
  readonly resultsUnder: number[]

  constructor(
    readonly prices: Prices,
    budgets: number,
  ) {
    this.resultsUnder = new Array(budgets).fill(0)
  }

  costOf({ input, cacheWrite, cacheRead, output }: Usage): number {
    const { prices } = this
    return input + prices.cacheWrite * cacheWrite + prices.cacheRead * cacheRead + prices.output * output
  }
}

interface Request {
  /** Whether another file, or another record, has it too, and has paid for it. */
  isRepeat: boolean
  /** The results that it is the first to read. */
  fresh: Load
  estimate: Usage
  usage?: Usage
}

const contextOf = ({ input, cacheWrite, cacheRead }: Usage): number => input + cacheWrite + cacheRead

function sum(a: Load, b: Load): Load {
  const budgets = a.budgets.map(({ tokens, cuts }, at) => ({
    tokens: tokens + (b.budgets[at]?.tokens ?? 0),
    cuts: cuts + (b.budgets[at]?.cuts ?? 0),
  }))
  return { today: a.today + b.today, after: a.after + b.after, budgets }
}

/**
 * Charges the requests of one context to a bill. A result is paid once as a write to the cache, and as a read in each
 * request after that, until the context is compacted.
 */
export class Ledger {
  private readonly nothing: Load
  private fresh: Load
  private held: Load
  /** For an estimate: the tokens of all that has been said, and of what the last request had of it. */
  private words = 0
  private wordsRead = 0
  private request: Request | undefined
  private firstPrompt: number | undefined
  private lastContext = 0
  /** What has been charged since the log last gave a total. */
  private unsettled = { cost: 0, output: 0, estimated: 0, requests: 0 }

  constructor(private readonly bill: Bill) {
    this.nothing = { today: 0, after: 0, budgets: bill.resultsUnder.map(() => ({ tokens: 0, cuts: 0 })) }
    this.fresh = this.held = this.nothing
  }

  addResult(load: Load): void {
    this.fresh = sum(this.fresh, load)
    this.words += load.today
  }

  addWords(tokens: number, isModels: boolean): void {
    this.words += tokens
    if (isModels && this.request) this.request.estimate.output += tokens
  }

  openRequest(isRepeat: boolean): void {
    this.close()
    const estimate = { input: 0, cacheWrite: this.words - this.wordsRead, cacheRead: this.wordsRead, output: 0 }
    this.request = { isRepeat, fresh: this.fresh, estimate }
    this.fresh = this.nothing
    this.wordsRead = this.words
  }

  /** A log may give the usage of a request several times, and the last is complete. */
  record(usage: Usage): void {
    if (this.request) this.request.usage = usage
  }

  startTotal(): void {
    this.close()
    this.unsettled = { cost: 0, output: 0, estimated: 0, requests: 0 }
  }

  /** The log's own total wins over what its requests add up to. */
  settle(total: Usage): void {
    if (this.request && this.unsettled.requests === 0) this.request.usage ??= total
    this.close()
    const { bill, unsettled } = this
    if (unsettled.requests > 0) {
      bill.today += bill.costOf(total) - unsettled.cost
      bill.parts.output += bill.prices.output * (total.output - unsettled.output)
      bill.estimatedRequests -= unsettled.estimated
    }
    this.startTotal()
  }

  compact(): void {
    this.close()
    this.fresh = this.held = this.nothing
    this.words = this.wordsRead = 0
  }

  close(): void {
    const { request } = this
    if (request === undefined) return
    this.request = undefined
    const { usage = request.estimate, fresh } = request
    const context = contextOf(usage)
    // A request that was aborted read nothing.
    if (request.usage && context === 0) this.fresh = sum(this.fresh, fresh)
    else {
      // Not every log says when it was compacted.
      if (request.usage && context < this.lastContext / 2) this.held = this.nothing
      if (!request.isRepeat) this.charge(request, usage)
      this.held = sum(this.held, fresh)
      this.firstPrompt ??= context
      this.lastContext = request.usage ? context : 0
    }
  }

  private charge({ fresh, usage: recorded }: Request, usage: Usage): void {
    const { bill, held, unsettled } = this
    const { cacheWrite, cacheRead, output } = bill.prices
    const cost = bill.costOf(usage)
    bill.today += cost
    bill.requests++
    bill.estimatedRequests += Number(!recorded)
    this.unsettled = {
      cost: unsettled.cost + cost,
      output: unsettled.output + usage.output,
      estimated: unsettled.estimated + Number(!recorded),
      requests: unsettled.requests + 1,
    }
    bill.parts.output += output * usage.output
    bill.parts.firstPrompt +=
      this.firstPrompt === undefined ? cost - output * usage.output : cacheRead * this.firstPrompt
    bill.parts.results += cacheWrite * fresh.today + cacheRead * held.today
    bill.resultsAfter += cacheWrite * fresh.after + cacheRead * held.after
    const others = Math.max(0, contextOf(usage) - held.today - fresh.today)
    for (const [at, { tokens, cuts }] of fresh.budgets.entries()) {
      const before = held.budgets[at].tokens
      const extraRequest = cacheRead * (others + before + tokens) + output * FOLLOW_UP_CALL
      bill.resultsUnder[at] += cacheWrite * tokens + cacheRead * before + cuts * extraRequest
    }
  }
}

import { hashOf } from '../../calls/keep/owner.js'
import { remember } from '../../calls/remember.js'
import { writeJson } from '../../formats/json/write-json.js'
import type { Counter } from '../../tokens/counter.js'
import { type Bill, Ledger, type Load } from './ledger.js'
import type { NextStepJudge } from './next-steps.js'
import type { Replay, Replayed } from './replay.js'
import type { Shape, ShapedTurn } from './shapes/shapes.js'
import type { ToolAnswer, Turn } from './shapes/step.js'

/** What all the conversations of a survey share. */
export interface Shared {
  bill: Bill
  count: Counter
  /** The requests and results that have been met, by all that led up to them. A result has its load. */
  seen: Map<string, Load | undefined>
}

const MOST_SEEN = 500_000

/** One agent of a conversation, with its own context. */
interface Thread {
  ledger: Ledger
  /** Of the request that is open; `undefined` once something else than the model has spoken. */
  requestId?: string
  lastId?: string
  hasUsage?: boolean
}

/** Follows one conversation. What an earlier one had too, as a fork or a longer record has, is not counted again. */
export class Follower {
  private readonly threads = new Map<string, Thread>()
  /** A hash of all that has been said. */
  private past = ''
  /** Whether it starts as an earlier one did. */
  isRepeat: boolean | undefined

  constructor(
    private readonly shared: Shared,
    private readonly replay: Replay,
    private readonly judge?: NextStepJudge,
  ) {}

  /** Yields the results that are new. */
  *follow({ turn, shape }: ShapedTurn): Iterable<Replayed> {
    const thread = this.threads.get(turn.thread ?? '') ?? { ledger: new Ledger(this.shared.bill) }
    this.threads.set(turn.thread ?? '', thread)
    this.book(turn, shape, thread)
    for (const step of turn.steps) {
      if ('args' in step) {
        this.past = hashOf(this.past, step.id, step.tool)
        this.replay.meet(step)
        this.judge?.meet(step)
      } else {
        thread.requestId = undefined
        yield* this.take(step, shape, thread.ledger)
      }
    }
  }

  close(): void {
    for (const { ledger, hasUsage, requestId } of this.threads.values()) {
      // A record that ends with a result lacks the request that read it.
      if (!hasUsage && requestId === undefined)
        ledger.openRequest(this.isRequestSeen({ steps: [], isPlaceholder: true }))
      ledger.close()
    }
    this.judge?.close()
  }

  private book(turn: Turn, shape: Shape, thread: Thread): void {
    const { ledger } = thread
    const { words = '', isModels = false, requestId, usage } = turn
    if (turn.compacts) ledger.compact()
    if (turn.startsTotal) ledger.startTotal()
    if (turn.total) ledger.settle(turn.total)
    // One answer may be several entries, even with results between them.
    const goesOn =
      requestId === undefined ? thread.requestId !== undefined && usage === undefined : requestId === thread.lastId
    if (isModels && !goesOn) ledger.openRequest(this.isRequestSeen(turn, shape))
    if (isModels) thread.requestId = thread.lastId = requestId ?? ''
    else if (words !== '' || turn.startsTotal) thread.requestId = undefined
    if (usage) ledger.record(usage)
    thread.hasUsage ||= (usage ?? turn.total) !== undefined
    this.past = words === '' ? this.past : hashOf(this.past, words)
    const calls = turn.steps.map((step) => ('args' in step ? step.tool + writeJson(step.args) : ''))
    if (!thread.hasUsage) ledger.addWords(this.shared.count(words + calls.join('')), isModels)
  }

  /** A request is known by its id, or else by what led up to it and how its answer starts. */
  private isRequestSeen({ requestId, usage, words, steps, mark, isPlaceholder }: Turn, shape?: Shape): boolean {
    const { seen } = this.shared
    const ids = steps.map(({ id }) => id)
    const byId = shape?.hasUniqueIds && requestId && hashOf(requestId, { ...usage, output: 0 })
    const key = isPlaceholder ? `>${this.past}` : byId || hashOf(this.past, words ?? '', ids, mark)
    const isSeen = seen.has(key) || seen.has(`>${this.past}`)
    this.remember(key, undefined)
    this.isRepeat ??= isSeen
    return isSeen
  }

  private *take(answer: ToolAnswer, shape: Shape, ledger: Ledger): Iterable<Replayed> {
    const own = hashOf(answer.id, answer.texts)
    this.past = hashOf(this.past, own)
    const key = shape.hasUniqueIds ? own : this.past
    const known = this.shared.seen.get(key)
    if (known) return ledger.addResult(known)
    const result = this.replay.replay(answer, shape)
    this.remember(key, result.load)
    ledger.addResult(result.load)
    this.judge?.meet(result)
    yield result
  }

  private remember(key: string, load: Load | undefined): void {
    remember(this.shared.seen, key, load, MOST_SEEN)
  }
}

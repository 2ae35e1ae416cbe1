import { quoteInput } from '../../errors/quote-input.js'
import { type ToolResult, toolError } from '../../tools/tool-error.js'
import type { ValueObject } from '../../value/value.js'
import type { Presenter } from '../presenter.js'
import { type Asked, ask } from './answer.js'
import { entryOf, isEntry } from './entry.js'
import type { Keeper, Place } from './keeper.js'
import { directionsTo, type Question, readQuestion } from './rest-tool.js'
import { MemoryStore, MOST_CHARACTERS, type Store } from './store.js'

/** How cut results are kept. */
export interface Keeping {
  store: Store
  /** Whether others can ask the store too, so that an id must not be guessed. */
  isShared: boolean
  /** The milliseconds for which a result is kept. Without it, as long as the store has room. */
  ttl?: number
  /** The milliseconds that the store may take to answer. */
  timeout?: number
}

const CANNOT_BE_FETCHED = 'The rest could not be kept, and cannot be fetched. Call the tool again, and ask for less.'

/** Calls `next` at once if it can, so that a store in memory makes nobody wait. */
function after<Value, Result>(
  value: Value | Promise<Value>,
  next: (value: Value) => Result | Promise<Result>,
): Result | Promise<Result> {
  return value instanceof Promise ? value.then(next) : next(value)
}

/** Digits cost the same tokens whichever they are. Thirty of them are 99 bits. */
function randomDigits(count: number): string {
  return Array.from(crypto.getRandomValues(new Uint32Array(count)), (number) => number % 10).join('')
}

/** Keeps the results that a budget has cut, and answers questions about them. */
export class RestStore {
  /** An id from before a restart must not name another result. */
  private readonly prefix = Array.from(crypto.getRandomValues(new Uint8Array(4)), (byte) =>
    String.fromCharCode(97 + (byte % 26)),
  ).join('')
  private serial = 0

  constructor(private readonly keeping: Keeping = { store: new MemoryStore(), isShared: false }) {}

  /** @param hasJq Whether the notices may offer jq. */
  keeperFor(owner: string | undefined, hasJq: boolean, answers?: string): Keeper {
    return {
      placeFor: (whole, options): Place => {
        const { store, isShared, ttl } = this.keeping
        const id = isShared ? `r${randomDigits(30)}` : `${this.prefix}${this.serial + 1}`
        const keep: Place['keep'] = () => {
          const entry = { ...entryOf(whole, options), owner, answers, expires: ttl && Date.now() + ttl }
          if (entry.text.length > MOST_CHARACTERS) return 'The rest is too large to keep.'
          this.serial++
          const stored = this.reach(() => store.set(keyOf(id), entry, ttl))
          return after(stored, (outcome) =>
            outcome === false || outcome instanceof Error ? CANNOT_BE_FETCHED : undefined,
          )
        }
        return { directions: directionsTo(id, whole, options, hasJq), keep }
      },
    }
  }

  /** Answers a call of `REST_TOOL`. */
  answer(args: ValueObject, presenter: Presenter, owner?: string): ToolResult | Promise<ToolResult> {
    const question = readQuestion(args)
    if (!question.ok) return toolError(question.error)
    try {
      const stored = this.reach(() => this.keeping.store.get(keyOf(question.args.id)))
      const result = after(stored, (entry) => this.answerFrom(entry, question.args, presenter, owner))
      return result instanceof Promise ? result.catch((error: unknown) => toolError(error)) : result
    } catch (error) {
      return toolError(error)
    }
  }

  private answerFrom(
    entry: unknown,
    question: Question,
    presenter: Presenter,
    owner: string | undefined,
  ): ToolResult | Promise<ToolResult> {
    const { id } = question
    const next = 'Call the original tool again.'
    if (entry instanceof Error)
      return toolError({ message: 'The store of cut results does not answer', expected: 'it to be reachable', next })
    const hasExpired = isEntry(entry) && (entry.expires ?? Number.POSITIVE_INFINITY) <= Date.now()
    if (hasExpired) this.reach(() => this.keeping.store.delete(keyOf(id)))
    // Another's result is as unknown as one that never was.
    if (!isEntry(entry) || hasExpired || (entry.owner ?? undefined) !== owner)
      return toolError({
        message: `The result ${quoteInput(id)} is no longer kept`,
        expected: 'the id of a result that was cut a short while ago, just as its notice gives it',
        next,
      })
    const hasJq = presenter.host.runJq !== undefined
    const asItWas: Keeper = {
      placeFor: (whole, options) => ({ directions: directionsTo(id, whole, options, hasJq), keep: () => undefined }),
    }
    return after(ask(entry, question, presenter), ({ reading, options, answers }: Asked) => {
      // An answer that is cut is kept under an id of its own.
      const keeper = answers === undefined ? asItWas : this.keeperFor(owner, hasJq, answers)
      const { text } = presenter.present(reading, { ...options, keeper })
      return presenter.settle<ToolResult>({ content: [{ type: 'text', text }] })
    })
  }

  /** What the store gives, or an `Error` if it fails or takes too long. */
  private reach(call: () => unknown): unknown {
    const asError = (cause: unknown): Error => new Error('The store failed', { cause })
    try {
      const outcome = call()
      if (typeof Object(outcome).then !== 'function') return outcome
      return new Promise((resolve) => {
        const timer = setTimeout(() => resolve(asError('time-out')), this.keeping.timeout)
        Promise.resolve(outcome)
          .then(resolve, (error) => resolve(asError(error)))
          .finally(() => clearTimeout(timer))
      })
    } catch (error) {
      return asError(error)
    }
  }
}

const keyOf = (id: string): string => `toonsmith:${id}`

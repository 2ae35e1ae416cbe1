import type { Failure } from '../../errors/failure.js'
import { quoteInput } from '../../errors/quote-input.js'
import { ToonsmithError } from '../../errors/toonsmith-error.js'
import { jqFor } from '../../jq/run-jq.js'
import type { Settings } from '../../present/job.js'
import type { Reading } from '../../present/output.js'
import type { Config } from '../../settings/config.js'
import type { JqRunner } from '../../settings/options.js'
import { DEFAULTS } from '../../settings/table.js'
import type { Call } from '../call.js'
import { type Reply, replyToFailure } from '../reply.js'
import { shareBudget } from '../share-budget.js'
import { type Asked, ask } from './answer.js'
import { type Entry, entryOf, isEntry } from './entry.js'
import { after, type Keeper, type Place, writeAndKeep } from './keeper.js'
import { hashOf, type Owner } from './owner.js'
import { directionsTo, readQuestion } from './rest-tool.js'
import { MemoryStore, MOST_CHARACTERS, reach, type Store } from './store.js'

/** How cut results are kept, and asked. */
export interface Keeping {
  /** Keeps cut results. The default is a bounded memory that the whole process shares. */
  store?: Store
  /** The milliseconds for which a cut result is kept. Default: an hour. */
  ttl?: number
  /** The milliseconds that the store may take, after which the call goes on without it. Default 1,000. */
  storeTimeout?: number
}

const CANNOT_BE_FETCHED = 'The rest could not be kept, and cannot be fetched.'
const CALL_AGAIN = 'If the original tool only reads, call it again.'

/** A stateless HTTP server makes a new server for each request, so their results are kept together. */
let sharedMemory: MemoryStore | undefined

/** Digits cost the same tokens whichever they are. Thirty of them are 99 bits. */
const randomId = (): string =>
  `r${Array.from(crypto.getRandomValues(new Uint32Array(30)), (number) => number % 10).join('')}`

const idOfHash = (hex: string): string => `r${BigInt(`0x${hex}`).toString().slice(-30).padStart(30, '0')}`

/** Two owners may have the same lasting id, for the same output. */
const keyOf = (id: string, owner?: string): string =>
  `toonsmith:${owner === undefined ? '' : `${hashOf(owner).slice(0, 32)}:`}${id}`

interface Found {
  key: string
  entry: unknown
}

/** Keeps the results that a budget has cut, and answers questions about them. */
export class RestStore {
  private readonly store: Store
  private readonly writes = new Set<Promise<unknown>>()
  private readonly runJq: JqRunner | undefined

  constructor(
    private readonly keeping: Keeping = {},
    { defaults = {}, tools = {} }: Config = {},
  ) {
    this.runJq = [defaults, ...Object.values(tools).filter(({ jq }) => jq)].map(jqFor).find(Boolean)
    sharedMemory ??= new MemoryStore()
    this.store = keeping.store ?? sharedMemory.for(Symbol())
  }

  get hasJq(): boolean {
    return this.runJq !== undefined
  }

  /** @param answers The question, if what is kept is an answer. */
  keeperFor([owner]: Owner, call: Pick<Call, 'settings' | 'mayRepeat'>, answers?: string): Keeper {
    return (whole, settings) => {
      const id = randomId()
      return this.placeFor(
        whole,
        settings,
        call,
        () => id,
        (entry) => this.put(keyOf(id), { ...entry, owner, answers }),
      )
    }
  }

  /**
   * Gives a text the same id whenever it is cut, so that a chat's history never changes.
   *
   * @param owner Absent if it is not known. Nothing is kept then.
   * @param lasting The owner as far as it is known on every turn.
   */
  lastingKeeperFor(
    owner: Owner | undefined,
    [lasting]: Owner,
    call: Pick<Call, 'tool' | 'settings' | 'mayRepeat'>,
  ): Keeper {
    return (whole, settings) => {
      let known: string | undefined
      const id = (): string => {
        known ??= idOfHash(hashOf(lasting, call.tool, entryOf(whole, settings).text))
        return known
      }
      return this.placeFor(
        whole,
        settings,
        call,
        id,
        (entry) => owner && this.put(keyOf(id(), owner[0]), { ...entry, owner: owner[0] }),
      )
    }
  }

  private placeFor(
    whole: Reading,
    settings: Settings,
    { settings: { jq }, mayRepeat }: Pick<Call, 'settings' | 'mayRepeat'>,
    id: () => string,
    put: (entry: Entry) => ReturnType<Place['keep']>,
  ): Place {
    const hasJq = this.hasJq && jq !== false
    const keep = () => put({ ...entryOf(whole, settings), ...(this.hasJq && !hasJq && { jq: false }) })
    return { directions: directionsTo(id, whole, settings, { hasJq, mayRepeat }), canBeFetched: true, keep }
  }

  private put(key: string, entry: Entry): ReturnType<Place['keep']> {
    const { ttl = DEFAULTS.ttl } = this.keeping
    if (entry.text.length > MOST_CHARACTERS) return 'The rest is too large to keep.'
    const expires = Number.isFinite(ttl) ? Date.now() + ttl : undefined
    const written = after(
      this.reach(() => this.store.set(key, { ...entry, expires }, ttl)),
      (outcome) => (outcome === false || outcome instanceof Error ? CANNOT_BE_FETCHED : undefined),
    )
    if (written instanceof Promise) {
      this.writes.add(written)
      written.then(() => this.writes.delete(written))
    }
    return written
  }

  /** What is kept under an id for this owner, if anything, with its key. It may still be on its way to the store. */
  private find(id: string, [owner]: Owner): Found | Promise<Found> {
    const get = (key: string): Found | Promise<Found> =>
      after(
        this.reach(() => this.store.get(key)),
        (entry) => ({ key, entry }),
      )
    return after(this.writes.size > 0 ? Promise.all(this.writes) : undefined, () =>
      after(get(keyOf(id)), (found) =>
        isEntry(found.entry) || found.entry instanceof Error || owner === undefined ? found : get(keyOf(id, owner)),
      ),
    )
  }

  /** Answers a call of `REST_TOOL`. */
  answer(call: Call, owner: Owner): Reply | Promise<Reply> {
    const question = readQuestion(call.args)
    if (!question.ok) return replyToFailure(call, question.error)
    const { id } = question.args
    return after(this.find(id, owner), ({ key, entry }) => {
      const isKept = isEntry(entry) && (entry.expires ?? Number.POSITIVE_INFINITY) > Date.now()
      if (isEntry(entry) && !isKept) this.reach(() => this.store.delete(key))
      // Another's result is as unknown as one that never was.
      if (!isKept || !owner.includes(entry.owner ?? undefined)) return replyToFailure(call, notKept(id, entry))
      const own = { ...call, settings: { ...call.settings, maxTokens: entry.options.maxTokens, jq: entry.jq } }
      const runner = entry.jq === false ? undefined : this.runJq
      const run: JqRunner | undefined = runner && ((json, filter) => runner(json, filter, { signal: call.signal }))
      const fail = (error: unknown): Reply => replyToFailure(own, error)
      try {
        const reply = after(ask(entry, question.args, run), (asked) => this.write(own, id, asked, owner))
        return reply instanceof Promise ? reply.catch(fail) : reply
      } catch (error) {
        return fail(error)
      }
    })
  }

  private write(call: Call, id: string, { reading, settings, answers }: Asked, owner: Owner): Reply | Promise<Reply> {
    const part = { reading, settings: { ...settings, tokenizer: call.settings.tokenizer } }
    const asItWas: Keeper = (whole) => ({
      directions: directionsTo(() => id, whole, settings, { hasJq: this.hasJq && call.settings.jq !== false }),
      canBeFetched: true,
      keep: () => undefined,
    })
    // An answer that is cut is kept under an id of its own.
    const keeper = answers === undefined ? asItWas : this.keeperFor(owner, call, answers)
    return after(
      writeAndKeep((each) => shareBudget([part], call.settings, each), keeper),
      ({ shown: [{ text, presented }] }) => {
        if (presented instanceof ToonsmithError) throw presented
        const result = { content: [{ type: 'text', text }] }
        return { result, selected: { result }, main: presented, isCut: presented.truncated, cuts: [] }
      },
    )
  }

  private reach(call: () => unknown): unknown {
    return reach(this.store, call, this.keeping.storeTimeout ?? DEFAULTS.storeTimeout)
  }
}

function notKept(id: string, stored: unknown): Failure {
  if (stored instanceof Error)
    return { message: 'The store of cut results does not answer', expected: 'it to be reachable', next: CALL_AGAIN }
  return {
    message: `The result ${quoteInput(id)} is no longer kept`,
    expected: 'the id of a result that was cut a short while ago, just as its notice gives it',
    next: CALL_AGAIN,
  }
}

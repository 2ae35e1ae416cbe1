/** Where cut results are kept. An instance of Keyv is one. What it is given survives JSON. */
export interface Store {
  get(key: string): unknown
  /** `ttl` is in milliseconds. To return `false` is to say that it failed, as to throw is. */
  set(key: string, value: unknown, ttl?: number): unknown
  delete(key: string): unknown
}

/** How often each store has reported an error. */
const errorsOf = new WeakMap<Store, number>()

/** What a call of a store gives, or an `Error` if it fails or takes too long. */
export function reach(store: Store, call: () => unknown, milliseconds: number): unknown {
  // Keyv may report a failure only as an event, and ends the process if nobody listens.
  if (!errorsOf.has(store)) {
    errorsOf.set(store, 0)
    Object(store).on?.('error', () => errorsOf.set(store, (errorsOf.get(store) ?? 0) + 1))
  }
  const before = errorsOf.get(store)
  const asError = (cause: unknown): Error => new Error('The store failed', { cause })
  try {
    const outcome = call()
    if (typeof Object(outcome).then !== 'function') return outcome
    return new Promise((resolve) => {
      const timer = setTimeout(() => resolve(asError('time-out')), milliseconds)
      Promise.resolve(outcome)
        .then((value) =>
          resolve(errorsOf.get(store) === before || typeof value === 'object' ? value : asError('event')),
        )
        .catch((error) => resolve(asError(error)))
        .finally(() => clearTimeout(timer))
    })
  } catch (error) {
    return asError(error)
  }
}

/** Of one result, and of all that the default store holds. */
export const MOST_CHARACTERS = 32 * 2 ** 20
const MOST_RESULTS = 100
const FAIR_SHARE = 0.1

interface Held {
  entry: { text: string }
  /** Whose it is, as far as can be told. */
  holder: unknown
}

/** Holds the latest results. When it is full, the least recently used goes: first of whoever holds more than their share. */
export class MemoryStore {
  private readonly held = new Map<string, Held>()
  private characters = 0

  /** As one holder uses it. An entry that has an owner is held by that owner. */
  for(user: unknown): Store {
    return {
      get: (key) => {
        const held = this.held.get(key)
        if (held) this.put(key, held)
        return held?.entry
      },
      set: (key, entry) => this.put(key, { entry: entry as Held['entry'], holder: Object(entry).owner ?? user }),
      delete: (key) => this.delete(key),
    }
  }

  private put(key: string, held: Held): void {
    this.delete(key)
    this.held.set(key, held)
    this.characters += held.entry.text.length
    while (this.characters > MOST_CHARACTERS) this.evict(({ entry }) => entry.text.length, MOST_CHARACTERS, key)
    while (this.held.size > MOST_RESULTS) this.evict(() => 1, MOST_RESULTS, key)
  }

  private evict(sizeOf: (held: Held) => number, room: number, spared: string): void {
    const totals = new Map<unknown, number>()
    for (const held of this.held.values()) totals.set(held.holder, (totals.get(held.holder) ?? 0) + sizeOf(held))
    const totalOf = (key: string): number => Math.max(FAIR_SHARE * room, totals.get(this.held.get(key)?.holder) ?? 0)
    const others = [...this.held.keys()].filter((key) => key !== spared)
    this.delete(others.reduce((worst, key) => (totalOf(key) > totalOf(worst) ? key : worst), others[0] ?? spared))
  }

  private delete(key: string): void {
    this.characters -= this.held.get(key)?.entry.text.length ?? 0
    this.held.delete(key)
  }
}

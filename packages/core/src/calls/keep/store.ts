/** Where cut results are kept. An instance of Keyv is one. What it is given survives JSON. */
export interface Store {
  get(key: string): unknown
  /** `ttl` is in milliseconds. To return `false` is to say that it failed, as to throw is. */
  set(key: string, value: unknown, ttl?: number): unknown
  delete(key: string): unknown
}

/** Of one result, and of all that the default store holds. */
export const MOST_CHARACTERS = 32 * 2 ** 20
const MOST_RESULTS = 100

/** Holds the latest results, and forgets the least recently used. */
export class MemoryStore implements Store {
  private readonly entries = new Map<string, { text: string }>()
  private size = 0

  get(key: string): unknown {
    const entry = this.entries.get(key)
    if (entry !== undefined) this.set(key, entry)
    return entry
  }

  set(key: string, value: unknown): void {
    const entry = value as { text: string }
    this.delete(key)
    this.entries.set(key, entry)
    this.size += entry.text.length
    for (const oldest of this.entries.keys()) {
      if (this.entries.size <= MOST_RESULTS && this.size <= MOST_CHARACTERS) break
      this.delete(oldest)
    }
  }

  delete(key: string): void {
    this.size -= this.entries.get(key)?.text.length ?? 0
    this.entries.delete(key)
  }
}

/** A vocabulary as it is shipped: the tokens' bytes one after another, in the order of their ranks. */
export interface Vocabulary {
  bytes: Uint8Array
  lengths: Uint8Array
}

/** A vocabulary that can be searched. It is flat arrays, so that it can be read from files with nothing to parse. */
export interface TokenTable {
  bytes: Uint8Array
  /** Where each token starts in `bytes`, and where the last one ends. */
  offsets: Int32Array
  /** An open hash table. A slot is 0, or a rank plus one under the top bits of its hash, which spare most comparisons. */
  slots: Int32Array
}

export const NO_RANK = -1
const RANK_MASK = 2 ** 18 - 1

/** FNV-1a. */
export function hashOf(bytes: Uint8Array, from: number, to: number): number {
  let hash = 0x811c9dc5 | 0
  for (let at = from; at < to; at++) hash = Math.imul(hash ^ bytes[at], 0x01000193)
  return hash ^ (hash >>> 15)
}

export function indexTokens({ bytes, lengths }: Vocabulary): TokenTable {
  const offsets = new Int32Array(lengths.length + 1)
  const slots = new Int32Array(2 ** Math.ceil(Math.log2(lengths.length * 2)))
  const last = slots.length - 1
  for (let rank = 0; rank < lengths.length; rank++) {
    offsets[rank + 1] = offsets[rank] + lengths[rank]
    const hash = hashOf(bytes, offsets[rank], offsets[rank + 1])
    let slot = hash & last
    while (slots[slot] !== 0) slot = (slot + 1) & last
    slots[slot] = (hash & ~RANK_MASK) | (rank + 1)
  }
  return { bytes, offsets, slots }
}

/** The rank of the token that is these bytes of `piece`, whose hash is given. */
export function rankOf(table: TokenTable, piece: Uint8Array, from: number, to: number, hash: number): number {
  const { bytes, offsets, slots } = table
  const last = slots.length - 1
  for (let slot = hash & last; slots[slot] !== 0; slot = (slot + 1) & last) {
    if (((slots[slot] ^ hash) & ~RANK_MASK) !== 0) continue
    const rank = (slots[slot] & RANK_MASK) - 1
    if (offsets[rank + 1] - offsets[rank] === to - from && areSame(piece, from, to, bytes, offsets[rank])) return rank
  }
  return NO_RANK
}

export function areSame(piece: Uint8Array, from: number, to: number, other: Uint8Array, start: number): boolean {
  for (let at = from; at < to; at++) if (piece[at] !== other[start + at - from]) return false
  return true
}

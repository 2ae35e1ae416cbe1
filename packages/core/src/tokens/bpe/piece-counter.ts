import { classify } from './character-kinds.js'
import { countMerged } from './merge-pairs.js'
import type { Splitter } from './split-pieces.js'
import type { TokenTable } from './token-table.js'
import { areSame, hashOf, NO_RANK, rankOf } from './token-table.js'

/** In bytes. Merging takes 30 times that in memory, so a longer piece is cut, which may cost a token. */
const LONGEST_PIECE = 2 ** 20
const LONGEST_TOKEN = 128
const MOST_BYTES_PER_UNIT = 3
/** A text of up to this many bytes is encoded into buffers that are kept. */
const KEPT_BUFFER = 2 ** 19

/** In characters. */
const BLOCK = 2 ** 16
const SURE_END_OF_PIECE = /[a-z\d](?=[",\n ])/gi

/** The first place from here on at which a text can be parted without changing its count. */
export function endOfBlock(text: string, from: number): number {
  SURE_END_OF_PIECE.lastIndex = from
  return from < text.length && SURE_END_OF_PIECE.test(text) ? SURE_END_OF_PIECE.lastIndex : text.length
}

/** An entry of the cache is a piece's length, its tokens, and its bytes. */
const ENTRY = 64
const ENTRIES = 2 ** 14
const MOST_LONG_BYTES = 2 ** 22

/** Counts the tokens of one vocabulary, without making any. */
export class PieceCounter {
  private readonly encoder = new TextEncoder()
  private readonly bytes = new Uint8Array(KEPT_BUFFER + 1)
  private readonly kinds = new Uint8Array(KEPT_BUFFER + 1)
  /** The pieces of several tokens that were seen last. */
  private readonly cache = new Uint8Array(ENTRY * ENTRIES)
  /** By their hashes. Long pieces repeat too: rules, deep indentation, padding and zero-filled data. */
  private readonly longPieces = new Map<number, { piece: Uint8Array; count: number }>()
  private longBytes = 0

  constructor(
    readonly table: TokenTable,
    readonly endOfPiece: Splitter,
    readonly kindsByCode: Uint8Array,
  ) {}

  /** May stop once the count exceeds `limit`. */
  count(text: string, limit: number): number {
    if (text.length > limit * LONGEST_TOKEN) return Math.floor(limit) + 1
    let total = 0
    for (let start = 0, end = 0; start < text.length && total <= limit; start = end) {
      end = endOfBlock(text, start + BLOCK)
      total += this.countExactly(text.slice(start, end), limit - total)
    }
    return total
  }

  private countExactly(text: string, limit: number): number {
    const room = text.length * MOST_BYTES_PER_UNIT
    const bytes = room <= KEPT_BUFFER ? this.bytes : new Uint8Array(room + 1)
    const { written: length } = this.encoder.encodeInto(text, bytes)
    const kinds = length <= KEPT_BUFFER ? this.kinds : new Uint8Array(length + 1)
    classify(bytes, length, this.kindsByCode, kinds)
    return this.countPieces(bytes, kinds, length, Math.min(limit, length))
  }

  private countPieces(bytes: Uint8Array, kinds: Uint8Array, length: number, limit: number): number {
    const { endOfPiece, table } = this
    let total = 0
    for (let start = 0, end = 0; start < length && total <= limit; start = end) {
      end = endOfPiece(bytes, kinds, start)
      if (end - start === 1) total++
      else {
        const hash = hashOf(bytes, start, end)
        total += rankOf(table, bytes, start, end, hash) === NO_RANK ? this.countSeveral(bytes, start, end, hash) : 1
      }
    }
    return total
  }

  private countSeveral(bytes: Uint8Array, start: number, end: number, hash: number): number {
    if (end - start > ENTRY - 2) return this.countLong(bytes.subarray(start, end))
    const { cache } = this
    const entry = (hash & (ENTRIES - 1)) * ENTRY
    if (cache[entry] !== end - start || !areSame(bytes, start, end, cache, entry + 2)) {
      const piece = bytes.subarray(start, end)
      cache[entry] = piece.length
      cache[entry + 1] = countMerged(this.table, piece)
      cache.set(piece, entry + 2)
    }
    return cache[entry + 1]
  }

  private countLong(whole: Uint8Array): number {
    let total = 0
    for (let start = 0, end = 0; start < whole.length; start = end) {
      end = Math.min(start + LONGEST_PIECE, whole.length)
      // Never inside a character.
      while (end < whole.length && whole[end] >> 6 === 0b10) end--
      const piece = whole.subarray(start, end)
      const hash = hashOf(piece, 0, piece.length)
      const known = this.longPieces.get(hash)
      const isKnown = known?.piece.length === piece.length && areSame(piece, 0, piece.length, known.piece, 0)
      total += isKnown ? known.count : this.mergeLong(piece, hash)
    }
    return total
  }

  private mergeLong(piece: Uint8Array, hash: number): number {
    const count = countMerged(this.table, piece)
    this.longBytes += piece.length
    if (this.longBytes > MOST_LONG_BYTES) {
      this.longPieces.clear()
      this.longBytes = piece.length
    }
    this.longPieces.set(hash, { piece: piece.slice(), count })
    return count
  }
}

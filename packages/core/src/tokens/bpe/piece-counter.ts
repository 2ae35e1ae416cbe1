import { Char } from '../../syntax/char.js'
import { countMerged } from './merge-pairs.js'
import type { Splitter } from './split-pieces.js'
import type { TokenTable } from './token-table.js'
import { areSame, hashOf, NO_RANK, rankOf } from './token-table.js'

/** In UTF-16 units. Merging takes 30 bytes of memory for each byte, so a longer piece is cut, which may cost a token. */
const LONGEST_PIECE = 2 ** 18
const LONGEST_TOKEN = 128
const MOST_LONG_CHARACTERS = 2 ** 21
const SHORT_PIECE = 256

/** An entry of the cache is a piece's length, its tokens, and its bytes. */
const ENTRY = 64
const ENTRIES = 2 ** 14

/** Counts the tokens of one vocabulary, without making any. */
export class PieceCounter {
  private readonly encoder = new TextEncoder()
  private readonly scratch = new Uint8Array(SHORT_PIECE * 3)
  /** The pieces of several tokens that were seen last. It holds bytes, as a string would keep its whole text alive. */
  private readonly cache = new Uint8Array(ENTRY * ENTRIES)
  /** Long pieces repeat too: rules, deep indentation, padding and zero-filled data. */
  private readonly longPieces = new Map<string, number>()
  private longCharacters = 0

  constructor(
    private readonly table: TokenTable,
    private readonly endOfPiece: Splitter,
    private readonly kinds: Uint8Array,
  ) {}

  /** May stop once the count exceeds `limit`. */
  count(text: string, limit: number): number {
    const { endOfPiece, kinds } = this
    let total = 0
    for (let start = 0; start < text.length && total <= limit; ) {
      const end = endOfPiece(text, start, kinds)
      total +=
        end - start > SHORT_PIECE
          ? this.countLong(text.slice(start, end), limit - total)
          : this.countShort(text, start, end)
      start = end
    }
    return total
  }

  private countShort(text: string, start: number, end: number): number {
    const { scratch, cache } = this
    const length = this.encode(text, start, end)
    if (length === 1) return 1
    const hash = hashOf(scratch, 0, length)
    if (rankOf(this.table, scratch, 0, length, hash) !== NO_RANK) return 1
    if (length > ENTRY - 2) return this.countLong(text.slice(start, end), Number.POSITIVE_INFINITY)
    const entry = (hash & (ENTRIES - 1)) * ENTRY
    if (cache[entry] !== length || !areSame(scratch, 0, length, cache, entry + 2)) {
      cache[entry] = length
      cache[entry + 1] = countMerged(this.table, scratch, length)
      for (let at = 0; at < length; at++) cache[entry + 2 + at] = scratch[at]
    }
    return cache[entry + 1]
  }

  /** Writes a piece into `scratch` as UTF-8, and returns its length. Calling the encoder costs more than a short loop. */
  private encode(text: string, start: number, end: number): number {
    const { scratch } = this
    for (let at = start; at < end; at++) {
      const code = text.charCodeAt(at)
      if (code >= Char.FirstNonAscii) return this.encoder.encodeInto(text.slice(start, end), scratch).written
      scratch[at - start] = code
    }
    return end - start
  }

  private countLong(piece: string, limit: number): number {
    if (piece.length > limit * LONGEST_TOKEN) return limit + 1
    let total = 0
    for (let start = 0; start < piece.length && total <= limit; ) {
      const end = start + LONGEST_PIECE
      const part = piece.slice(start, (piece.codePointAt(end - 1) ?? 0) > 0xffff ? end + 1 : end)
      total += this.longPieces.get(part) ?? this.mergeLong(part)
      start += part.length
    }
    return total
  }

  private mergeLong(part: string): number {
    const bytes = this.encoder.encode(part)
    const count = countMerged(this.table, bytes, bytes.length)
    this.longCharacters += part.length
    if (this.longCharacters > MOST_LONG_CHARACTERS) {
      this.longPieces.clear()
      this.longCharacters = part.length
    }
    // A copy, since a slice would keep its whole text alive.
    this.longPieces.set(JSON.parse(JSON.stringify(part)), count)
    return count
  }
}

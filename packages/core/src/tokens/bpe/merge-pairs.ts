import type { TokenTable } from './token-table.js'
import { hashOf, NO_RANK, rankOf } from './token-table.js'

/** A candidate is one number, its rank times this plus its position: the lowest rank wins, and then the leftmost. */
const POSITIONS = 2 ** 21
const USUAL_LENGTH = 256

/** Byte-pair encoding of one piece. Candidates wait in a heap, so a long unbroken run is not quadratic. */
class Merger {
  /** For the part that starts at each byte: where its neighbours start, and its rank together with the next. */
  private readonly next: Int32Array
  private readonly previous: Int32Array
  private readonly ranks: Int32Array
  private readonly heap: Float64Array
  private size = 0

  constructor(mostBytes: number) {
    this.next = new Int32Array(mostBytes + 1)
    this.previous = new Int32Array(mostBytes + 1)
    this.ranks = new Int32Array(mostBytes + 1)
    this.heap = new Float64Array(mostBytes * 2)
  }

  count(table: TokenTable, piece: Uint8Array): number {
    const { length } = piece
    const { next, previous, ranks } = this
    for (let at = 0; at < length; at++) {
      next[at] = at + 1
      previous[at] = at - 1
    }
    for (let at = 0; at < length; at++) this.offer(table, piece, at)
    let parts = length
    while (this.size > 0) {
      const candidate = this.pop()
      const rank = Math.floor(candidate / POSITIONS)
      const at = candidate - rank * POSITIONS
      // One of its two parts has since been merged with another.
      if (ranks[at] !== rank) continue
      ranks[next[at]] = NO_RANK
      next[at] = next[next[at]]
      previous[next[at]] = at
      parts--
      this.offer(table, piece, at)
      if (at > 0) this.offer(table, piece, previous[at])
    }
    return parts
  }

  /** Where each part of the piece that was counted last ends. */
  ends(length: number): number[] {
    const ends: number[] = []
    for (let at = 0; at < length; at = this.next[at]) ends.push(this.next[at])
    return ends
  }

  private offer(table: TokenTable, piece: Uint8Array, at: number): void {
    const { next, heap } = this
    const end = next[at] < piece.length ? next[next[at]] : 0
    const rank = end === 0 ? NO_RANK : rankOf(table, piece, at, end, hashOf(piece, at, end))
    this.ranks[at] = rank
    if (rank === NO_RANK) return
    const candidate = rank * POSITIONS + at
    let hole = this.size++
    for (; hole > 0 && heap[(hole - 1) >> 1] > candidate; hole = (hole - 1) >> 1) heap[hole] = heap[(hole - 1) >> 1]
    heap[hole] = candidate
  }

  private pop(): number {
    const { heap } = this
    const least = heap[0]
    const size = --this.size
    const moved = heap[size]
    let hole = 0
    for (let child = 1; child < size; child = 2 * hole + 1) {
      if (child + 1 < size && heap[child + 1] < heap[child]) child++
      if (heap[child] >= moved) break
      heap[hole] = heap[child]
      hole = child
    }
    heap[hole] = moved
    return least
  }
}

let usual: Merger | undefined

/** How many tokens a piece becomes. */
export function countMerged(table: TokenTable, piece: Uint8Array): number {
  usual ??= new Merger(USUAL_LENGTH)
  return (piece.length <= USUAL_LENGTH ? usual : new Merger(piece.length)).count(table, piece)
}

/** Where in a piece each of its tokens ends. */
export function endsOfMerged(table: TokenTable, piece: Uint8Array): number[] {
  const merger = new Merger(piece.length)
  merger.count(table, piece)
  return merger.ends(piece.length)
}

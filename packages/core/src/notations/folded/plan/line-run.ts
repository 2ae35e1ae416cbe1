import { Char } from '../../../syntax/char.js'
import { HunkTracker } from '../../../syntax/diff-hunks.js'
import { INVISIBLE } from '../folded-syntax.js'

const SURROGATE_OR_INVISIBLE = new RegExp(INVISIBLE.source, 'g')

/** Walks through a text a run of lines at a time, so that planning needs no more memory for a longer text. */
export class LineRun {
  count = 0
  /** Without their line ends. */
  readonly starts: Int32Array
  readonly ends: Int32Array
  readonly endsInCrLf: Uint8Array
  readonly isInvisible: Uint8Array
  /** Whether its length in code points is its length. */
  readonly isNarrow: Uint8Array
  /** Whether it may stand in one block with the line before it. */
  readonly joinsPrevious: Uint8Array
  private next = 0
  private nextUnusual = -1
  private readonly hunks = new HunkTracker()

  constructor(
    readonly text: string,
    private readonly most: number,
  ) {
    this.starts = new Int32Array(most)
    this.ends = new Int32Array(most)
    this.endsInCrLf = new Uint8Array(most)
    this.isInvisible = new Uint8Array(most)
    this.isNarrow = new Uint8Array(most)
    this.joinsPrevious = new Uint8Array(most)
  }

  at(line: number): string {
    return this.text.slice(this.starts[line], this.ends[line])
  }

  /** Moves on to the next lines, and returns whether there are any. */
  advance(): boolean {
    const { text, endsInCrLf } = this
    let mayJoin = false
    for (this.count = 0; this.count < this.most && this.next < text.length; this.count++) {
      const line = this.count
      const start = this.next
      const lineFeed = text.indexOf('\n', start)
      const isCrLf = lineFeed > start && text.charCodeAt(lineFeed - 1) === Char.CarriageReturn
      const end = lineFeed < 0 ? text.length : lineFeed - Number(isCrLf)
      this.next = lineFeed < 0 ? text.length : lineFeed + 1
      this.starts[line] = start
      this.ends[line] = end
      // A last line with no line end may as well have that of the line before.
      endsInCrLf[line] = lineFeed < 0 && line > 0 ? endsInCrLf[line - 1] : Number(isCrLf)
      const isUsual = this.firstUnusual(start) >= end
      this.isNarrow[line] = Number(isUsual)
      this.isInvisible[line] = Number(!isUsual && INVISIBLE.test(this.at(line)))
      const isFree = !this.hunks.holds(text, start, end) && !this.isInvisible[line]
      this.joinsPrevious[line] = Number(mayJoin && isFree && endsInCrLf[line] === endsInCrLf[line - 1])
      mayJoin = isFree
    }
    return this.count > 0
  }

  /** One search serves all the usual lines up to the next unusual one. */
  private firstUnusual(from: number): number {
    if (this.nextUnusual < from) {
      SURROGATE_OR_INVISIBLE.lastIndex = from
      this.nextUnusual = SURROGATE_OR_INVISIBLE.exec(this.text)?.index ?? this.text.length
    }
    return this.nextUnusual
  }
}

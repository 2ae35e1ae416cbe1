const EVERY_MS = 200

/** On a terminal, a line that shows how far some long work has got. */
export class Progress {
  private done = 0
  private shownAt = Date.now()
  private label: string | undefined

  /** @param nameIt Called only if the work lasts long enough to be shown. */
  constructor(
    private readonly size: number,
    private readonly nameIt: () => string,
  ) {}

  add(more: number): void {
    this.done += more
    if (Date.now() - this.shownAt <= EVERY_MS || !process.stderr.isTTY) return
    this.label ??= this.nameIt()
    const share =
      this.size > 0 ? `${Math.min(99, Math.floor((100 * this.done) / this.size))}%` : `${this.done >> 20} MB`
    process.stderr.write(`\r${this.label}: ${share}`)
    this.shownAt = Date.now()
  }

  end(): void {
    if (this.label !== undefined) process.stderr.write('\r\x1b[K')
  }
}

/** Shows the progress of each pass over the input. */
export function withProgress(pieces: () => Iterable<string>, size: number): () => Iterable<string> {
  if (!process.stderr.isTTY) return pieces
  let pass = 0
  return function* shown() {
    const progress = new Progress(size, () => `pass ${++pass}`)
    try {
      for (const piece of pieces()) {
        progress.add(piece.length)
        yield piece
      }
    } finally {
      progress.end()
    }
  }
}

const EVERY_MS = 200

/** On a terminal, shows how far each pass over the input has got. */
export function withProgress(pieces: () => Iterable<string>, size: number): () => Iterable<string> {
  if (!process.stderr.isTTY) return pieces
  let pass = 0
  return function* shown() {
    let read = 0
    let shownAt = Date.now()
    let number: number | undefined
    try {
      for (const piece of pieces()) {
        read += piece.length
        if (Date.now() - shownAt > EVERY_MS) {
          number ??= ++pass
          process.stderr.write(`\rpass ${number}: ${Math.min(99, Math.floor((100 * read) / size))}%`)
          shownAt = Date.now()
        }
        yield piece
      }
    } finally {
      if (number !== undefined) process.stderr.write('\r\x1b[K')
    }
  }
}

import { LONGEST_RECORD, type Position, placeOf, recordTooLarge, START } from './text-error.js'

/** The part of a streamed text that a reader is working on. */
export class TextWindow {
  text = ''
  origin: Position = START
  /** Whether `text` reaches the end of the input. */
  complete = false
  private readonly pieces: Iterator<string>

  constructor(input: string | Iterable<string>) {
    this.pieces = (typeof input === 'string' ? [input] : input)[Symbol.iterator]()
    this.advance(0)
    if (typeof input === 'string') this.complete = true
    if (this.text.startsWith('\ufeff')) this.text = this.text.slice(1)
  }

  /** Drops the text before `from` and reads on. It at least doubles what is left, so long records take linear time. */
  advance(from: number): void {
    this.origin = placeOf(this.text, from, this.origin)
    const parts = [this.text.slice(from)]
    if (parts[0].length > LONGEST_RECORD) throw recordTooLarge(this.origin.line)
    for (let added = 0; added <= parts[0].length; ) {
      const piece = this.pieces.next()
      this.complete = piece.done === true
      if (piece.done) break
      parts.push(piece.value)
      added += piece.value.length
    }
    this.text = parts.join('')
  }
}

export function* linesOf(input: string | Iterable<string>): Generator<string, undefined> {
  const window = new TextWindow(input)
  for (;;) {
    const { text } = window
    let start = 0
    for (let end = text.indexOf('\n'); end >= 0; end = text.indexOf('\n', start)) {
      yield text.slice(start, end)
      start = end + 1
    }
    if (window.complete) {
      if (start < text.length) yield text.slice(start)
      return
    }
    window.advance(start)
  }
}

/** The first `length` characters, after any byte-order mark. */
export function headOf(input: string | Iterable<string>, length: number): string {
  const window = new TextWindow(input)
  while (window.text.length < length && !window.complete) window.advance(0)
  return window.text.slice(0, length)
}

/** Joins small pieces of text into blocks of about `size` characters, which end with a line where there is one. */
export function* inBlocks(pieces: Iterable<string>, size: number): Iterable<string> {
  let block = ''
  for (const piece of pieces) {
    block += piece
    if (block.length < size) continue
    const end = block.lastIndexOf('\n') + 1 || block.length
    yield block.slice(0, end)
    block = block.slice(end)
  }
  if (block !== '') yield block
}

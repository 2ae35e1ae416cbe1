import { ToonsmithError } from 'toonsmith'
import { readList } from 'toonsmith/formats'
import { headOf, linesOf } from 'toonsmith/private'
import type { Entry } from 'toonsmith/reports'
import type { Input } from '../io/input.js'

const HEAD = 2 ** 16

/** Told of each line that is no JSON. `isLast` means that nothing after it can be read either. */
export type OnBroken = (line: number | undefined, isLast: boolean) => void

/** Streams the entries of a file: its lines if it is JSONL, and otherwise the items of its list, or its documents. */
export function* readEntries(input: Input, onRead: (characters: number) => void, onBroken: OnBroken): Iterable<Entry> {
  // A log that was cut in the middle of a character has one broken line, which is no reason to refuse the rest.
  const head = headOf(input.pieces(false), HEAD).trimStart()
  const text = function* (): Iterable<string> {
    for (const piece of input.pieces(false)) {
      onRead(piece.length)
      yield piece
    }
  }
  try {
    if (isOneDocument(head)) {
      const format = head.startsWith('[') ? 'json' : 'jsonl'
      for (const value of readList(format, text, { strict: false })?.() ?? []) yield { value }
    } else yield* entriesInLines(text(), onBroken)
  } catch (error) {
    if (!(error instanceof ToonsmithError) || error.code === 'BAD_ENCODING') throw error
    onBroken(error.line, true)
  }
}

/** A list that does not end with its first line, or an object whose first line is only its bracket. */
function isOneDocument(head: string): boolean {
  return /^\{\s*\n/.test(head) || (head.startsWith('[') && !/^.*\]\s*\n\s*\S/.test(head))
}

function* entriesInLines(text: Iterable<string>, onBroken: OnBroken): Iterable<Entry> {
  let line = 0
  for (const each of linesOf(text)) {
    line++
    if (each.trim() === '') continue
    let value: Entry['value']
    try {
      value = JSON.parse(each)
    } catch {
      onBroken(line, false)
      continue
    }
    yield { value, line }
  }
}

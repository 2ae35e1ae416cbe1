import { ToonsmithError } from 'toonsmith'
import { readList } from 'toonsmith/formats'
import { attempt, headOf, linesOf } from 'toonsmith/private'
import type { Entry } from 'toonsmith/reports'
import type { Input } from '../io/input.js'

const HEAD = 2 ** 16

/** Told of each line that is no JSON. `isLast` means that nothing after it can be read either. */
export type OnBroken = (line: number | undefined, isLast: boolean) => void

/** Streams the entries of a file: its lines if it is JSONL, and otherwise the items of its list, or its documents. */
export function* readEntries(input: Input, onRead: (characters: number) => void, onBroken: OnBroken): Iterable<Entry> {
  const head = headOf(piecesOf(input), HEAD).trimStart()
  const text = function* (): Iterable<string> {
    for (const piece of piecesOf(input)) {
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
    if (!(error instanceof ToonsmithError)) throw error
    onBroken(error.line, true)
  }
}

/** A log that was cut in the middle of a character has one broken line, which is no reason to refuse the rest. */
function piecesOf(input: Input): Iterable<string> {
  const decoder = new TextDecoder()
  const leniently = function* (): Iterable<string> {
    for (const chunk of input.bytes.chunks()) yield decoder.decode(chunk, { stream: true })
  }
  return attempt(() => input.pieces()) ?? leniently()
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

import { ToonsmithError } from '../../../errors/toonsmith-error.js'
import { readList } from '../../../formats/read-list.js'
import { headOf, linesOf } from '../../../formats/text-window.js'
import type { Value } from '../../../value/value.js'

/** One line of a file, or one item of its list: a message, an event, or something that holds whole conversations. */
export interface Entry {
  value: Value
  line?: number
}

const HEAD = 2 ** 16

/** Told of each line that is no JSON. `isLast` means that nothing after it can be read either. */
export type OnBroken = (line: number | undefined, isLast: boolean) => void

/** Streams the entries of a file: its lines if it is JSONL, and otherwise the items of its list, or its documents. */
export function* readEntries(text: () => Iterable<string>, onBroken: OnBroken): Iterable<Entry> {
  const head = headOf(text(), HEAD).trimStart()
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

import { findClosingQuote } from '../../syntax/read-quoted.js'
import type { ReadOptions } from '../options.js'
import { leftOut, placeOf } from '../text-error.js'
import { TextWindow } from '../text-window.js'

/** Yields JSON text with its comments turned into spaces, so that every place in it stays the same. */
export function* withoutComments(input: string | Iterable<string>, options: ReadOptions): Iterable<string> {
  const window = new TextWindow(input)
  let warned = false
  for (;;) {
    const { text, complete } = window
    const opener = /["/]/g
    let [blanked, copied, settled] = ['', 0, text.length]
    for (let found = opener.exec(text); found; found = opener.exec(text)) {
      const { index } = found
      const end = endOf(text, index, complete)
      if (end < 0) {
        if (!complete) settled = index
        break
      }
      opener.lastIndex = end
      if (text[index] === '"' || end === index + 1) continue
      if (!warned) options.onWarning?.(leftOut('Comments', placeOf(text, index, window.origin).line))
      warned = true
      blanked += text.slice(copied, index) + text.slice(index, end).replace(/[^\n]/g, ' ')
      copied = end
    }
    yield blanked + text.slice(copied, settled)
    if (complete) return
    window.advance(settled)
  }
}

/** Just past the string, the comment or the stray slash at `at`; -1 if the text stops before that. */
function endOf(text: string, at: number, complete: boolean): number {
  const past = (found: number, length: number): number => (found < 0 ? -1 : found + length)
  if (text[at] === '"') return past(findClosingQuote(text, at, text.length), 1)
  if (text[at + 1] === '*') return past(text.indexOf('*/', at + 2), 2)
  if (text[at + 1] !== '/') return at + 1 < text.length ? at + 1 : -1
  const lineEnd = text.indexOf('\n', at)
  return lineEnd < 0 && complete ? text.length : lineEnd
}

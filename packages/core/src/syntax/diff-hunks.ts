import { Char, isDigit } from './char.js'
import { withoutEscapes } from './escapes.js'

const HUNK_HEADER = /^(?:@@+ -\d|\d+(?:,\d+)?[acd]\d+(?:,\d+)?$)/
/** With a mark before it, or blank where an editor has trimmed the mark of a neighbouring line. */
const HUNK_LINE = /^(?:[ +\-<>\\]|$)/

/** Follows a text line by line, and knows which lines belong to a diff. A patch must reach its reader as it is. */
export class HunkTracker {
  private isInside = false

  holds(text: string, start: number, end: number): boolean {
    const first = text.charCodeAt(start)
    const mayOpen = first === Char.At || first === Char.Escape || (isDigit(first) && end - start < 32)
    if (!this.isInside && !mayOpen) return false
    const line = withoutEscapes(text.slice(start, Math.min(end, start + 64)))
    this.isInside = HUNK_HEADER.test(line) || (this.isInside && HUNK_LINE.test(line))
    return this.isInside
  }
}

const DIFF_START = /^(?:diff -|--- .*\r?\n\+\+\+ |Index: |From [\da-f]{40} )/
/** Of a text's characters. A log that merely holds a few hunks is no diff. */
const LEAST_SHARE = 1 / 3

export function isDiff(given: string): boolean {
  const text = withoutEscapes(given)
  if (!/^(?:@@+ -\d|\d+(?:,\d+)?[acd]\d+(?:,\d+)?\r?\n[<>])/m.test(text)) return false
  if (DIFF_START.test(text.slice(0, 2000)) || (text !== given && isDiffByWords(given))) return true
  const hunks = new HunkTracker()
  let inHunks = 0
  for (let start = 0, end = 0; start < text.length; start = end + 1) {
    end = (text.indexOf('\n', start) + 1 || text.length + 1) - 1
    if (hunks.holds(text, start, end)) inHunks += end + 1 - start
  }
  return inHunks >= text.length * LEAST_SHARE
}

/** Whether some coloured hunk has no line with a mark, so that colour is all that shows its change. */
function isDiffByWords(coloured: string): boolean {
  let isUnmarked = false
  for (const line of coloured.split('\n')) {
    const plain = withoutEscapes(line)
    const isHeader = /^@@+ -\d/.test(plain)
    if (isUnmarked && (isHeader || !HUNK_LINE.test(plain))) return true
    if (isHeader) isUnmarked = plain !== line
    else if (/^[+-]/.test(plain)) isUnmarked = false
  }
  return isUnmarked
}

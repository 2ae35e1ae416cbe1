const BEFORE = 60
const AFTER = 30
const WIDE = /[\u1100-\u115f\u2e80-\ua4cf\uac00-\ud7a3\uf900-\ufaff\uff00-\uff60\p{Emoji_Presentation}]/u

/** Keeps the user's text from moving the cursor or recolouring the terminal. */
export function printable(text: string): string {
  return text.replace(/[\0-\x1f\x7f-\x9f]/g, (character) => (character === '\t' ? ' ' : '?'))
}

/** The part of a line around `column`, with a caret under it. */
export function caretExcerpt(source: string, line: number, column: number): string {
  const start = Math.max(0, column - 1 - BEFORE)
  const before = (start > 0 ? '…' : '') + printable(source.slice(start, column - 1))
  const after = printable(source.slice(column - 1, column - 1 + AFTER)) + (source.length >= column + AFTER ? '…' : '')
  const width = [...before].reduce((sum, character) => sum + (WIDE.test(character) ? 2 : 1), 0)
  return `  ${line} | ${before}${after}\n  ${' '.repeat(String(line).length)} | ${' '.repeat(width)}^`
}

/** The one pattern for a terminal's escape sequences: a control sequence, a choice of character set or keypad, or a command. */
export const ESCAPE = /\x1b(?:\[[0-?]*[ -/]*[@-~]|[()][0-9A-Z]|[=>]|\][^\x07\x1b\n]*(?:\x07|\x1b\\))/g

export function withoutEscapes(text: string): string {
  return text.includes('\x1b') ? text.replace(ESCAPE, '') : text
}

/** What a sequence does. `'other'` may move the cursor or carry words, such as the address of a link. */
export function effectOf(sequence: string): 'style' | 'erase' | 'return' | 'other' {
  const body = sequence.slice(1)
  if (['(B', '=', '>'].includes(body) || /^\[(?:[\d;:]*m|\?25[lh])$/.test(body)) return 'style'
  // A window's title is never on the screen.
  if (/^\][012];/.test(body)) return 'style'
  if (/^\[[012]?K$/.test(body)) return 'erase'
  return /^\[[01]?G$/.test(body) ? 'return' : 'other'
}

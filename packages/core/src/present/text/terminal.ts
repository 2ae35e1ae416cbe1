/** Colours, the choice of character set that resets them, and showing or hiding the cursor. */
const COLOUR = /\x1b(?:\[[\d;:]*m|\(B|\[\?25[lh])/g
/** Going back to the start of the line, and erasing in it. */
const REDRAW = /(\r|\x1b\[[01]?G|\x1b\[[012]?K)/

/** The text without colour codes, and each redrawn line as a terminal showed it last. This is the one loss of folding. */
export function asShown(text: string): string {
  const plain = text.includes('\x1b') ? text.replace(COLOUR, '') : text
  // Carriage returns and no line feed at all are the line ends of an old file.
  const hasOldLineEnds = plain.endsWith('\r') && !plain.includes('\n')
  if (hasOldLineEnds || !/\r(?!\n)|\x1b/.test(plain)) return plain
  return plain
    .split('\n')
    .map((line) => (line.endsWith('\r') ? `${lastDrawn(line.slice(0, -1))}\r` : lastDrawn(line)))
    .join('\n')
}

/** A shorter text covers only the start of a longer one, unless the line was erased. */
function lastDrawn(line: string): string {
  if (!REDRAW.test(line)) return line
  let shown: string[] = []
  let column = 0
  for (const [at, piece] of line.split(REDRAW).entries()) {
    if (at % 2 === 0) {
      while (shown.length < column && piece !== '') shown.push(' ')
      for (const character of piece) shown[column++] = character
    } else if (!piece.endsWith('K')) column = 0
    else if (piece.includes('2')) shown = []
    else if (piece.includes('1')) shown.fill(' ', 0, column + 1)
    else shown.length = Math.min(shown.length, column)
  }
  return shown.join('').trimEnd()
}

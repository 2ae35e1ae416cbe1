export function withNewline(text: string): string {
  return text === '' || text.endsWith('\n') ? text : `${text}\n`
}

export function withoutLastLineEnd(text: string): string {
  return text.endsWith('\n') ? text.slice(0, text.endsWith('\r\n') ? -2 : -1) : text
}

/** A text with carriage returns and no line feed at all has the line ends of the classic Mac. */
export function withLineFeeds(text: string): string {
  return text.includes('\n') ? text : text.replaceAll('\r', '\n')
}

export function linesOfText(text: string): string[] {
  const lines = text.split(/\r?\n/)
  if (lines.at(-1) === '') lines.pop()
  return lines
}

/** The library makes a string of its code points in one call, which overflows the stack beyond some 100,000. */
const LONGEST = 2 ** 14
const OPENING = /#.*|"""|'''|["']/g
/** Between these two characters, no escape, line end, pair of surrogates or run of quotes is split. */
const SEAM = /(?<!\\.{0,9})(?<=[^\s"'\ud800-\udbff])(?![\r"'])/gsu

function endOf(text: string, from: number, quote: string): number {
  let at = from
  while (at < text.length && !text.startsWith(quote, at)) at += text[at] === '\\' && quote[0] === '"' ? 2 : 1
  // Up to two more quotes belong to the text.
  for (let more = 0; more < 2 && quote.length > 1 && text[at + 3] === quote[0]; more++) at++
  return at
}

/**
 * Sets each long string aside, and leaves an empty one of the same length in its place.
 *
 * @returns The text, and for the offset of each such string, its pieces as strings of TOML with a letter in front.
 */
export function withoutLongStrings(text: string): { text: string; pieces: Map<number, string[]> } {
  const pieces = new Map<number, string[]>()
  let [rest, done] = ['', 0]
  OPENING.lastIndex = 0
  for (let found = OPENING.exec(text); found; found = OPENING.exec(text)) {
    const { 0: quote, index } = found
    if (quote[0] === '#') continue
    const end = endOf(text, index + quote.length, quote)
    OPENING.lastIndex = end + quote.length
    if (end - index <= LONGEST || end >= text.length) continue
    const body = text.slice(index + quote.length, end).replace(/^\r?\n/, quote.length > 1 ? '' : '$&')
    pieces.set(
      index,
      split(body).map((piece) => `${quote}x${piece}${quote}`),
    )
    rest += text.slice(done, index) + '""'.padEnd(OPENING.lastIndex - index)
    done = OPENING.lastIndex
  }
  return { text: rest + text.slice(done), pieces }
}

function split(body: string): string[] {
  const pieces: string[] = []
  for (let at = 0; at < body.length; ) {
    SEAM.lastIndex = at + LONGEST
    const end = SEAM.exec(body)?.index ?? body.length
    pieces.push(body.slice(at, end))
    at = end
  }
  return pieces
}

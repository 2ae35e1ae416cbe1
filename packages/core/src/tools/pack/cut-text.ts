const NAMES_A_THING =
  /(?:^|[_-])(?:id|uu?id|url|uri|href|path|file|filename|sha|hash|token|cursor)s?$|[a-z](?:Id|ID|Url|URL|Uri|Path|File|Token|Cursor)s?$/
const URL_OR_PATH = /^(?:[a-z][a-z\d+.-]*:\/\/\S*$|(?:\.{0,2}|~|[A-Za-z]:)[/\\][^\s/*][^\n]{0,4096}$)/
const LONGEST_WORD = 2048
const graphemes = new Intl.Segmenter()

/** Whether a string is an id, a path or a URL: whole or useless. */
export function isIndivisible(text: string, key: string): boolean {
  if (URL_OR_PATH.test(text)) return true
  return text.length <= LONGEST_WORD && (/^[!-~]*$/.test(text) || (NAMES_A_THING.test(key) && !text.includes('\n')))
}

const inWord = (text: string, at: number): boolean => text.charCodeAt(at) > 0x20 && text.charCodeAt(at) < 0x7f

/**
 * Moves a cut at `at` so that it splits no character as people see it, and no word, id or URL. `direction` is -1 to
 * move it back and 1 to move it on. A run too long to be any of those is split.
 */
export function safeCut(text: string, at: number, direction: -1 | 1): number {
  if (at <= 0 || at >= text.length) return Math.max(0, Math.min(at, text.length))
  let [start, end] = [at, at]
  while (end - start <= LONGEST_WORD && inWord(text, start - 1)) start--
  while (end - start <= LONGEST_WORD && inWord(text, end)) end++
  const splitsWord = start < at && at < end && end - start <= LONGEST_WORD
  const cut = splitsWord ? (direction < 0 ? start : end) : at
  // Segmenting from a little earlier is enough, and keeps this constant in the length of the text.
  let from = Math.max(0, cut - 256)
  if (/[\udc00-\udfff]/.test(text[from]) && from > 0) from--
  const around = graphemes.segment(text.slice(from, cut + 256)).containing(cut - from)
  if (around === undefined || from + around.index === cut) return cut
  return from + around.index + (direction < 0 ? 0 : around.segment.length)
}

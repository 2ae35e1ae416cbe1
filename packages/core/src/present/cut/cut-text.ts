import { withCommas } from '../../errors/quote-input.js'
import { namesAThing } from '../../value/id-keys.js'

const URL_OR_PATH = /^(?:[a-z][a-z\d+.-]*:\/\/\S*|(?:\.{0,2}|~|[A-Za-z]:)[/\\][^\s/*]\S{0,4096})$/
const PATH_WITH_SPACES = /^(?:\.{0,2}|~|[A-Za-z]:)[/\\][^\s/\\*][^/\\\n]{0,100}[/\\][^\n]{0,400}$/
/** An unbroken run longer than these is data, such as base64, and may be split. */
const LONGEST_ID = 256
const LONGEST_URL = 2048
let graphemes: Intl.Segmenter | undefined

/** Whether a string is an id, a path or a URL: whole or useless. */
export function isIndivisible(text: string, key: string): boolean {
  if (URL_OR_PATH.test(text) || PATH_WITH_SPACES.test(text)) return true
  if (namesAThing(key)) return text.length <= LONGEST_URL && !text.includes('\n')
  return text.length <= LONGEST_ID && /^[!-~]*$/.test(text)
}

/** The run of characters around `at` that `belongs` accepts, unless it is longer than `most`. */
function runAround(text: string, at: number, belongs: RegExp, most: number): [number, number] | undefined {
  let [start, end] = [at, at]
  while (end - start <= most && start > 0 && belongs.test(text[start - 1])) start--
  while (end - start <= most && end < text.length && belongs.test(text[end])) end++
  return start < at && at < end && end - start <= most ? [start, end] : undefined
}

/** Moves a cut at `at`, back (-1) or on (1), so that it splits no URL, path, id, word or character. */
export function safeCut(text: string, at: number, direction: -1 | 1): number {
  const unspaced = runAround(text, at, /[^\s"<>\u3001\u3002\uff0c]/, LONGEST_URL)
  const isAddress = unspaced && /:\/\/|^[(.~]{0,3}\/[^/]+\//.test(text.slice(...unspaced))
  const word = isAddress ? unspaced : runAround(text, at, /[!-~]/, LONGEST_ID)
  return characterCut(text, word ? word[direction < 0 ? 0 : 1] : at, direction)
}

/** Moves a cut so that it splits no character as people see it. */
export function characterCut(text: string, at: number, direction: -1 | 1): number {
  if (at <= 0 || at >= text.length) return Math.max(0, Math.min(at, text.length))
  // Segmenting from a little earlier is enough, and keeps this constant in the length of the text.
  let from = Math.max(0, at - 256)
  if (/[\udc00-\udfff]/.test(text[from]) && from > 0) from--
  graphemes ??= new Intl.Segmenter()
  const around = graphemes.segment(text.slice(from, at + 256)).containing(at - from)
  if (around === undefined || from + around.index === at) return at
  return from + around.index + (direction < 0 ? 0 : around.segment.length)
}

export function gapOf(characters: number): string {
  return `[… ${withCommas(characters)} characters cut …]`
}

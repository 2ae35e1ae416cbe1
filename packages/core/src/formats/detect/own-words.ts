import { isLegend } from '../../notations/legends.js'
import { looksLikeOwnMarker } from '../../syntax/markers.js'

/**
 * The openings of the lines that we write before a payload. Users have stored results with them, so a wording that has
 * been released stays here for ever.
 */
const NOTICES = [
  /^(?:\S.*: )?showing [\d,]+–[\d,]+ of [\d,]+ \S/,
  /^(?:\S.*: )?offset=\d+ (?:is past the end of|was not applied:) /,
  /^\S.* (?:cut: [\d,]+ of|left out:) [\d,]+ (?:characters?|items?|keys?)\b/,
  /^fields left out: \S/,
  /^overview(?: of [\d,]+ \S.*)?; (?:fields left out|cut short with …): \S/,
  /^One record whole: --jq /,
  /^No field matches "/,
  /^The result is empty(?:: no .+)?\.$/,
  /^[\d,]+ of [\d,]+ \S.* match "/,
  /^".*" is in [\d,]+ values?$/,
  /^[\d,]+ \w+(?: by \w+)?: [\d,]+ [^,]+(?:, [\d,]+ [^,]+)+$/,
  /^showing [\d,–]+ .*; (?:next: \w+=|there are no more$|ask for less)/,
  /^Arguments mended: /,
  /^Saved(?: whole|, but for what --max-output cut): toonsmith pack /,
  /^Ask toonsmith_more with id="/,
  /^The (?:rest is too large to keep|rest could not be kept|whole output could not be saved)/,
  /^\[[\d,]+ earlier frames? of progress left out\]$/,
]
const NEXT_ACTIONS = /\nNext:(?: .*|(?:\r?\n- .*)+)\s*$/
/** Our words are among this many first lines, and none of them is longer than this. */
const MOST_LINES = 30
const LONGEST_LINE = 2000

export interface Unframed {
  /** The payload, after as many line breaks as stood before it, so that errors keep their line numbers. */
  text: string
  /** The lines that stood around it, legends apart. They may say that the payload is only a part. */
  before: string[]
  after: string[]
  hasLegend: boolean
}

const isNotice = (line: string): boolean => NOTICES.some((notice) => notice.test(line))

/** Takes a result of ours apart into its payload and our words about it. `undefined` if the text has none of them. */
export function unframe(text: string): Unframed | undefined {
  const head = text
    .slice(0, MOST_LINES * LONGEST_LINE)
    .split('\n', MOST_LINES)
    .map((line) => line.slice(line.startsWith('\ufeff') ? 1 : 0, line.endsWith('\r') ? -1 : undefined))
  const opensPayload = (line: string): boolean => looksLikeOwnMarker(line) || /^(?:\{|\[(?![\d,]+ earlier))/.test(line)
  const isOurs = (line: string): boolean => line.length <= LONGEST_LINE && (isLegend(line) || isNotice(line))
  const opening = head.findIndex(opensPayload)
  // A caller's summary may say anything, so it is only known by our own words between it and a plain start of data.
  const end = opening > 0 && isOurs(head[opening - 1]) ? opening : head.findIndex((line) => !isOurs(line))
  const isMarked = looksLikeOwnMarker(head[Math.max(end, 0)] ?? '')
  if (end <= 0 && !isMarked) return undefined
  const body = text.slice(offsetOfLine(text, end))
  const next = NEXT_ACTIONS.exec(body.slice(-MOST_LINES * LONGEST_LINE))?.[0] ?? ''
  const payload = body.slice(0, body.length - next.length)
  const hasNext = next !== '' && (!isMarked || /\n~end\r?$/.test(payload))
  if ((end === 0 && !hasNext) || payload.trim() === '') return undefined
  const before = head.slice(0, end).filter((line) => !isLegend(line))
  return {
    text: '\n'.repeat(end) + (hasNext ? payload : body),
    before,
    after: hasNext ? next.trim().split(/\r?\n/) : [],
    hasLegend: before.length < end,
  }
}

function offsetOfLine(text: string, line: number): number {
  let offset = 0
  for (let passed = 0; passed < line; passed++) offset = text.indexOf('\n', offset) + 1
  return offset
}

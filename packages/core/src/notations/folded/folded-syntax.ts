import { jsonQuote } from '../../syntax/json-quote.js'

/** The rules that the encoder and the decoder of folded text share. spec/folded.md is their definition. */

export const FOLDED_MARKER = '~folded'
/** From here on, lines end like this. */
export const LINE_ENDS = { '~lf': '\n', '~crlf': '\r\n' } as const
/** The last line has no line end. */
export const NO_LAST_LINE_END = '~noeol'

export interface Hole {
  /** `'>'` puts the padding before the cell, and `'<'` after it. */
  align?: '<' | '>'
  width: number
}

/** `texts[0] + holes[0] + texts[1] + …` */
export interface LineTemplate {
  texts: string[]
  holes: Hole[]
}

export function printTemplate({ texts, holes }: LineTemplate): string {
  const printHole = (hole?: Hole): string =>
    hole === undefined ? '' : hole.align ? `{:${hole.align}${hole.width}}` : '{}'
  return texts.map((text, at) => text.replace(/[{}]/g, '$&$&') + printHole(holes[at])).join('')
}

/** How many spaces a hole adds to a cell. Widths are in code points, as in Python. */
export function paddingOf({ width }: Hole, cell: string): number {
  return width === 0
    ? 0
    : Math.max(0, width - cell.length + (cell.match(/[\ud800-\udbff][\udc00-\udfff]/g)?.length ?? 0))
}

/** For any cell but the last, which runs to the end of its row as it is. */
export function printCell(cell: string): string {
  return cell === '' || cell[0] === '"' || cell.includes(' ') ? JSON.stringify(cell) : cell
}

/** A line or a row, so that it cannot be taken for one of ours. */
export function escapeTilde(line: string): string {
  return line[0] === '~' ? `~${line}` : line
}

/** What an editor or a line reader might drop, change or break a line at. A tab and a colour code are none of that. */
export const INVISIBLE = /[\0-\x08\x0b-\x1a\x1c-\x1f\x7f-\x9f\u2028\u2029\ufeff\ud800-\udfff]/u

/** A line that holds something `INVISIBLE`. */
export function spellOut(line: string): string {
  return `~${jsonQuote(line).replaceAll('\ufeff', '\\ufeff')}`
}

/** What a template counts towards the expansion limit, for each line that it stands for. */
export function expansionOfLine({ texts, holes }: LineTemplate): number {
  return texts.reduce((sum, text, at) => sum + text.length + (holes[at]?.width ?? 0), LINE_ENDS['~crlf'].length)
}

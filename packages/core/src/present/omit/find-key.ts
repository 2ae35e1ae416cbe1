import { parsePath } from '../../paths/parse-path.js'

/** A line that opens a bracket, a tag or a cell; a key and its value; two settings; or cells. Not a sentence. */
const DATA_LINE =
  /^\s*(?:[[\]{}<|]|(?:[-*] )?["'*]*[\w.-]+(?:["'*]*\s*=|(?: [\w.-]+)?["'*]*:))|\w=\S+\s+[\w.-]+=|\S[,;\t|]\S|\S {2,}\S/
const OWN_HEADER = /^~(?:dense|lines)|^ *[\w.-]*\[\d+:?\]\{/m
const LEAST_SHARE_OF_DATA = 0.6
const LONGEST_JUDGED = 2 ** 16

/** Looks for the keys that some paths end in, in a text that cannot be read as data. */
export class KeyFinder {
  private readonly mention: RegExp
  /** `"key": "value"` is data wherever it stands. */
  private readonly quoted: RegExp
  /** As YAML, settings, XML and the header of a table have it. In prose or code it would mean nothing. */
  private readonly bare: RegExp

  constructor(paths: readonly string[]) {
    const name = `(${paths.map(patternOfLastKey).join('|')})`
    const cell = (sign: string): string => `(?:${sign}|[,;\\t|]| {2})`
    this.mention = new RegExp(`${name}|\\\\u`)
    this.quoted = new RegExp(`["']${name}\\\\*["']\\s*(?::|=>)\\s*\\\\*(?:["'[{\\d-]|\\w+\\(|true|false)`)
    this.bare = new RegExp(
      [
        `(?<![\\w-])${name}["'*]*[ \\t]*(?:=(?!=)|:|\\[\\d)`,
        `<(?:[\\w.-]+:)?${name}[\\s>/]`,
        `${cell('^|\\{|\\| ')}"?${name}["?]?${cell(' \\||[{}]|\\r?$')}`,
      ].join('|'),
      'm',
    )
  }

  /** A quick test, which passes whatever may hold one of the keys in any spelling. */
  mayBeIn(text: string): boolean {
    return this.mention.test(text)
  }

  /** @param isData Whether the text is already known to be meant as data. */
  keyIn(given: string, isData: boolean): string | undefined {
    // UTF-16 that was read as UTF-8 is still legible.
    const text = given.replaceAll('\0', '')
    const stretches = isData ? [text] : [text, ...text.split(/^ *```.*/m)].filter(looksLikeData)
    const match = this.quoted.exec(text) ?? stretches.map((each) => this.bare.exec(each)).find(Boolean)
    return match?.slice(1).find(Boolean)
  }
}

function patternOfLastKey(path: string): string {
  const last = parsePath(path).findLast((step) => step.kind === 'key')
  const escaped = (piece: string): string => piece.replace(/[^\w\x80-\uffff]/g, '\\$&')
  return last ? last.pieces.map(escaped).join('[\\w.-]{0,100}') : '[\\w-]{1,100}'
}

function looksLikeData(text: string): boolean {
  const lines = text
    .slice(0, LONGEST_JUDGED)
    .split('\n')
    .filter((line) => /[\p{L}\p{N}]/u.test(line))
  // One `name: words` alone is a sentence.
  if (lines.length === 1) return /^\s*[[{<]|\w=\S+\s+[\w.-]+=|^[\w.-]+=\S+\s*$/.test(lines[0].slice(0, 500))
  const ofData = lines.filter((line) => DATA_LINE.test(line.slice(0, 500)))
  return ofData.length >= lines.length * LEAST_SHARE_OF_DATA || OWN_HEADER.test(text)
}

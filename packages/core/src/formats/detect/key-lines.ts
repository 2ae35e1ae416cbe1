import { Sample } from './sample.js'

const KEY = String.raw`(?:"[^"\n]{0,999}"|'[^'\n]{0,999}'|[^\s"'#:[\]{},-][^\s:[\]{},]{0,999}(?: [^\s:[\]{},]{1,99})?)`
export const KEY_LINE = new RegExp(`^${KEY} ?:(?: |\\r?$)`)
const TOON_HEADER = /^[ \t]{0,4000}(?:- )?(?:"[^\n]{0,999}"|[\w.-]{0,999})\[\d+:?[|\t]?\][:{]/m
/** A value that YAML may read differently: a comment, a sign, another spelling of a literal, or nothing. */
const MAY_DIFFER =
  / #|: +(?:['[{&*!|>~]|(?:Null|NULL|True|TRUE|False|FALSE|-0|-?\.\d+|-?\d+\.\d*0|-?[\d.]+[eE][+-]?\d+) *\r?$)|^ *(?:['&*!]|<<)/m
const EMPTY_VALUE = /^( *)\S.*: *\r?(?:\n(?!\1 )|(?![\s\S]))/m
const DIAGNOSTIC = /^(?:fatal|error|warning|usage|hint|note|panic|\w+(?:Error|Exception)): \S+ \S/i

/** Where the text has something that TOON and YAML may read differently, or -1. */
export function findDoubt(text: string): number {
  const at = text.search(MAY_DIFFER)
  return at >= 0 ? at : text.search(EMPTY_VALUE)
}

export function hasToonHeader({ text, lines: [first = ''] }: Sample): boolean {
  return TOON_HEADER.test(first) || (KEY_LINE.test(first) && TOON_HEADER.test(text))
}

/** Whether what the TOON encoder wrote will be detected as TOON, and not as prose or YAML. */
export function isPlainlyToon(encoded: string): boolean {
  const sample = new Sample(encoded)
  return (
    hasToonHeader(sample) || (KEY_LINE.test(sample.lines[0] ?? '') && !isProse(sample.lines) && findDoubt(encoded) < 0)
  )
}

/** `fatal: not a git repository`, `ls: cannot access 'x': No such file`, a stack trace, or one line that holds a sentence. */
export function isProse(lines: string[]): boolean {
  const isMessage = (line: string): boolean => DIAGNOSTIC.test(line) || /^[\w./-]+: [^"'[{#][^#]*: \S/.test(line)
  const isContinued = /^[\w./-]+: [^"'[{|>&!#]/.test(lines[0]) && /^\s/.test(lines[1] ?? '')
  return isContinued || lines.every(isMessage) || (lines.length === 1 && /^[\w./-]+: [^"'[{](?:\S* ){3}/.test(lines[0]))
}

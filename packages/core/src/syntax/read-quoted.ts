import { Char } from './char.js'
import type { Line } from './line.js'

/** TOON knows `\\ \" \n \r \t \uXXXX` and no surrogate escapes. Dense and lines take all of JSON's. */
export type Escapes = 'toon' | 'json'

const SIMPLE_ESCAPES: Record<Escapes, Record<string, string | undefined>> = {
  toon: { '\\': '\\', '"': '"', n: '\n', r: '\r', t: '\t' },
  json: { '\\': '\\', '"': '"', n: '\n', r: '\r', t: '\t', b: '\b', f: '\f', '/': '/' },
}
const MAYBE_JSON_ONLY = /\\(?:[bf/]|u[dD])/
const UNICODE_ESCAPE: Record<Escapes, RegExp> = { toon: /^u(?!d[89a-f])[\da-f]{4}$/i, json: /^u[\da-f]{4}$/i }

/** The offset of the quote that closes the one at `open`, or -1 if `end` comes first. */
export function findClosingQuote(text: string, open: number, end: number): number {
  for (let at = text.indexOf('"', open + 1); at >= 0 && at < end; at = text.indexOf('"', at + 1)) {
    let before = at - 1
    while (text.charCodeAt(before) === Char.Backslash) before--
    if ((at - before) % 2 === 1) return at
  }
  return -1
}

/** Reads the string whose opening quote is at `open`, and leaves `line.next` after its closing quote. */
export function readQuoted(line: Line, open: number, escapes: Escapes): string {
  const close = findClosingQuote(line.text, open, line.end)
  if (close < 0) {
    throw line.error('BAD_STRING', open, {
      problem: `Unterminated string ${line.quoteFrom(open + 1)}`,
      expected: 'a closing quote on the same line',
      hint: 'Write a line break inside a string as \\n: "first\\nsecond"',
    })
  }
  line.next = close + 1
  const body = line.text.slice(open + 1, close)
  if (!body.includes('\\')) return body
  // The native parser is several times faster on long text, and agrees with us wherever it accepts the string.
  if (escapes === 'json' || !MAYBE_JSON_ONLY.test(body)) {
    try {
      return JSON.parse(line.text.slice(open, close + 1))
    } catch {
      // A raw tab, which we accept, or a bad escape, which the slow route will point at.
    }
  }
  return unescapeBody(line, body, open + 1, escapes)
}

function unescapeBody(line: Line, body: string, offset: number, escapes: Escapes): string {
  const parts: string[] = []
  let copied = 0
  for (let at = body.indexOf('\\'); at >= 0; at = body.indexOf('\\', copied)) {
    const sequence = body.slice(at + 1, at + (body[at + 1] === 'u' ? 6 : 2))
    const character = UNICODE_ESCAPE[escapes].test(sequence)
      ? String.fromCharCode(Number.parseInt(sequence.slice(1), 16))
      : SIMPLE_ESCAPES[escapes][sequence]
    if (character === undefined) {
      throw line.error('BAD_STRING', offset + at, {
        problem: `Invalid escape \\${sequence}`,
        expected: `\\\\, \\", \\n, \\r, \\t or \\u with four hex digits${escapes === 'toon' ? ' (not a surrogate)' : ''}`,
        hint: 'Double a literal backslash: "C:\\\\temp"',
      })
    }
    parts.push(body.slice(copied, at), character)
    copied = at + 1 + sequence.length
  }
  return parts.join('') + body.slice(copied)
}

/** Reads a quoted token that must fill `[open, to)`. */
export function readWholeQuoted(line: Line, open: number, to: number, escapes: Escapes): string {
  const text = readQuoted(line, open, escapes)
  if (line.next !== to) throw textAfterQuote(line)
  return text
}

export function textAfterQuote(line: Line): Error {
  return line.error('BAD_STRING', line.next, {
    problem: `Unexpected ${line.quoteFrom(line.next)} after a closing quote`,
    expected: 'the quotes to enclose the whole value or key',
    hint: 'Escape quotes inside it: "say \\"hi\\" twice"',
  })
}

import type { ErrorCode } from '../errors/error-code.js'
import { withCommas } from '../errors/quote-input.js'
import { type Explanation, ToonsmithError } from '../errors/toonsmith-error.js'
import type { ReadOptions, Warning } from './options.js'

/** Where a piece of a larger text begins, both counted from 1. */
export interface Position {
  line: number
  column: number
}

export const START: Position = { line: 1, column: 1 }

/** The place of `offset` in `text`, which itself begins at `origin`. */
export function placeOf(text: string, offset: number, origin: Position = START): Position {
  let { line } = origin
  let lineStart = 1 - origin.column
  for (let at = text.indexOf('\n'); at >= 0 && at < offset; at = text.indexOf('\n', at + 1)) {
    line++
    lineStart = at + 1
  }
  return { line, column: offset - lineStart + 1 }
}

export function textError(
  code: ErrorCode,
  text: string,
  offset: number,
  explanation: Explanation,
  origin = START,
): ToonsmithError {
  const { line, column } = placeOf(text, offset, origin)
  const lineStart = offset - column + 1
  const lineEnd = text.indexOf('\n', offset)
  // A line that began in an earlier piece cannot be shown with its caret.
  const source = lineStart < 0 ? undefined : text.slice(lineStart, lineEnd < 0 ? undefined : lineEnd).replace(/\r$/, '')
  return new ToonsmithError({ code, line, column, source, ...explanation })
}

/** The longest record or line that a streaming reader will gather. */
export const LONGEST_RECORD = 64 * 2 ** 20

export function recordTooLarge(line: number): ToonsmithError {
  return new ToonsmithError({
    code: 'TOO_LARGE',
    line,
    problem: 'A single record is too large to stream',
    expected: `at most ${withCommas(LONGEST_RECORD)} characters in a record`,
    hint: "Look for an unclosed quote or bracket here, or split the record, for example with jq -c '.items[]'.",
  })
}

/** Returns a function to call with the offset of each thing that a reader leaves out. It warns of the first. */
export function leftOutWarner(text: string, what: string, { onWarning }: ReadOptions): (offset: number) => void {
  let warned = onWarning === undefined
  return (offset) => {
    if (!warned) onWarning?.(leftOut(what, placeOf(text, offset).line))
    warned = true
  }
}

export function leftOut(what: string, line: number): Warning {
  return { code: 'LEFT_OUT', line, message: `${what} are left out, the first on line ${line}.` }
}

import type { ErrorCode } from './error-code.js'

/** The three parts of every message. */
export interface Explanation {
  /** What is wrong, quoting the input. */
  problem: string
  /** What was expected instead. */
  expected: string
  /** An example or a next step that works. */
  hint: string
}

/** Where a failure is: in text (line and column, from 1) or in a value (a path such as `$.users[2].name`). */
export interface Place {
  line?: number
  column?: number
  /** The text of that line. */
  source?: string
  path?: string
}

export interface ErrorDetails extends Explanation, Place {
  code: ErrorCode
  cause?: unknown
}

/** An error as JSON: `message` holds the place and the problem. */
export interface ErrorJson extends Omit<Place, 'source'> {
  code: ErrorCode
  message: string
  expected: string
  hint: string
}

// The reference TOON package throws SyntaxError and TypeError, and callers test for those. A class has one parent,
// so membership of our family is a mark rather than a prototype.
const FAMILY = Symbol.for('toonsmith.error')

function headline({ line, column, path, problem }: Place & { problem: string }): string {
  if (line !== undefined) return `Line ${line}: ${problem}${column === undefined ? '' : ` (column ${column})`}`
  return path === undefined ? problem : `At ${path}: ${problem}`
}

function fullMessage(details: ErrorDetails): string {
  return details.expected ? `${headline(details)}. Expected ${details.expected}. ${details.hint}` : headline(details)
}

function adopt<T extends Error>(error: T, details: ErrorDetails): T {
  const { cause, source, ...fields } = details
  const { problem, code, expected, hint, line, column, path } = fields
  const toJSON = (): ErrorJson => ({
    code,
    message: headline({ line, path, problem }),
    expected,
    hint,
    line,
    column,
    path,
  })
  // The source line may be megabytes long, so it stays out of logs that list an error's properties.
  return Object.defineProperties(Object.assign(error, fields), {
    [FAMILY]: { value: true },
    source: { value: source },
    toJSON: { value: toJSON },
    ...(cause === undefined ? {} : { cause: { value: cause } }),
  })
}

/**
 * Every error that toonsmith throws is an `instanceof` this class.
 *
 * @example
 * try { decode('tags[3]: a,b') } catch (error) {
 *   if (error instanceof ToonsmithError) console.log(error.code, error.line, error.hint)
 * }
 */
export class ToonsmithError extends Error {
  override readonly name: string = 'ToonsmithError'
  declare readonly code: ErrorCode
  declare readonly problem: string
  declare readonly expected: string
  declare readonly hint: string
  declare readonly line?: number
  declare readonly column?: number
  declare readonly source?: string
  declare readonly path?: string
  declare readonly toJSON: () => ErrorJson

  constructor(details: ErrorDetails) {
    super(fullMessage(details))
    adopt(this, details)
  }

  static override [Symbol.hasInstance](candidate: unknown): candidate is ToonsmithError {
    // biome-ignore lint/complexity/noThisInStatic: a subclass must keep the ordinary test
    if (this !== ToonsmithError) return Function.prototype[Symbol.hasInstance].call(this, candidate)
    return typeof candidate === 'object' && candidate !== null && FAMILY in candidate
  }
}

/**
 * Thrown when a TOON, dense or lines document cannot be read. It is both a `SyntaxError` and a `ToonsmithError`.
 *
 * @example
 * try { decode('a: "open') } catch (error) { if (error instanceof ToonDecodeError) console.log(error.line) }
 */
export class ToonDecodeError extends SyntaxError {
  override readonly name: string = 'ToonDecodeError'
  declare readonly code: ErrorCode
  declare readonly problem: string
  declare readonly expected: string
  declare readonly hint: string
  declare readonly line?: number
  declare readonly column?: number
  declare readonly source?: string
  declare readonly toJSON: () => ErrorJson

  constructor(message: string, context: Partial<Omit<ErrorDetails, 'problem'>> = {}) {
    const details: ErrorDetails = { code: 'SYNTAX', expected: '', hint: '', ...context, problem: message }
    super(fullMessage(details))
    adopt(this, details)
  }
}

/** An error of the family that is also a `TypeError`: a value or an option that cannot be used. */
export function typeError(details: ErrorDetails): TypeError {
  return adopt(new TypeError(fullMessage(details)), details)
}

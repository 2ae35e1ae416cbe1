import { type ErrorCode, ToonsmithError } from 'toonsmith'
import { standard } from '../system/standard-streams.js'
import { caretExcerpt } from './caret-excerpt.js'
import { extrasOf, failure, OutputClosed } from './failures.js'

/** These mean a wrong command line, unless they come from reading a file. */
const USAGE_CODES: ErrorCode[] = [
  'BAD_USAGE',
  'BAD_OPTION',
  'BAD_PATH',
  'BAD_FILTER',
  'BAD_TEMPLATE',
  'BUDGET_TOO_SMALL',
  'FILE_EXISTS',
]

/** Looks at the raw words, so that it also works for a command line that cannot be parsed. */
export function wantsJsonErrors(words: string[]): boolean {
  const own = words.includes('--') ? words.slice(0, words.indexOf('--')) : words
  return /(?:^|\0)--error[-_]?format[=\0]json(?:\0|$)/i.test(own.join('\0'))
}

function asOurs(error: unknown): ToonsmithError {
  if (error instanceof ToonsmithError) return error
  const { message } = Object(error)
  if (/Invalid (?:string|array) length/.test(message)) {
    return failure(
      'TOO_LARGE',
      'The result is too large to hold in memory',
      'at most 512 MB of text',
      'Convert it as a list of records (JSONL), which streams.',
    )
  }
  return failure(
    'INTERNAL',
    `Unexpected failure: ${message ?? error}`,
    'a result or a clear error',
    'This is a bug in toonsmith. Please report it with the input.',
  )
}

export function failureJson(error: ToonsmithError): Record<string, unknown> {
  const { file, json } = extrasOf(error)
  return { ...error.toJSON(), file, ...json }
}

export function describeFailure(error: ToonsmithError): string {
  const { problem, expected, hint, line, column, source, path, code } = error
  const place = [
    extrasOf(error).file,
    line && `line ${line}`,
    column && `column ${column}`,
    path && `at ${path}`,
  ].filter(Boolean)
  const label = process.stderr.isTTY && !process.env.NO_COLOR ? '\x1b[31merror\x1b[0m' : 'error'
  const lines = [`${label}: ${problem}`, ...(place.length > 0 ? [`  where: ${place.join(', ')}`] : [])]
  if (source !== undefined && line && column) lines.push(caretExcerpt(source, line, column))
  return `${[...lines, `  expected: ${expected}`, `  hint: ${hint}`, `  code: ${code}`].join('\n')}\n`
}

/** Prints a failure as the command's contract says, and returns the status to exit with. */
export function reportFailure(thrown: unknown, asJson: boolean): number {
  if (thrown instanceof OutputClosed) return 0
  const error = asOurs(thrown)
  if (asJson) standard('stdout').write(`${JSON.stringify({ error: failureJson(error) })}\n`)
  else standard('stderr').write(describeFailure(error))
  const { status, file } = extrasOf(error)
  return status ?? (USAGE_CODES.includes(error.code) && file === undefined ? 2 : 1)
}

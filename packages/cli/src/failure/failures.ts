import { type ErrorCode, ToonsmithError } from 'toonsmith'
import { standard } from '../system/standard-streams.js'

/** Facts that the command adds to an error of the library. */
export interface FailureExtras {
  file?: string
  /** The status to exit with, if not the usual one for its code. */
  status?: number
  /** More fields for `--error-format json`. */
  json?: Record<string, unknown>
}

const extras = new WeakMap<object, FailureExtras>()

export function withExtras<E>(error: E, more: FailureExtras): E {
  if (typeof error === 'object' && error !== null) extras.set(error, { ...more, ...extras.get(error) })
  return error
}

export function extrasOf(error: object): FailureExtras {
  return extras.get(error) ?? {}
}

/** Runs `read`, and marks whatever it throws as being about `file`. */
export function inFile<T>(file: string, read: () => T): T {
  try {
    return read()
  } catch (error) {
    throw withExtras(error, { file })
  }
}

export function failure(code: ErrorCode, problem: string, expected: string, hint: string): ToonsmithError {
  return new ToonsmithError({ code, problem, expected, hint })
}

export function usageError(problem: string, expected: string, hint: string): ToonsmithError {
  return failure('BAD_USAGE', problem, expected, hint)
}

/** Thrown when the reader of our output has gone, which is no failure. */
export class OutputClosed extends Error {}

const REASONS: Record<string, [reason: string, hint: string] | undefined> = {
  ENOENT: ['there is no such file or folder', 'Check the path, which is relative to the current folder.'],
  EISDIR: ['it is a folder', 'Name a file inside it.'],
  EACCES: ['permission is denied', 'Check its permissions, or choose another path.'],
  ENOSPC: ['the disk is full', 'Free some space, or choose another disk (TMPDIR for temporary files).'],
  EFBIG: ['the file would be too large for its disk or limit', 'Choose another disk (TMPDIR for temporary files).'],
}

export function ioError(verb: 'read' | 'write', path: string, cause: unknown): Error {
  const { code = '', message } = cause as NodeJS.ErrnoException
  if (code === 'EPIPE' || (code === 'ECONNRESET' && verb === 'write')) return new OutputClosed()
  const [reason, hint] = REASONS[code] ?? [message, 'Check the path and try again.']
  return failure(
    'IO',
    `Cannot ${verb} ${JSON.stringify(path)}: ${reason}`,
    `a file that can be ${verb === 'read' ? 'read' : 'written'}`,
    hint,
  )
}

export function warn(message: string): void {
  standard('stderr').write(`toonsmith: ${message}\n`)
}

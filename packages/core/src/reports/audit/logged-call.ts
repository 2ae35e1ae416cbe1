import type { BeforeAndAfter, LoggedCall } from '../../calls/log-entry.js'
import { fieldsOf, type Value, type ValueObject } from '../../value/value.js'

/** A logged call, as `audit` reads it. */
export interface Call extends Omit<LoggedCall, 'time' | 'arguments' | 'reason'> {
  reason?: string
  /** In stored logs: the tokens that `--fold` would have saved. */
  foldable?: number
  /** Set where several logs are read together. */
  file?: string
  line: number
  args: ValueObject
  error: string
}

/** A line of a log, and where it stands. */
export interface LogLine {
  entry: ValueObject
  line: number
  file?: string
}

export function asCall({ entry, line, file }: LogLine): Call {
  const counts = (part: Value | undefined): BeforeAndAfter => {
    const { before, after } = fieldsOf(part)
    return { before: Number(before) || 0, after: Number(after) || 0 }
  }
  return {
    file,
    line,
    tool: entry.tool as string,
    outcome: entry.outcome as Call['outcome'],
    args: fieldsOf(entry.arguments),
    error: String(entry.error ?? ''),
    tokens: { text: counts(fieldsOf(entry.tokens).text), structured: counts(fieldsOf(entry.tokens).structured) },
    definitions: entry.definitions === undefined ? undefined : counts(entry.definitions),
    reason: entry.reason as string | undefined,
    foldable: Number(entry.foldable) || 0,
    cut: entry.cut === true,
    unannotated: entry.unannotated === true,
    schema: entry.schema,
    destructive: entry.destructive === true,
  }
}

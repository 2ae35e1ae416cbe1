import type { Value } from 'toonsmith'
import { findUnmatched } from 'toonsmith/private'
import { warn } from '../failure/failures.js'

/** Names the `--literal` paths that nothing in the input matched, which are usually typing mistakes. */
export function warnOfUnknownLiterals(values: Iterable<Value>, literal: readonly string[] = []): void {
  warnOfLiterals(findUnmatched(values, literal))
}

export function warnOfLiterals(unmatched: readonly string[]): void {
  for (const path of unmatched) warn(`No field matches --literal ${JSON.stringify(path)}, so it had no effect.`)
}

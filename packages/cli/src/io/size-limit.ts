import type { ReadableFormat } from 'toonsmith/formats'
import { failure } from '../failure/failures.js'

export const MEGABYTE = 2 ** 20
/** The most that is held whole, in megabytes. YAML's parser needs many times more memory than the others. */
const DEFAULT_MAX_SIZE = 64
const DEFAULT_MAX_YAML_SIZE = 8

/** In bytes. `maxSize` is the flag, in megabytes. */
export function sizeLimit(format: ReadableFormat | undefined, maxSize?: number): number {
  return (maxSize ?? (format === 'yaml' ? DEFAULT_MAX_YAML_SIZE : DEFAULT_MAX_SIZE)) * MEGABYTE
}

/** Refuses an input that is too large to hold whole. */
export function admitSize(format: ReadableFormat | undefined, size: number, maxSize?: number): void {
  if (size <= sizeLimit(format, maxSize)) return
  throw failure(
    'TOO_LARGE',
    `The input is larger than the limit of ${sizeLimit(format, maxSize) / MEGABYTE} MB for what must be held whole`,
    'a smaller input, or a list of records (JSONL, CSV, a JSON array), which convert streams at any size',
    `Pick the list out first (jq -c '.items[]'), or raise --max-size if there is memory for ${format === 'yaml' ? 150 : 30} times the size.`,
  )
}

import { ToonsmithError } from '../../errors/toonsmith-error.js'
import { decode } from '../../notations/decode.js'
import type { Value } from '../../value/value.js'
import type { ReadOptions } from '../options.js'
import { textError } from '../text-error.js'
import { BATCH_START, readBatches } from './read-batches.js'

const MARKED = /^~(?:dense *\r?$|lines\[\d+\] )/m

/** Whether a text that is no single document may be the output of `--follow`. */
export function mayBeBatches(text: string): boolean {
  const start = text.search(BATCH_START)
  if (start < 0) return false
  if (text[start] === '~') return /^~(?:lines|dense *\r?\n\[)/.test(text.slice(start, start + 40))
  // A TOON batch is indented lines and then a blank one.
  const after = /\n(?! )/g
  after.lastIndex = start
  const end = after.exec(text)?.index ?? text.length
  return /^\n\r?\n/.test(text.slice(end, end + 4))
}

/** Reads TOON, dense or lines: one document, or batches. Asked for dense or lines, it insists on the marker. */
export function readNotation(text: string, marked: boolean, options: ReadOptions): Value {
  if (marked && !(MARKED.test(text) && text.trim().includes('\n'))) {
    throw textError('BAD_MARKER', text, 0, {
      problem: MARKED.test(text) ? 'The document stops after its marker' : 'The document has no marker',
      expected: '~dense or ~lines[N] on the first line, and ~end on the last',
      hint: 'If it is standard TOON, read it as toon (--from toon).',
    })
  }
  try {
    return decode(text, options)
  } catch (error) {
    if (!(error instanceof ToonsmithError) || !mayBeBatches(text)) throw error
    return [...readBatches(text, options)]
  }
}

import { withLineFeeds } from '../../syntax/line-ends.js'
import { unframe } from '../../syntax/own-words.js'
import { normalize } from '../../value/normalize.js'
import { keysNamedBy, type PresentOptions } from '../options.js'
import type { Output, Reading } from '../output.js'
import type { Policy } from '../policies.js'
import type { ShowsFile } from '../source/origin.js'
import { interpret, PLAIN_TEXT } from './interpret.js'

/** Judges an output by its source, and then by its content. */
export function readOutput(
  output: Output,
  options: PresentOptions,
  { reads, writes, fold }: Policy,
  showsFile?: ShowsFile,
): Reading {
  if ('value' in output) {
    const value = normalize(output.value, { asJson: true })
    return { what: { kind: 'data', value, warnings: [] }, text: output.text }
  }
  const { text, source, settings } = output
  const known = typeof source === 'function' ? (source(text, showsFile) ?? 'pipe') : source
  // Lines are those of the text as it came, whatever it holds.
  const isAskedAsText = options.lines !== undefined && known !== 'file' && known !== 'raw'
  if (known === 'text' || isAskedAsText) return { what: PLAIN_TEXT, text }
  if (known === 'search') return { what: { kind: 'text', reason: known }, text }
  if (known === 'file' || known === 'raw') return { what: { kind: 'verbatim', reason: known }, text }
  const format = known === 'pipe' ? undefined : known.format
  const circumstances = { ...settings, format, reads, fold, fields: keysNamedBy(options) }
  const unframed = unframe(text)
  // A document cannot carry our notices along, so there the reader is left to warn of them.
  const mayUnframe = unframed !== undefined && (writes === 'message' || unframed.remarks.length === 0)
  const payload = mayUnframe ? interpret(unframed.text, circumstances) : undefined
  const isNamed = format !== undefined
  if (payload?.kind === 'data') return { what: payload, text, isNamed, remarks: unframed?.remarks }
  return { what: interpret(withLineFeeds(text), circumstances), text, isNamed }
}

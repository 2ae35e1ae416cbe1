import { withLineFeeds } from '../../syntax/line-ends.js'
import { normalize } from '../../value/normalize.js'
import { keysNamedBy, type PresentOptions } from '../options.js'
import type { Output, Reading } from '../output.js'
import type { Policy } from '../policies.js'
import type { ShowsFile } from '../source/origin.js'
import { interpret, PLAIN_TEXT } from './interpret.js'

/** Judges an output by its source, and then by its content. */
export function readOutput(output: Output, options: PresentOptions, { reads }: Policy, showsFile?: ShowsFile): Reading {
  if ('value' in output) {
    const value = normalize(output.value, { asJson: true })
    return { what: { kind: 'data', value, warnings: [] }, text: output.text }
  }
  const { text, source, settings } = output
  const known = typeof source === 'function' ? (source(text, showsFile) ?? 'pipe') : source
  if (known === 'text') return { what: PLAIN_TEXT, text }
  if (known === 'search') return { what: { kind: 'text', reason: known }, text }
  if (known === 'file' || known === 'raw') return { what: { kind: 'verbatim', reason: known }, text }
  const format = known === 'pipe' ? undefined : known.format
  const what = interpret(withLineFeeds(text), { ...settings, format, reads, fields: keysNamedBy(options) })
  return { what, text, isNamed: format !== undefined }
}

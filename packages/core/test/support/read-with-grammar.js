import { decodeSettings } from '../../src/decode/decode-options.js'
import { DocumentReader } from '../../src/decode/document-reader.js'
import { ValueBuilder } from '../../src/decode/value-builder.js'
import { NOTATIONS } from '../../src/notations/notation-table.js'

/** What decoding gives, as text, with the fast paths on or off: the value, or the error's code and place. */
export function outcomeOf(text, options, fastPaths) {
  const builder = new ValueBuilder()
  try {
    new DocumentReader(NOTATIONS, builder, { ...decodeSettings(options), fastPaths }).readText(text)
    return JSON.stringify(builder.result())
  } catch (error) {
    if (!error.code) throw error
    return `${error.code} at ${error.line}:${error.column}`
  }
}

import type { ExactDecodeOptions } from '../decode/decode-options.js'
import { checkOptions } from '../errors/bad-option.js'
import { decode } from '../notations/decode.js'
import type { Value } from '../value/value.js'
import { readJson } from './json/read-json.js'

/** An object, or a list that is not a TOON header. TOON reads numbers and literals just as JSON does. */
const JSON_PAYLOAD = /^\s*(?:\{|\[(?!\d+:?\][:{]))/

/**
 * Reads the `payload` of `pack`, whichever notation it is in.
 *
 * @example
 * unpack(pack({ id: 7 }).payload) // { id: 7 }
 */
export function unpack(payload: string, options: Pick<ExactDecodeOptions, 'numbers' | 'maxExpansion'> = {}): Value {
  checkOptions(options)
  return JSON_PAYLOAD.test(payload) || isJsonString(payload) ? readJson(payload, options) : decode(payload, options)
}

function isJsonString(payload: string): boolean {
  if (typeof payload !== 'string' || payload[0] !== '"') return false
  try {
    return typeof JSON.parse(payload) === 'string'
  } catch {
    return false
  }
}

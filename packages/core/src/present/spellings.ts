import { outcomeOf } from '../errors/attempt.js'
import { isPlainlyToon } from '../formats/detect/key-lines.js'
import { writeJson } from '../formats/json/write-json.js'
import { decode } from '../notations/decode.js'
import { type DenseOptions, printDense } from '../notations/dense/encode-dense.js'
import { encode } from '../notations/toon/encode.js'
import type { Delimiter } from '../notations/toon/encode-options.js'
import type { Notation } from '../settings/options.js'
import type { Spelling } from '../tokens/cheapest.js'
import { holdsSpelledNumber } from '../value/spelled-numbers.js'
import type { Value } from '../value/value.js'
import type { Job } from './job.js'
import { hasOneOrderOfKeys } from './text/json-parts.js'

/** `'input'` is the text as it came. */
export type SpellingName = Notation | 'folded' | 'input'

export interface Priced {
  notation: SpellingName
  tokens: number
}

/** A value in each of the notations, but only where the text can be read back without being told its format. */
export function spellingsOf(
  value: Value,
  { notations, options, isDocument }: Job,
  asDense: () => string | undefined,
): Spelling<Notation>[] {
  // TOON would respell `9.50`, and gives the records of a table one order of keys.
  const fitsToon = (): boolean => !holdsSpelledNumber(value) && (!isDocument || hasOneOrderOfKeys(value))
  const toon = (): string | undefined => (fitsToon() ? asPlainToon(value, options.delimiter) : undefined)
  const writers = { dense: asDense, toon, json: () => writeJson(value) }
  return notations.flatMap((notation) => {
    const text = writers[notation]()
    return text === undefined ? [] : { notation, text }
  })
}

/** A header moves defaults to its end, and may part optional fields. `undefined` if no header keeps every key in its place. */
export function denseInOrder(value: Value, options: DenseOptions): string | undefined {
  const json = writeJson(value)
  for (const plainer of [{}, { defaults: false, patterns: false }]) {
    const text = printDense(value, { ...options, ...plainer })
    if (writeJson(decode(text, { numbers: 'spelled' })) === json) return text
  }
  return undefined
}

function asPlainToon(value: Value, delimiter: string | undefined): string | undefined {
  const toon = outcomeOf(() => encode(value, { delimiter: delimiter as Delimiter }))
  if (typeof toon === 'string') return isPlainlyToon(toon) ? toon : undefined
  if (toon.code !== 'LONE_SURROGATE') throw toon
  return undefined
}

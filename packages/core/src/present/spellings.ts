import { outcomeOf } from '../errors/attempt.js'
import { isPlainlyToon } from '../formats/detect/key-lines.js'
import { writeJson } from '../formats/json/write-json.js'
import { encode } from '../notations/toon/encode.js'
import type { Delimiter } from '../notations/toon/encode-options.js'
import type { Notation } from '../settings/options.js'
import type { Spelling } from '../tokens/cheapest.js'
import type { Value } from '../value/value.js'
import type { Job } from './job.js'

/** `'input'` is the text as it came. */
export type SpellingName = Notation | 'folded' | 'input'

export interface Priced {
  notation: SpellingName
  tokens: number
}

/** A value in each of the notations, but only where the text can be read back without being told its format. */
export function spellingsOf(
  value: Value,
  notations: Job['notations'],
  asDense: () => string,
  delimiter?: string,
): Spelling<Notation>[] {
  const writers = { dense: asDense, toon: () => asPlainToon(value, delimiter), json: () => writeJson(value) }
  return notations.flatMap((notation) => {
    const text = writers[notation]()
    return text === undefined ? [] : { notation, text }
  })
}

function asPlainToon(value: Value, delimiter: string | undefined): string | undefined {
  const toon = outcomeOf(() => encode(value, { delimiter: delimiter as Delimiter }))
  if (typeof toon === 'string') return isPlainlyToon(toon) ? toon : undefined
  if (toon.code !== 'LONE_SURROGATE') throw toon
  return undefined
}

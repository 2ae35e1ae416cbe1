import { outcomeOf } from '../errors/attempt.js'
import { isPlainlyToon } from '../formats/detect/key-lines.js'
import { writeJson } from '../formats/json/write-json.js'
import type { WriteOptions } from '../formats/options.js'
import { printDense } from '../notations/dense/encode-dense.js'
import { encode } from '../notations/toon/encode.js'
import type { Delimiter } from '../notations/toon/encode-options.js'
import type { Counter } from '../tokens/counter.js'
import type { Value } from '../value/value.js'

/** One way to write something. */
export interface Spelling<Name extends string = string> {
  notation: Name
  text: string
  /** Tokens that come with it, such as its legend's. */
  surcharge?: number
}

export type Counted<Each> = Each & {
  /** With the surcharge. Exact up to the limit that was given. */
  tokens: number
}

/**
 * The one place that chooses among spellings. Give the likeliest winner first, so that counting the others can stop
 * early, and the most familiar last, since a tie goes to the later.
 */
export function cheapest<Each extends Spelling>(
  spellings: Iterable<Each>,
  count: Counter,
  limit = Number.POSITIVE_INFINITY,
): Counted<Each> {
  let best: Counted<Each> | undefined
  for (const spelling of spellings) {
    const tokens = (spelling.surcharge ?? 0) + count(spelling.text, Math.min(limit, best?.tokens ?? limit))
    if (best === undefined || tokens <= best.tokens) best = { ...spelling, tokens }
  }
  return best as Counted<Each>
}

/** A value as dense, TOON and compact JSON, but only where the text can be read back without being told its format. */
export function* spellingsOf(
  value: Value,
  options: WriteOptions,
  asDense = printDense(value, options),
): Iterable<Spelling<'dense' | 'toon' | 'json'>> {
  yield { notation: 'dense', text: asDense }
  const toon = outcomeOf(() => encode(value, { delimiter: options.delimiter as Delimiter }))
  if (typeof toon !== 'string' && toon.code !== 'LONE_SURROGATE') throw toon
  if (typeof toon === 'string' && isPlainlyToon(toon)) yield { notation: 'toon', text: toon }
  yield { notation: 'json', text: writeJson(value) }
}

export function withNewline(text: string): string {
  return text === '' || text.endsWith('\n') ? text : `${text}\n`
}

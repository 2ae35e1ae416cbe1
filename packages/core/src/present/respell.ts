import { attempt } from '../errors/attempt.js'
import { detectFormat } from '../formats/detect/detect-format.js'
import type { Warning, WriteOptions } from '../formats/options.js'
import { readAs } from '../formats/read-as.js'
import type { Counter } from '../tokens/counter.js'
import { equalValues } from '../value/equal-values.js'
import type { Value } from '../value/value.js'
import type { Data } from './read/interpret.js'
import type { Spelling } from './spellings.js'
import { cheapest, spellingsOf, withNewline } from './spellings.js'

/** The cheapest text for a whole document, ending in a line break; `'input'` if that is the text as it came. */
export function respell(
  text: string,
  { value }: Data,
  isNamed: boolean,
  { preface, ...options }: WriteOptions & { preface?: (notation: string) => string },
  count: Counter,
): Spelling<'input' | 'dense' | 'toon' | 'json'> {
  const ours = [...spellingsOf(value, options)].map((each) => ({
    ...each,
    text: (preface?.(each.notation) ?? '') + withNewline(each.text),
  }))
  const best = cheapest([...ours, { notation: 'input', text } as const], count)
  // A name may be all that told the format, and the output has none.
  return best.notation === 'input' && isNamed && !readsBack(text, value) ? cheapest(ours, count) : best
}

function readsBack(text: string, value: Value): boolean {
  const warnings: Warning[] = []
  const format = attempt(() => detectFormat(text, { onWarning: (warning) => warnings.push(warning) }))
  const back = format && attempt(() => readAs(format, text, { numbers: 'exact' }))
  return back !== undefined && warnings.length === 0 && equalValues(back, value)
}

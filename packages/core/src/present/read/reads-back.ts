import { attempt } from '../../errors/attempt.js'
import { detectFormat } from '../../formats/detect/detect-format.js'
import { GUESSED } from '../../formats/guessed-formats.js'
import type { ReadOptions, Warning } from '../../formats/options.js'
import { readWith } from '../../formats/read-with.js'
import type { ReadableFormat } from '../../formats/registry.js'
import { equalValues } from '../../value/equal-values.js'
import type { Value } from '../../value/value.js'

/** Whether a text gives this value to a reader who is told nothing about it. */
export function readsBack(text: string, value: Value): boolean {
  const warnings: Warning[] = []
  const format = attempt(() => detectFormat(text, { onWarning: (warning) => warnings.push(warning) }))
  const back = format && attempt(() => readWith(GUESSED[format], format, text, { numbers: 'spelled' }))
  return back !== undefined && warnings.length === 0 && equalValues(back, value)
}

/** The same for a long list, by its start. */
export function startReadsBack(head: string, format: ReadableFormat, { strict = true }: ReadOptions): boolean {
  const detected = attempt(() => detectFormat(head, { partial: true }))
  return strict && (detected === format || (format === 'json' && detected === 'jsonl'))
}

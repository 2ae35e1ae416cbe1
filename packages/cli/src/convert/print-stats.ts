import type { Value } from 'toonsmith'
import { encodeDense } from 'toonsmith'
import { withCommas, writeJson } from 'toonsmith/private'
import { countTokens } from 'toonsmith/tokens'
import { standard } from '../io/standard-streams.js'
import { type ConvertFlags, writeOptions } from './convert-flags.js'

export interface Conversion {
  value: Value
  /** Absent for a sample of a long list, which has no text of its own. */
  input?: string
  format: string
  output: string
}

export function printStats({ value, input, format, output }: Conversion, flags: ConvertFlags): void {
  const { tokenizer = 'o200k_base' } = flags
  const count = (text: string): number => countTokens(text.replace(/\n$/, ''), tokenizer)
  const [json, dense] = [writeJson(value), encodeDense(value, writeOptions(flags))].map(count)
  const written = count(output)
  const against = (tokens: number): string =>
    `${withCommas(tokens)} (${Math.round((100 * tokens) / json)}% of compact JSON)`
  const scope = input === undefined ? `, first ${withCommas((value as Value[]).length)} records` : ''
  const figures = [
    ...(input === undefined ? [] : [`input ${withCommas(count(input))}`]),
    `compact JSON ${withCommas(json)}`,
    `${format} ${against(written)}`,
  ]
  const advice =
    format !== 'dense' && dense < Math.min(written, json)
      ? `dense would have saved more: ${against(dense)}; use --to dense or --to auto\n`
      : ''
  standard('stderr').write(`tokens (${tokenizer}${scope}): ${figures.join(', ')}\n${advice}`)
}

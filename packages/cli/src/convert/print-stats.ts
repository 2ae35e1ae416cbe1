import type { Value } from 'toonsmith'
import { encodeDense } from 'toonsmith'
import type { Interpretation, Reason } from 'toonsmith/private'
import { counterFor, foldText, prepareToFold, withCommas, writeJson } from 'toonsmith/private'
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

const REASONS: Record<Reason, string> = {
  file: "a file's contents stay verbatim",
  diff: 'a diff stays verbatim',
  raw: 'it was kept raw',
  search: "it is a search's matches",
  'plain-text': 'it is plain text',
  'no-header': 'its first row is not plainly a header',
  'would-lose-words': 'as data it would lose words',
  unreadable: 'it could not be read as data',
}

export interface TextConversion {
  input: string
  output: string
  label: string
  what?: Interpretation
}

/** For output that has no value to compare with JSON, or that a budget may have cut. */
export function printTextStats(
  { input, output, label, what }: TextConversion,
  { tokenizer = 'o200k_base', fold }: Pick<ConvertFlags, 'tokenizer' | 'fold'>,
): void {
  const count = counterFor(tokenizer)
  const before = count(input)
  const against = (tokens: number): string =>
    `${withCommas(tokens)} (${Math.round((100 * tokens) / (before || 1))}% of the input)`
  const why = what === undefined || what.kind === 'data' ? '' : `; ${REASONS[what.reason]}`
  const prepared = what?.kind === 'text' && !fold ? prepareToFold(input) : undefined
  const folded = prepared === undefined ? undefined : count(foldText(prepared, {}, count).text)
  const advice =
    folded === undefined
      ? ''
      : folded < before
        ? `--fold would have saved ${withCommas(before - folded)}, leaving ${against(folded)}\n`
        : '--fold would have saved nothing\n'
  const after = output === input ? before : count(output)
  standard('stderr').write(
    `tokens (${tokenizer}): input ${withCommas(before)}, ${label} ${against(after)}${why}\n${advice}`,
  )
}

import type { Value } from 'toonsmith'
import type { NotData, Presented, Reading } from 'toonsmith/present'
import { priceIn, withCommas } from 'toonsmith/private'
import { standard } from '../system/standard-streams.js'
import { type ConvertFlags, presentAsDocument } from './convert-flags.js'

export interface Conversion {
  value: Value
  /** Absent for a sample of a long list, which has no text of its own. */
  input?: string
  format: string
  output: string
}

/** For a conversion to a named format, which the spellings of `--to auto` are the yardsticks of. */
export function printConversionStats({ value, input, format, output }: Conversion, flags: ConvertFlags): void {
  const names = flags.names ?? flags.to === 'auto'
  const candidates = presentAsDocument(
    { value, text: input },
    { ...flags, names, legend: false, reader: undefined },
  ).candidates()
  const scope = input === undefined ? `, first ${withCommas((value as Value[]).length)} records` : ''
  printStats({ candidates, format, written: priceIn(flags.tokenizer, output), scope }, flags)
}

interface Figures {
  candidates: ReturnType<Presented['candidates']>
  format: string
  /** The tokens of the output, unless it is one of the candidates. */
  written?: number
  scope?: string
}

export function printStats(
  { candidates, format, written, scope = '' }: Figures,
  { tokenizer = 'o200k_base', to }: ConvertFlags,
): void {
  const priceAs = (name: string): number | undefined => candidates.find(({ notation }) => notation === name)?.tokens
  const [input, json = 0, dense = 0, output = 0] = [
    ...['input', 'json', 'dense'].map(priceAs),
    written ?? priceAs(format),
  ]
  const against = (tokens: number): string =>
    `${withCommas(tokens)} (${Math.round((100 * tokens) / json)}% of compact JSON)`
  const figures = [
    ...(input === undefined ? [] : [`input ${withCommas(input)}`]),
    `compact JSON ${withCommas(json)}`,
    `${format === 'input' ? 'unchanged' : format} ${against(output)}`,
  ]
  const advice =
    to !== 'auto' && format !== 'dense' && dense < Math.min(output, json)
      ? `dense would have saved more: ${against(dense)}; use --to dense or --to auto\n`
      : ''
  standard('stderr').write(`tokens (${tokenizer}${scope}): ${figures.join(', ')}\n${advice}`)
}

const REASONS: Record<NotData['reason'], string> = {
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
  what?: Reading['what']
}

/** For output that has no value to compare with JSON, or that a budget may have cut. */
export function printTextStats(
  { input, output, label, what }: TextConversion,
  { tokenizer = 'o200k_base', fold }: Pick<ConvertFlags, 'tokenizer' | 'fold'>,
): void {
  const before = priceIn(tokenizer, input)
  const against = (tokens: number): string =>
    `${withCommas(tokens)} (${Math.round((100 * tokens) / (before || 1))}% of the input)`
  const why = what === undefined || what.kind === 'data' ? '' : `; ${REASONS[what.reason]}`
  const mayFold = what?.kind === 'text' && !fold
  const folded = mayFold
    ? priceIn(tokenizer, presentAsDocument({ what, text: input }, { fold: true, tokenizer }).text)
    : undefined
  const advice =
    folded === undefined
      ? ''
      : folded < before
        ? `--fold would have saved ${withCommas(before - folded)}, leaving ${against(folded)}\n`
        : '--fold would have saved nothing\n'
  const after = output === input ? before : priceIn(tokenizer, output)
  standard('stderr').write(
    `tokens (${tokenizer}): input ${withCommas(before)}, ${label} ${against(after)}${why}\n${advice}`,
  )
}

import type { ToonsmithError } from 'toonsmith'
import { readAs } from 'toonsmith/formats'
import type { Data, Interpretation, OutputOptions } from 'toonsmith/private'
import { applyFilter, keysNamedBy, reshape, reshapes } from 'toonsmith/private'
import type { TokenizerName } from 'toonsmith/tokens'
import type { PackOptions } from 'toonsmith/tools'
import { warnOfUnknownLiterals } from '../convert/unknown-literals.js'
import { failure, usageError, warn } from '../failure/failures.js'
import { runJq } from '../jq/run-jq.js'

export interface PackFlags extends Omit<PackOptions, 'labels' | 'context' | 'notes' | 'tokenizer'> {
  labels?: string
  context?: string[]
  note?: string[]
  tokenizer?: TokenizerName
  raw?: boolean
  jq?: string
  stats?: boolean
}

export function packOptions({ labels, context = [], note, ...rest }: PackFlags): PackOptions {
  const facts = context.map((fact) => {
    const [, name, value] = /^([^=]+)=(.*)$/s.exec(fact) ?? []
    if (name !== undefined) return [name, value]
    throw usageError(
      `--context cannot be ${JSON.stringify(fact)}`,
      'name=value',
      'For example: --context timeZone=Europe/Oslo',
    )
  })
  return {
    ...rest,
    notes: note,
    context: Object.fromEntries(facts),
    labels: labels === undefined ? undefined : parseLabels(labels),
  }
}

function parseLabels(json: string): PackOptions['labels'] {
  try {
    return readAs('json', json) as PackOptions['labels']
  } catch (error) {
    throw usageError(
      `--labels: ${(error as ToonsmithError).problem}`,
      'a JSON object',
      `For example: --labels '{"priority":{"1":"urgent"}}'`,
    )
  }
}

/** Says why flags that are for data had no effect. */
export function warnIfNotApplied(what: Interpretation, options: PackOptions): void {
  if (what.kind === 'data') warnOfUnknownLiterals([what.value], options.literal)
  else if (reshapes(options)) warn('The input is plain text, so the flags for fields and notations were not applied.')
}

/** Applies `--jq` to what `--fields` and `--omit` allow. Returns the answer, and the options that still apply to it. */
export async function filtered(
  what: Interpretation,
  filter: string,
  options: OutputOptions,
): Promise<[Data, OutputOptions]> {
  if (what.kind !== 'data') {
    const hint = `Use --search for text. ${what.detail ?? 'If it is data, name its format with --from.'}`
    throw failure('BAD_FILTER', 'The input is plain text', 'data, for --jq', hint)
  }
  const { fields, omit, labels, notes = [], ...rest } = options
  const shaped = reshape(what.value, options)
  const answer = await applyFilter(shaped.value, filter, runJq)
  return [
    { ...what, value: answer.value },
    { ...rest, notes: [...notes, ...shaped.notes, ...answer.notes] },
  ]
}

/** The keys that the flags ask for by name. */
export function keysAskedFor(flags: PackFlags): string[] {
  return [...keysNamedBy(packOptions(flags)), ...(flags.jq?.match(/(?<=\.)\w+/g) ?? [])]
}

import type { ToonsmithError } from 'toonsmith'
import { readAs } from 'toonsmith/formats'
import type { Reading } from 'toonsmith/present'
import { settingsAmong } from 'toonsmith/settings'
import type { Tokenizer } from 'toonsmith/tokens'
import type { PackOptions } from 'toonsmith/tools'
import { warnOfUnknownLiterals } from '../convert/unknown-literals.js'
import { usageError, warn } from '../failure/failures.js'
import type { JqFlags } from '../processes/jq-flags.js'

export interface PackFlags extends JqFlags, Omit<PackOptions, 'labels' | 'context' | 'notes' | 'tokenizer'> {
  labels?: string
  context?: string[]
  note?: string[]
  tokenizer?: Tokenizer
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
    ...settingsAmong(rest, ['writing', 'asking', 'counting']),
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
export function warnIfNotApplied(
  what: Reading['what'],
  { literal, labels, template, notation = 'auto' }: PackOptions,
): void {
  if (what.kind === 'data') warnOfUnknownLiterals([what.value], literal)
  else if ((labels ?? template) !== undefined || notation !== 'auto')
    warn('The input is plain text, so the flags for labels and notations were not applied.')
}

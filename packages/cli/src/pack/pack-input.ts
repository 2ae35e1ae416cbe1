import { ToonsmithError, type Value } from 'toonsmith'
import { readAs } from 'toonsmith/formats'
import { countTokens, type TokenizerName } from 'toonsmith/tokens'
import { type Packed, type PackOptions, pack, packText } from 'toonsmith/tools'
import { usageError, warn } from '../failure/failures.js'
import type { Input } from '../io/input.js'
import { withNewline } from '../io/output.js'

export interface PackFlags extends Omit<PackOptions, 'labels' | 'context' | 'notes' | 'tokenizer'> {
  labels?: string
  context?: string[]
  note?: string[]
  tokenizer?: TokenizerName
  raw?: boolean
}

export function packOptions({ labels, context = [], note, ...rest }: PackFlags): PackOptions {
  const facts = context.map((fact) => {
    const [, name, value] = /^([^=]+)=(.*)$/s.exec(fact) ?? []
    if (name !== undefined) return [name, value]
    throw usageError(`--context cannot be ${JSON.stringify(fact)}`, 'name=value', 'Try: --context timeZone=Europe/Oslo')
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
      `Try: --labels '{"priority":{"1":"urgent"}}'`,
    )
  }
}

export function reshapes({ fields, omit, labels, template, notation = 'auto' }: PackOptions): boolean {
  return (fields ?? omit ?? labels ?? template) !== undefined || notation !== 'auto'
}

/** The input's value; `undefined` if it is plain text, or if nothing names its format and it cannot be read. */
function structureOf(input: Input): Value | undefined {
  input.refuseDoubts()
  try {
    const format = input.detect()
    const value = format === undefined ? undefined : input.read(format)
    return typeof value === 'object' || input.statedFormat !== undefined ? value : undefined
  } catch (error) {
    if (!(error instanceof ToonsmithError) || input.statedFormat !== undefined) throw error
    warn(`Treated as plain text. ${error.toJSON().message}.`)
    return undefined
  }
}

export function packInput(input: Input, flags: PackFlags, keep: 'start' | 'ends'): Packed {
  const options = packOptions(flags)
  const value = flags.raw ? undefined : structureOf(input)
  if (value !== undefined) return pack(value, options)
  if (reshapes(options)) warn('The input is plain text, so the flags for fields and notations were not applied.')
  return packText(input.text(), { ...options, keep })
}

/** Ends our text with a line break, unless that would be the token too many. Untouched text stays as it is. */
export function finalText({ text, payload, notation }: Packed, { maxTokens, tokenizer }: PackFlags): string {
  if (notation === 'text' && text === payload) return text
  return maxTokens !== undefined && countTokens(withNewline(text), tokenizer) > maxTokens ? text : withNewline(text)
}

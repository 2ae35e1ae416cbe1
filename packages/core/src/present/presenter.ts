import type { Counter } from '../tokens/counter.js'
import { packValue } from './draft-data.js'
import type { TextOptions } from './draft-text.js'
import { packPlain } from './draft-text.js'
import type { Packed, PackOptions, Sequel } from './options.js'
import type { Interpretation } from './read/interpret.js'
import { withNewline } from './spellings.js'

export type OutputOptions = PackOptions & TextOptions & Sequel

/** Whether the options ask for other data, or a particular spelling, than the text has. */
export function reshapes({ fields, omit, labels, template, notation = 'auto' }: PackOptions): boolean {
  return (fields ?? omit ?? labels ?? template) !== undefined || notation !== 'auto'
}

/** The keys that the options mention. */
export function keysNamedBy({ fields = [], omit = [], labels = {}, template = '' }: PackOptions): string[] {
  const holes = template.match(/(?<=\{)[^{}]+(?=\})/g) ?? []
  return [...fields, ...omit, ...Object.keys(labels), ...holes].map((path) => path.replace(/^"(.*)"$/, '$1'))
}

/** A string is plain text, and anything else is data. */
export function packAny(value: unknown, options: OutputOptions, count: Counter): Packed {
  return typeof value === 'string' ? packPlain(value, options, count) : packValue(value, options, count)
}

/**
 * Packs output that has been interpreted.
 *
 * @param mayKeep Whether data may stay as it came, which it does where that fits and nothing cheaper shows it all.
 */
export function packOutput(
  text: string,
  what: Interpretation,
  options: OutputOptions,
  count: Counter,
  mayKeep = !reshapes(options) && !options.offset && options.search === undefined && options.summary !== 'auto',
): Packed {
  if (what.kind !== 'data') return packPlain(text, { ...options, fold: options.fold && what.kind === 'text' }, count)
  const packed = packValue(what.value, options, count)
  const most = packed.truncated ? (options.maxTokens as number) : packed.tokens
  if (!mayKeep || count(text, most) > most) return packed
  const asItCame = packPlain(text, { ...options, maxTokens: undefined, fold: false }, count)
  return asItCame.tokens <= most ? asItCame : packed
}

/** Ends our text with a line break, unless that would be the token too many. Untouched text stays as it is. */
export function finalText({ text, payload, notation }: Packed, maxTokens: number | undefined, count: Counter): string {
  if (notation === 'text' && text === payload) return text
  return maxTokens !== undefined && count(withNewline(text)) > maxTokens ? text : withNewline(text)
}

import { oneOf } from '../errors/bad-option.js'
import type { PresentOptions } from './options.js'
import type { Policy } from './policies.js'

export type Reader = 'large' | 'small'

/** What a small model read as well as JSON and plain text. docs/accuracy.md has the exam that decided it. */
const FOR_SMALL = {
  options: { defaults: false, patterns: false, names: false },
  notations: ['dense', 'toon', 'json'],
} as const

/** The options and the policy of a call, as its reader and `fold` leave them. What the caller set stands. */
export function suitReader(options: PresentOptions, policy: Policy): { options: PresentOptions; policy: Policy } {
  const isSmall = oneOf('reader', options.reader ?? 'large', ['large', 'small']) === 'small'
  if (!isSmall) return { options: { ...options, names: options.names ?? policy.fold }, policy }
  const notations = policy.notations.filter((notation) => (FOR_SMALL.notations as readonly string[]).includes(notation))
  return { options: { ...options, ...FOR_SMALL.options }, policy: { ...policy, notations, foldsLines: false } }
}

import { oneOf } from '../errors/bad-option.js'
import type { PresentOptions } from './options.js'
import type { Policy } from './policies.js'

export type Reader = 'large' | 'small'

/** What a small model read within three points of JSON. docs/accuracy.md has the exam that decided it. */
const FOR_SMALL: Policy['notations'] = ['toon', 'json']

/** The options and the policy of a call, as its reader and `fold` leave them. A `notation` that is asked for stands. */
export function suitReader(options: PresentOptions, policy: Policy): { options: PresentOptions; policy: Policy } {
  const isSmall = oneOf('reader', options.reader ?? 'large', ['large', 'small']) === 'small'
  if (!isSmall) return { options: { ...options, names: options.names ?? policy.fold }, policy }
  const notations = policy.notations.filter((notation) => FOR_SMALL.includes(notation))
  return { options: { ...options, names: false }, policy: { ...policy, notations, foldsLines: false } }
}

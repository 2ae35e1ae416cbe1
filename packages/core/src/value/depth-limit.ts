import type { Explanation } from '../errors/toonsmith-error.js'

/** The most lists and objects that may stand inside one another, in every reader and writer. */
export const MAX_DEPTH = 1000

export const TOO_DEEP: Explanation = {
  problem: 'The data is nested more than 1,000 levels deep',
  expected: 'a depth of at most 1000 lists and objects',
  hint: 'Flatten it, for example into a list of records that name their parent.',
}

import { distance } from 'fastest-levenshtein'

/**
 * A wrong command line, with the ones that may have been meant, likeliest first. Whoever reports it checks them, so
 * that no hint is a command that would be refused in turn.
 */
export class Mistake extends Error {
  constructor(
    readonly problem: string,
    readonly expected: string,
    readonly meant: string[][],
    /** The hint if none of `meant` will do. */
    readonly otherwise?: string,
  ) {
    super(problem)
  }
}

/** The one of `names` that `word` is a slip of the fingers away from. Two slips make another word: limit, omit. */
export function slipOf(word: string, names: readonly string[]): string | undefined {
  const letters = (each: string): string => [...each].sort().join('')
  const length = word.replace(/^-+/, '').length
  const near = names.filter((name) => {
    const slips = distance(word, name)
    return slips <= (length > 7 ? 2 : length > 2 ? 1 : 0) || (slips === 2 && letters(word) === letters(name))
  })
  return near.length === 1 ? near[0] : undefined
}

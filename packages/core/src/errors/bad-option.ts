import { quoteInput } from './quote-input.js'
import { typeError } from './toonsmith-error.js'

export function badOption(name: string, given: unknown, expected: string, example: string): TypeError {
  return typeError({
    code: 'BAD_OPTION',
    problem: `Invalid ${name} ${quoteInput(given)}`,
    expected,
    hint: `For example: ${example}`,
  })
}

/** Returns `given` if it is one of `choices`. */
export function oneOf<T extends string>(name: string, given: unknown, choices: readonly T[]): T {
  if (choices.includes(given as T)) return given as T
  throw badOption(name, given, `one of ${choices.map(quoteInput).join(', ')}`, `${name}: ${quoteInput(choices[0])}`)
}

/** Returns `given` if it is a whole number of at least `least`. */
export function wholeNumber(name: string, given: unknown, least: number, example: number): number {
  if (typeof given === 'number' && Number.isInteger(given) && given >= least) return given
  throw badOption(name, given, `a whole number of ${least} or more`, `${name}: ${example}`)
}

/** Refuses options that are not an object, such as `null`. */
export function checkOptions(given: unknown, name = 'options'): void {
  if (typeof given !== 'object' || given === null) throw badOption(name, given, 'an object, or nothing', '{}')
}

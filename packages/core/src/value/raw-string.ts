import { quoteInput } from '../errors/quote-input.js'
import { typeError } from '../errors/toonsmith-error.js'

/** Text that the TOON encoder writes as it is, in place of a scalar. */
export class RawString {
  readonly value: string

  constructor(value: string) {
    if (value.split('\n').some((line) => /^ *#/.test(line))) {
      throw typeError({
        code: 'UNSUPPORTED_VALUE',
        problem: `The raw string ${quoteInput(value)} has a line that starts with "#"`,
        expected: 'text that cannot be read as a comment',
        hint: `Quote it: rawString('"#1"')`,
      })
    }
    this.value = value
  }
}

/**
 * Marks text for `encode` to write verbatim, with no quoting or escaping. Usually returned from a replacer.
 *
 * @example
 * encode({ price: 5 }, { replacer: (key, value) => (key === 'price' ? rawString('5.00') : value) }) // price: 5.00
 */
export function rawString(value: string): RawString {
  return new RawString(value)
}

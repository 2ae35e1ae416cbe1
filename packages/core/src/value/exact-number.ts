import { badOption } from '../errors/bad-option.js'
import { NUMBER } from './decimal.js'

/**
 * A number that a double would change, kept as its text. Every encoder and writer prints it bare.
 *
 * @example
 * encode({ id: new ExactNumber('7205759403792793611') }) // id: 7205759403792793611
 */
export class ExactNumber {
  /** The number in JSON's syntax. */
  readonly text: string

  constructor(text: string) {
    if (typeof text !== 'string' || !NUMBER.test(text)) {
      throw badOption('number', text, 'the text of a JSON number', "new ExactNumber('7205759403792793611')")
    }
    this.text = text
    Object.freeze(this)
  }

  toString(): string {
    return this.text
  }

  /** `JSON.stringify` cannot print it bare, so it gets a string with every digit. `writeAs('json', …)` can. */
  toJSON(): string {
    return this.text
  }
}

/** A number whose zeros say something, as in `9.50`. Every writer but TOON's prints it as it was spelled. */
export class SpelledNumber extends ExactNumber {
  declare readonly isSpelled: true
}

/** A number that may be a version or an id, such as `3.10`. Where its spelling cannot be kept, it is written as text. */
export class NumberOrCode extends SpelledNumber {
  declare readonly mayBeCode: true
}

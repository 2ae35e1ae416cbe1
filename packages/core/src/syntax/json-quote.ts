/**
 * What never stands bare in dense or lines: controls, and the separators that some readers take for a line break.
 * Surrogates are here too, so that one scan also shows whether to look for a lone one.
 */
const UNPRINTABLE = '\\0-\\x1f\\x7f-\\x9f\\u2028\\u2029\\ud800-\\udfff'
const LEFT_RAW_BY_JSON = /[\x7f-\x9f\u2028\u2029]/g

/** A test for text that holds any of `characters` (a regular expression class), a control or a lone surrogate. */
export function holdsAny(characters: string): (text: string) => boolean {
  const quick = new RegExp(`[${characters}${UNPRINTABLE}]`)
  // In Unicode mode a surrogate pair is one character, so only a lone one matches.
  const exact = new RegExp(quick.source, 'u')
  return (text) => quick.test(text) && exact.test(text)
}

export const hasUnprintable: (text: string) => boolean = holdsAny('')

export function jsonQuote(text: string): string {
  return JSON.stringify(text).replace(
    LEFT_RAW_BY_JSON,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  )
}

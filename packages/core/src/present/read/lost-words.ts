import { printNonString } from '../../syntax/bare-scalar.js'
import type { Value } from '../../value/value.js'
import { isScalar } from '../../value/value.js'

/** ASCII and other letters are apart, so that an escape such as `caf\u00e9` leaves the same words as `café`. */
const WORD = /[A-Za-z\d]+|[^\0-\x7f\s]+/g

/**
 * A word of `text` that the value read from it lacks, such as the hash `1234e56` that became a number. `syntax`
 * matches what a format spells with letters but means as punctuation.
 */
export function findLostWord(text: string, value: Value, syntax: RegExp | undefined): string | undefined {
  const withoutSyntax = (each: string): string => (syntax ? each.replace(syntax, ' ') : each)
  const kept = new Set<string>()
  const seen = new Set<string>()
  const keep = (each: string): void => {
    if (seen.size === seen.add(each).size) return
    for (const word of `${each} ${withoutSyntax(each)}`.match(WORD) ?? []) kept.add(word)
  }
  const visit = (each: Value): void => {
    if (isScalar(each)) keep(typeof each === 'string' ? each : printNonString(each))
    else {
      if (!Array.isArray(each)) Object.keys(each).forEach(keep)
      Object.values(each).forEach(visit)
    }
  }
  visit(value)
  for (const [word] of withoutSyntax(text).matchAll(WORD)) if (!kept.has(word)) return word
  return undefined
}

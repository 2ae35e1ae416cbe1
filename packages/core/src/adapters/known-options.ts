import { checkOptions } from '../errors/bad-option.js'
import { quoteInput } from '../errors/quote-input.js'
import { typeError } from '../errors/toonsmith-error.js'
import { nearest } from '../paths/nearest.js'

export const PACK_OPTIONS = [
  ...['summary', 'noun', 'notes', 'next', 'context', 'fields', 'omit', 'labels', 'template', 'notation', 'literal'],
  ...['patterns', 'defaults', 'legend', 'fold', 'keep', 'maxTokens', 'offset', 'search', 'regex', 'lines', 'tokenizer'],
  ...['names', 'reader'],
]

const FOR_SERVERS = ['jq', 'store', 'owner', 'ttl', 'storeTimeout', 'log', 'tools']
const warned = new Set<string>()

/** For a mistake that a released program may have been making all along, and so must not start to throw. */
export function warnOnce(message: string): void {
  if (!warned.has(message)) console.warn(`toonsmith: ${message}`)
  warned.add(message)
}

function describeUnknown(
  options: object,
  known: readonly string[],
  taker: string,
): { problem: string; hint: string } | undefined {
  checkOptions(options)
  const name = Object.keys(options).find((key) => !known.includes(key) && Object(options)[key] !== undefined)
  if (name === undefined) return undefined
  const hint =
    FOR_SERVERS.includes(name) && !known.includes('store')
      ? 'wrapServer and wrapTools have it.'
      : `The nearest is ${quoteInput(nearest(name, [...known], 1)[0])}.`
  return { problem: `${taker} has no option ${quoteInput(name)}`, hint }
}

export function warnOfUnknownOptions(options: object, known: readonly string[], taker: string): void {
  const unknown = describeUnknown(options, known, taker)
  if (unknown) warnOnce(`${unknown.problem}, so it has no effect. ${unknown.hint}`)
}

export function refuseUnknownOptions(options: object, known: readonly string[], taker: string): void {
  const unknown = describeUnknown(options, known, taker)
  if (unknown) throw typeError({ code: 'BAD_OPTION', ...unknown, expected: `one of ${known.join(', ')}` })
}

const LONGEST_QUOTE = 60

/** Shows a piece of the user's input inside a message: escaped, and shortened if long. */
export function quoteInput(input: unknown): string {
  if (typeof input === 'string') {
    return JSON.stringify(input.length > LONGEST_QUOTE ? `${input.slice(0, LONGEST_QUOTE)}…` : input)
  }
  if (typeof input === 'function') return 'a function'
  if (typeof input !== 'object' || input === null) return String(input)
  return Array.isArray(input) ? 'a list' : 'an object'
}

/** `1 row`, `2,000 rows`. */
export function plural(count: number, one: string, many = `${one}s`): string {
  return `${withCommas(count)} ${count === 1 ? one : many}`
}

export function withCommas(count: number): string {
  return String(count).replace(/\B(?=(\d{3})+$)/g, ',')
}

/** Joins names for a message, saying how many more there are beyond `most`. */
export function listNames(names: readonly string[], most = 20): string {
  const more = names.length > most ? ` and ${withCommas(names.length - most)} more` : ''
  return names.slice(0, most).join(', ') + more
}

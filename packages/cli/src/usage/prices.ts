type Prices = Partial<Record<'cacheWrite' | 'cacheRead' | 'output', number>>

const IN_ORDER = ['input', 'write', 'read', 'output']

/** `write=1.25,read=0.1,output=5`, or the numbers alone in that order. With a price for `input`, the others are relative to it. */
export function parsePrices(given: string): Prices | undefined {
  const parts = given.split(',').map((part) => /^\s*(?:(?:cache[-_ ]?)?([a-z]+?)s?\s*=\s*)?(\d*\.?\d+)\s*$/i.exec(part))
  const unnamed = IN_ORDER.slice(-Math.max(3, parts.length))
  const prices = new Map(parts.map((part, at) => [part?.[1]?.toLowerCase() ?? unnamed[at], Number(part?.[2])]))
  const input = prices.get('input') ?? 1
  if (input === 0 || parts.includes(null) || [...prices.keys()].some((name) => !IN_ORDER.includes(name)))
    return undefined
  const names = { write: 'cacheWrite', read: 'cacheRead', output: 'output' }
  return Object.fromEntries(
    Object.entries(names).flatMap(([word, name]) =>
      prices.has(word) ? [[name, (prices.get(word) as number) / input]] : [],
    ),
  )
}

import { canonicalNumber } from '../value/decimal.js'

const STRING_OR_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.eE+-]*/g

/**
 * jq keeps every digit of a number that it does not touch, but gives it its own exponent: `1e3` becomes `1E+3`. What it
 * calculates never has a capital E, so such a number can have its spelling back.
 */
export function withSpellingsOf(input: Buffer, output: Buffer): Buffer {
  if (!output.includes('E+') && !output.includes('E-')) return output
  const spellings = new Map<string, string>()
  for (const [token] of `${input}`.matchAll(STRING_OR_NUMBER))
    if (token[0] !== '"' && /[eE]|\.0{6}/.test(token)) spellings.set(canonicalNumber(token), token)
  const restore = (token: string): string =>
    token[0] === '"' || !token.includes('E') ? token : (spellings.get(canonicalNumber(token)) ?? canonicalNumber(token))
  return Buffer.from(`${output}`.replace(STRING_OR_NUMBER, restore))
}

// What we take from gpt-tokenizer. The build runs this module, and ships its results in its place: see
// scripts/built-vocabularies.js.

import cl100k from 'gpt-tokenizer/bpeRanks/cl100k_base'
import o200k from 'gpt-tokenizer/bpeRanks/o200k_base'
import * as unicode from 'gpt-tokenizer/encodingParams/unicode16Data'
import { Is } from './bpe/character-kinds.js'
import type { TokenTable } from './bpe/token-table.js'
import { indexTokens } from './bpe/token-table.js'

export type TokenizerName = 'o200k_base' | 'cl100k_base'

/** A token is text, or bytes where it is no whole UTF-8. */
function tableOf(tokens: readonly (string | readonly number[])[]): TokenTable {
  const encoder = new TextEncoder()
  const lengths = new Uint8Array(tokens.length)
  const bytes = new Uint8Array(tokens.length * 16)
  let size = 0
  for (const [rank, token] of tokens.entries()) {
    if (typeof token !== 'string') bytes.set(token, size)
    lengths[rank] = typeof token === 'string' ? encoder.encodeInto(token, bytes.subarray(size)).written : token.length
    size += lengths[rank]
  }
  return indexTokens({ bytes: bytes.slice(0, size), lengths })
}

export const loadO200k = (): TokenTable => tableOf(o200k)
export const loadCl100k = (): TokenTable => tableOf(cl100k)

/** Those that can be asked for by name. The build for Workers and browsers has only the first, for its size. */
export const LOADERS: Partial<Record<TokenizerName, () => TokenTable>> = {
  o200k_base: loadO200k,
  cl100k_base: loadCl100k,
}

/** What each code point is, by the Unicode version that the tokenizers use, whichever the engine has. */
export function loadKinds(): Uint8Array {
  const classes: [Is, string][] = [
    [Is.Upper, unicode.UNICODE_16_O200K_UPPER_RANGES],
    [Is.Lower, unicode.UNICODE_16_O200K_LOWER_RANGES],
    [Is.Letter, unicode.UNICODE_16_LETTER_RANGES],
    [Is.Number, unicode.UNICODE_16_NUMBER_RANGES],
    [Is.Space, '\\p{White_Space}'],
    [Is.LineEnd, '\\r\\n'],
  ]
  const kinds = new Uint8Array(0x110000)
  for (const [kind, ranges] of classes) {
    const member = new RegExp(`[${ranges}]`, 'u')
    for (let code = 0; code < kinds.length; code++) if (member.test(String.fromCodePoint(code))) kinds[code] |= kind
  }
  return kinds.map((kind) => (kind & (Is.Letter | Is.Number | Is.Space) ? kind : kind | Is.Sign))
}

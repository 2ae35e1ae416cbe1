import { GptEncoding } from 'gpt-tokenizer/GptEncoding'
import { badOption, oneOf } from '../errors/bad-option.js'
import type { Counter } from './counter.js'
import { VOCABULARIES } from './vocabularies.js'

export type TokenizerName = 'o200k_base' | 'cl100k_base'
/** One of the built-in tokenizers, or any function that counts the tokens of a text. */
export type Tokenizer = TokenizerName | ((text: string) => number)

const encodings: Partial<Record<TokenizerName, GptEncoding>> = {}
/** Makes `<|endoftext|>` and its like plain text. */
const AS_TEXT = { disallowedSpecial: new Set<string>() }
const WINDOW = 2 ** 16
/** Both tokenizers always start a new token between a letter or digit and one of these. */
const TOKEN_BOUNDARY = /[\p{L}\p{N}][ \n,.:;"/\\\uff0c\u3002]/gu

/**
 * Counts tokens, with o200k_base unless told otherwise. Text such as `<|endoftext|>` is counted as text.
 *
 * @example
 * countTokens('hello world') // 2
 */
export function countTokens(text: string, tokenizer?: Tokenizer): number {
  if (typeof text !== 'string') throw badOption('text', text, 'a string', 'countTokens(encodeDense(value))')
  return counterFor(tokenizer)(text)
}

export function counterFor(tokenizer: Tokenizer = 'o200k_base'): Counter {
  if (typeof tokenizer === 'function') return (text) => tokenizer(text)
  const name = oneOf('tokenizer', tokenizer, Object.keys(VOCABULARIES) as TokenizerName[])
  return (text, limit = Number.POSITIVE_INFINITY) => {
    encodings[name] ??= GptEncoding.getEncodingApi(name, VOCABULARIES[name])
    const encoding = encodings[name]
    let total = 0
    let previous = { window: '', count: 0 }
    for (let start = 0; start < text.length && total <= limit; ) {
      const window = text.slice(start, endOfWindow(text, start + Math.min(WINDOW, 64 + (limit - total) * 2)))
      // Padding and zero-filled data repeat from window to window, and are the slowest text to tokenize.
      if (window !== previous.window) previous = { window, count: encoding.countTokens(window, AS_TEXT) }
      total += previous.count
      start += window.length
    }
    return total
  }
}

/**
 * The first token boundary from `from` on, so that the windows' counts add up to the count of the whole. A run of more
 * than 65,536 characters without one would overflow the tokenizer's stack; it is cut, which may cost a token.
 */
function endOfWindow(text: string, from: number): number {
  const ahead = text.slice(from, from + WINDOW)
  TOKEN_BOUNDARY.lastIndex = 0
  if (TOKEN_BOUNDARY.test(ahead)) return from + TOKEN_BOUNDARY.lastIndex - 1
  return from + WINDOW + (/[\ud800-\udbff]$/.test(ahead) ? 1 : 0)
}

import { badOption, oneOf } from '../errors/bad-option.js'
import { PieceCounter } from './bpe/piece-counter.js'
import { endOfCl100kPiece, endOfO200kPiece } from './bpe/split-pieces.js'
import { type Counter, priceOf } from './counter.js'
import { loadKinds, loadTable } from './vocabularies.js'

export type TokenizerName = 'o200k_base' | 'cl100k_base'
/** One of the built-in tokenizers, or any function that counts the tokens of a text. */
export type Tokenizer = TokenizerName | ((text: string) => number)

const SPLITTERS = { o200k_base: endOfO200kPiece, cl100k_base: endOfCl100kPiece }
const WORTH_REMEMBERING = 2000
const counters: Partial<Record<TokenizerName, PieceCounter>> = {}

/** A bundler may be told to define it, by a program that always brings its own counting function. */
declare const TOONSMITH_NO_VOCABULARY: unknown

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
  const name = oneOf('tokenizer', tokenizer, Object.keys(SPLITTERS) as TokenizerName[])
  // A payload is counted alone, and then under its notices and its legend.
  let payload = { text: '', tokens: 0 }
  return (text, limit = Number.POSITIVE_INFINITY) => {
    if (text === '') return 0
    const counter = pieceCounterFor(name)
    if (endsWithLinesOf(text, payload.text))
      return counter.count(text.slice(0, -payload.text.length), limit) + payload.tokens
    const tokens = counter.count(text, limit)
    if (tokens <= limit && text.length >= WORTH_REMEMBERING) payload = { text, tokens }
    return tokens
  }
}

/** No token reaches over a line end, unless white space or a slash follows. */
function endsWithLinesOf(text: string, end: string): boolean {
  return /^[!-.0-~]/.test(end) && (text[text.length - end.length - 1] ?? '\n') === '\n' && text.endsWith(end)
}

/** `priceOf`, for a caller that has only the tokenizer. */
export const priceIn = (tokenizer: Tokenizer | undefined, text: string): number => priceOf(text, counterFor(tokenizer))

/** Each vocabulary is loaded once, on first use. */
export function pieceCounterFor(name: TokenizerName): PieceCounter {
  counters[name] ??= loadCounter(name)
  return counters[name]
}

function loadCounter(name: TokenizerName): PieceCounter {
  const counter =
    typeof TOONSMITH_NO_VOCABULARY === 'undefined' && new PieceCounter(loadTable(name), SPLITTERS[name], loadKinds())
  if (counter) return counter
  throw badOption(
    'tokenizer',
    name,
    'a function, since this bundle has no vocabulary',
    'tokenizer: (text) => myTokenizer.count(text)',
  )
}

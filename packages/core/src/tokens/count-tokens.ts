import { badOption, oneOf } from '../errors/bad-option.js'
import { PieceCounter } from './bpe/piece-counter.js'
import { RisingCount } from './bpe/rising-count.js'
import { endOfCl100kPiece, endOfO200kPiece } from './bpe/split-pieces.js'
import { type Counter, priceOf } from './counter.js'
import { LOADERS, loadCl100k, loadKinds, type TokenizerName } from './vocabularies.js'

export type { TokenizerName }
/** One of the built-in tokenizers, or any function that counts the tokens of a text. */
export type Tokenizer = TokenizerName | ((text: string) => number)

const SPLITTERS = { o200k_base: endOfO200kPiece, cl100k_base: endOfCl100kPiece }
/** In characters. A shorter text is simply counted. */
const LONG = 4000
const FEW_CHARACTERS_PER_TOKEN = 2.2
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
  // A rival that has lost is counted further, to see whether the winner pays for its legend.
  let rival: RisingCount | undefined
  return (text, limit = Number.POSITIVE_INFINITY) => {
    if (text === '') return 0
    const counter = pieceCounterFor(name)
    if (endsWithLinesOf(text, payload.text))
      return counter.count(text.slice(0, -payload.text.length), limit) + payload.tokens
    if (text.length < LONG) return counter.count(text, limit)
    if (text !== rival?.text && text.length > limit * FEW_CHARACTERS_PER_TOKEN) rival = new RisingCount(text, counter)
    const tokens = text === rival?.text ? rival.upTo(limit) : counter.count(text, limit)
    if (tokens <= limit) payload = { text, tokens }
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
  const load = typeof TOONSMITH_NO_VOCABULARY === 'undefined' ? LOADERS[name] : undefined
  if (load) return new PieceCounter(load(), SPLITTERS[name], loadKinds())
  const example =
    name === 'cl100k_base'
      ? "tokenizer: cl100k_base, imported from 'toonsmith/tokens'"
      : 'tokenizer: (text) => myTokenizer.count(text)'
  throw badOption('tokenizer', name, 'a function, since this bundle has no vocabulary of that name', example)
}

/**
 * The tokenizer cl100k_base. A bundle for a Worker or a browser holds its vocabulary only if it imports this.
 *
 * @example
 * countTokens('hello world', cl100k_base) // 2
 */
export function cl100k_base(text: string): number {
  counters.cl100k_base ??= new PieceCounter(loadCl100k(), endOfCl100kPiece, loadKinds())
  return counters.cl100k_base.count(text, Number.POSITIVE_INFINITY)
}

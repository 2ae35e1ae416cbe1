import { classify } from './bpe/character-kinds.js'
import { endsOfMerged } from './bpe/merge-pairs.js'
import { hashOf, NO_RANK, rankOf } from './bpe/token-table.js'
import { pieceCounterFor, type TokenizerName } from './count-tokens.js'

/** One token; or several, where they divide a character among them. */
export interface TokenSpan {
  text: string
  tokens: number
}

const isInsideCharacter = (byte: number): boolean => byte >> 6 === 0b10

/** Shows where tokens end. It is for a screenful of text: counting is many times faster. */
export function splitTokens(text: string, name: TokenizerName): TokenSpan[] {
  const { table, endOfPiece, kindsByCode } = pieceCounterFor(name)
  const decoder = new TextDecoder('utf-8', { ignoreBOM: true })
  const bytes = new TextEncoder().encode(`${text}\0`)
  const length = bytes.length - 1
  const kinds = new Uint8Array(bytes.length)
  classify(bytes, length, kindsByCode, kinds)
  const spans: TokenSpan[] = []
  let [done, tokens] = [0, 0]
  for (let start = 0, end = 0; start < length; start = end) {
    end = endOfPiece(bytes, kinds, start)
    const isOne = rankOf(table, bytes, start, end, hashOf(bytes, start, end)) !== NO_RANK
    for (const offset of isOne ? [end - start] : endsOfMerged(table, bytes.subarray(start, end))) {
      tokens++
      if (isInsideCharacter(bytes[start + offset])) continue
      spans.push({ text: decoder.decode(bytes.subarray(done, start + offset)), tokens })
      done = start + offset
      tokens = 0
    }
  }
  return spans
}

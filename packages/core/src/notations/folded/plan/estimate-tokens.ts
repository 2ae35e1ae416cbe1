import { Char, isDigit } from '../../../syntax/char.js'

const LETTERS_PER_TOKEN = 7
const DIGITS_PER_TOKEN = 3

/**
 * About how many tokens `text[from, to)` takes. Tokenizers split where letters, digits and signs meet, join a lone
 * sign to the word after it, and take digits in threes.
 */
export function estimateText(text: string, from: number, to: number): number {
  let tokens = 0
  let letters = 0
  let digits = 0
  let signs = 0
  for (let at = from; at < to; at++) {
    const code = text.charCodeAt(at)
    const lower = code | 0x20
    if (lower >= Char.LowerA && lower <= Char.LowerZ) {
      const startsWord = letters === 0 || (code !== lower && text.charCodeAt(at - 1) >= Char.LowerA)
      if (startsWord) letters = 0
      if (letters++ % LETTERS_PER_TOKEN === 0 && !(startsWord && signs === 1)) tokens++
      digits = signs = 0
    } else if (isDigit(code)) {
      if (digits++ % DIGITS_PER_TOKEN === 0) tokens++
      letters = signs = 0
    } else {
      const isRepeat = signs > 0 && code === text.charCodeAt(at - 1)
      if (code >= Char.FirstNonAscii ? !isRepeat : signs % 3 === 0 && !isRepeat) tokens++
      if (!isRepeat || signs === 1) signs++
      letters = digits = 0
    }
  }
  return tokens
}

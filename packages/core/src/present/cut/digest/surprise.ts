/** Of a line, only so many characters and words are looked at. */
const LONGEST_READ = 320
const MOST_WORDS = 48
/** So many of a line's last words are also judged by their distance from its end, where a status often stands. */
const LAST_WORDS = 3
/** Fewer examples of a context say nothing of what is usual in it. */
const FEWEST_EXAMPLES = 24

const mix = (hash: number, more: number): number => Math.imul(hash ^ more, 0x01000193) ^ (hash >>> 15)

/** Letters of any script, digits, and the signs that hold a path, a time or a name together. */
const isInWord = (code: number): boolean =>
  code > 127 || (code >= 45 && code <= 58) || (code >= 65 && code <= 90) || (code >= 97 && code <= 122) || code === 95

/** The words of one line as hashes: each as it is, and with its digits masked. It is used again for every line. */
class Words {
  count = 0
  readonly exact = new Int32Array(MOST_WORDS)
  readonly masked = new Int32Array(MOST_WORDS)

  /** Hashes in place, since making a string of each word would take longer than all the rest of a digest. */
  read(line: string): void {
    const end = Math.min(line.length, LONGEST_READ)
    this.count = 0
    for (let at = 0; at < end && this.count < MOST_WORDS; at++) {
      let [exact, masked, wasDigit] = [1, 2, false]
      const start = at
      for (let code = line.charCodeAt(at); at < end && isInWord(code); code = line.charCodeAt(++at)) {
        const isDigit = code >= 48 && code <= 57
        exact = mix(exact, code)
        if (!isDigit || !wasDigit) masked = mix(masked, isDigit ? 48 : code)
        wasDigit = isDigit
      }
      if (at === start) continue
      this.exact[this.count] = exact
      this.masked[this.count++] = masked
    }
  }
}

/** How often each word occurs in each context. Collisions only make a word seem more usual than it is. */
class Counts {
  private readonly mask: number
  private readonly pairs: Uint32Array
  private readonly totals: Uint32Array
  private readonly varieties: Uint32Array

  constructor(characters: number) {
    const size = 2 ** Math.min(22, Math.max(12, Math.ceil(Math.log2(characters + 1)) + 1))
    this.mask = size - 1
    this.pairs = new Uint32Array(size)
    this.totals = new Uint32Array(size)
    this.varieties = new Uint32Array(size)
  }

  add(context: number, word: number): number {
    this.totals[context & this.mask]++
    if (this.pairs[mix(context, word) & this.mask]++ === 0) this.varieties[context & this.mask]++
    return 0
  }

  /** One in how many words of the context is this rare. Where most words are new, as names are, none is. */
  rarityOf(context: number, word: number): number {
    const total = this.totals[context & this.mask]
    if (total < FEWEST_EXAMPLES) return 0
    return total / (this.varieties[context & this.mask] + this.pairs[mix(context, word) & this.mask])
  }
}

/**
 * In bits, how unlike the others each line is. A line surprises if it has a rare word where few kinds of word stand: a
 * 500 after the word that 200 always follows, or another last word than nearly all lines have. No language is assumed.
 */
export function surpriseOf(lines: string[]): Float32Array {
  const counts = new Counts(lines.reduce((sum, { length }) => sum + length, 0))
  const words = new Words()
  const visit = (line: string, meet: (context: number, word: number) => number): number => {
    words.read(line)
    const { count, exact, masked } = words
    let most = 0
    for (let at = 0; at < count; at++) {
      const before = at === 0 ? 0 : masked[at - 1]
      most = Math.max(most, meet(mix(before, 1), masked[at]), meet(mix(before, 2), exact[at]))
      if (count - at <= LAST_WORDS) most = Math.max(most, meet(mix(count - at, 3), masked[at]))
    }
    return most
  }
  const add = counts.add.bind(counts)
  const judge = counts.rarityOf.bind(counts)
  for (const line of lines) visit(line, add)
  return Float32Array.from(lines, (line) => Math.log2(Math.max(1, visit(line, judge))))
}

/** Of a line, only so many characters and words are looked at. */
const LONGEST_READ = 320
const MOST_WORDS = 48
/** So many of a line's last words are also judged by their distance from its end, where a status often stands. */
const LAST_WORDS = 3
/** A word that is seen fewer times in a context is not what is usual there. */
const FEWEST_EXAMPLES = 16

const mix = (hash: number, more: number): number => Math.imul(hash ^ more, 0x01000193) ^ (hash >>> 15)

/** Letters of any script, digits, and the signs that hold a path, a time or a name together. */
const isInWord = (code: number): boolean =>
  code > 127 || (code >= 45 && code <= 58) || (code >= 65 && code <= 90) || (code >= 97 && code <= 122) || code === 95

/** Tells the sorts of context apart. */
enum Context {
  BeforeShape = 0x1b873593,
  BeforeWord = 0x2545f491,
  ShapeFromEnd = 0x5bd1e995,
  WordFromEnd = 0x27d4eb2f,
}

/** The words of all lines as hashes. Making a string of each would take longer than all the rest of a digest. */
class Words {
  /** Two for each word: as it is, and with its digits masked. */
  hashes = new Int32Array(2 ** 12)
  /** Where the hashes of each line end. */
  readonly ends: Int32Array
  private size = 0

  constructor(lines: string[]) {
    this.ends = new Int32Array(lines.length)
    for (let at = 0; at < lines.length; at++) {
      if (this.size + 2 * MOST_WORDS > this.hashes.length) {
        const larger = new Int32Array(2 * this.hashes.length)
        larger.set(this.hashes)
        this.hashes = larger
      }
      this.read(lines[at])
      this.ends[at] = this.size
    }
  }

  private read(line: string): void {
    const end = Math.min(line.length, LONGEST_READ)
    const full = this.size + 2 * MOST_WORDS
    let exact = 0
    let masked = 0
    let wasDigit = false
    for (let at = 0; at <= end && this.size < full; at++) {
      const code = at < end ? line.charCodeAt(at) : 32
      const isDigit = code >= 48 && code <= 57
      if (isInWord(code)) {
        exact = mix(exact + 1, code) || 1
        if (!isDigit || !wasDigit) masked = mix(masked, isDigit ? 48 : code)
      } else if (exact !== 0) {
        this.hashes[this.size++] = exact
        this.hashes[this.size++] = masked
        exact = 0
        masked = 0
      }
      wasDigit = isDigit
    }
  }
}

/** How often each word occurs in each context. Collisions only make a word seem more usual than it is. */
class Counts {
  private readonly mask: number
  private readonly pairs: Uint32Array
  /** The count of the commonest word. */
  private readonly tops: Uint32Array
  private readonly varieties: Uint32Array

  constructor(characters: number) {
    const size = 2 ** Math.min(22, Math.max(12, Math.ceil(Math.log2(characters + 1)) + 1))
    this.mask = size - 1
    this.pairs = new Uint32Array(size)
    this.tops = new Uint32Array(size)
    this.varieties = new Uint32Array(size)
  }

  add(context: number, word: number): void {
    const count = ++this.pairs[mix(context, word) & this.mask]
    if (count === 1) this.varieties[context & this.mask]++
    if (count > this.tops[context & this.mask]) this.tops[context & this.mask] = count
  }

  /** How many times rarer this is than the usual word of the context. Where most words are new, as names are, none is. */
  rarityOf(context: number, word: number): number {
    const top = this.tops[context & this.mask]
    if (top < FEWEST_EXAMPLES) return 0
    return top / (this.varieties[context & this.mask] + this.pairs[mix(context, word) & this.mask])
  }
}

/**
 * In bits, how unlike the others each line is. A line surprises if it has a rare word where few kinds of word stand: a
 * 500 after the word that 200 always follows, or another last word than nearly all lines have. No language is assumed.
 */
export function surpriseOf(lines: string[]): Float32Array {
  const counts = new Counts(lines.reduce((sum, { length }) => sum + length, 0))
  const { hashes, ends } = new Words(lines)
  const meet = (context: number, word: number, isLearning: boolean): number => {
    if (!isLearning) return counts.rarityOf(context, word)
    counts.add(context, word)
    return 0
  }
  const visit = (line: number, isLearning: boolean): number => {
    let most = 1
    let before = 0
    for (let at = line === 0 ? 0 : ends[line - 1]; at < ends[line]; at += 2) {
      const masked = hashes[at + 1]
      const fromEnd = (ends[line] - at) >> 1
      most = Math.max(
        most,
        meet(mix(before, Context.BeforeShape), masked, isLearning),
        meet(mix(before, Context.BeforeWord), hashes[at], isLearning),
      )
      if (fromEnd <= LAST_WORDS)
        most = Math.max(
          most,
          meet(mix(fromEnd, Context.ShapeFromEnd), masked, isLearning),
          meet(mix(fromEnd, Context.WordFromEnd), hashes[at], isLearning),
        )
      before = masked
    }
    return most
  }
  for (let line = 0; line < lines.length; line++) visit(line, true)
  return new Float32Array(lines.length).map((_, line) => Math.log2(visit(line, false)))
}

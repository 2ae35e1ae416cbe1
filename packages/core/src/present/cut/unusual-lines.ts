/** How many lines on each side are a line's neighbours. */
const REACH = 30
const LONGEST_READ = 240
const WORD = /\p{L}+|\d+|[^\s\p{L}\d]/gu
/** A word is expected in a line if this share of the lines on both sides has it, or of the whole text's. */
const USUAL_NEARBY = 0.7
const USUAL_OVERALL = 0.6
/** In bits: a line is unusual if it is as surprising as one in eight. */
const LEAST_SURPRISE = 3
const FAILURE =
  /\b(?:fail(?:ed|ure|s)?|errors?|fatal|panic(?:ked)?|traceback|denied|refused|timed? ?out|\w*exception)\b/i
const FOR_FAILURE = 3

/**
 * The lines that are unlike their neighbours, most unlike first. A line surprises if it lacks a word that the others
 * have (`PASSED`, `INFO`, a date), or brings words that no other has. Words of failure tip the scale, unless they are
 * usual here. A line that has been seen before surprises less each time.
 */
export function findUnusualLines(lines: string[]): number[] {
  const { words, linesWith, isLetters } = indexWords(lines)
  const usualOverall = [...linesWith.keys()].filter((word) => linesWith[word] >= lines.length * USUAL_OVERALL)
  const [before, after] = [new Int32Array(linesWith.length), new Int32Array(linesWith.length)]
  const tally = (counts: Int32Array, line: number, step: number): void => {
    for (const word of words[line] ?? []) counts[word] += step
  }
  const newWords = words.map((each) => each.filter((word) => isLetters[word] && linesWith[word] === 1).length)
  const usualNew = newWords.toSorted((a, b) => a - b)[Math.floor(lines.length * 0.9)]
  const fails = lines.map((line) => FAILURE.test(line.slice(0, LONGEST_READ)))
  const forFailure = fails.filter(Boolean).length * 4 < lines.length ? FOR_FAILURE : 0
  const seen = new Map<string, number>()
  const unusual: { line: number; surprise: number }[] = []

  for (let line = 0; line < REACH; line++) tally(after, line, 1)
  for (let line = 0; line < lines.length; line++) {
    tally(after, line, -1)
    tally(after, line + REACH, 1)
    tally(before, line - 1, 1)
    tally(before, line - 1 - REACH, -1)
    let lacking = 0
    for (const word of usualOverall) {
      if (!words[line].includes(word)) lacking = Math.max(lacking, -Math.log2(1 - linesWith[word] / lines.length))
    }
    // Whatever the neighbours expect, one of them a few lines up is all but sure to have.
    for (const word of words[line - 5] ?? []) {
      if (Math.min(before[word], after[word]) < REACH * USUAL_NEARBY || words[line].includes(word)) continue
      lacking = Math.max(lacking, -Math.log2(1 - (before[word] + after[word]) / (2 * REACH + 1)))
    }
    const surprise =
      lacking + Math.min(LEAST_SURPRISE, Math.max(0, newWords[line] - usualNew)) + (fails[line] ? forFailure : 0)
    if (surprise < LEAST_SURPRISE || lines[line].trim() === '') continue
    const likeness = lines[line].slice(0, LONGEST_READ).replace(/\d+/g, '')
    seen.set(likeness, (seen.get(likeness) ?? 0) + 1)
    unusual.push({ line, surprise: surprise / Math.sqrt(seen.get(likeness) as number) })
  }
  return unusual.sort((a, b) => b.surprise - a.surprise).map(({ line }) => line)
}

/** Numbers the words, and gives those of each line once. */
function indexWords(lines: string[]): { words: number[][]; linesWith: number[]; isLetters: boolean[] } {
  const numbers = new Map<string, number>()
  const [linesWith, lastLine, isLetters]: [number[], number[], boolean[]] = [[], [], []]
  const words = lines.map((line, at) => {
    const own: number[] = []
    for (const text of line.slice(0, LONGEST_READ).match(WORD) ?? []) {
      let word = numbers.get(text)
      if (word === undefined) {
        word = linesWith.push(0) - 1
        numbers.set(text, word)
        // The letters in a hash are no words.
        isLetters.push(text.length > 2 && /[^a-f\d]/i.test(text))
      }
      if (lastLine[word] === at) continue
      lastLine[word] = at
      linesWith[word]++
      own.push(word)
    }
    return own
  })
  return { words, linesWith, isLetters }
}

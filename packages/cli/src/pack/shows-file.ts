import { readFileSync, statSync } from 'node:fs'
import { resolve } from 'node:path'

const LARGEST_COMPARED = 64 * 2 ** 20

const linesOf = (text: string): string[] => text.split('\n').map((line) => line.trim())

/** Returns a test of whether every line of `output` is a line of the file that a word names. */
export function showsFile(output: string, cwd = '.'): (word: string) => boolean {
  const lines = linesOf(output).filter((line) => line !== '')
  return (word) => {
    try {
      const path = resolve(cwd, word)
      const stats = statSync(path)
      if (lines.length === 0 || !stats.isFile() || stats.size > LARGEST_COMPARED) return false
      const bytes = readFileSync(path)
      if (!bytes.includes(lines[0])) return false
      const inFile = new Set(linesOf(bytes.toString()))
      return lines.every((line) => inFile.has(line))
    } catch {
      return false
    }
  }
}

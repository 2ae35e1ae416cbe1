import { readFileSync, statSync } from 'node:fs'
import { resolve } from 'node:path'
import type { ShowsFile } from 'toonsmith/present'

const LARGEST_COMPARED = 64 * 2 ** 20

const linesOf = (text: string): string[] => text.split('\n').map((line) => line.trim())

/** Returns a test of whether every line of `output` is a line of the file that a word names. */
export function showsFileIn(cwd = '.'): ShowsFile {
  return (output, word) => {
    try {
      const path = resolve(cwd, word)
      const stats = statSync(path)
      if (!stats.isFile() || stats.size > LARGEST_COMPARED) return false
      const lines = linesOf(output).filter((line) => line !== '')
      const bytes = readFileSync(path)
      if (lines.length === 0 || !bytes.includes(lines[0])) return false
      const inFile = new Set(linesOf(bytes.toString()))
      return lines.every((line) => inFile.has(line))
    } catch {
      return false
    }
  }
}

import { readFileSync, statSync } from 'node:fs'
import { resolve } from 'node:path'

const LARGEST_COMPARED = 64 * 2 ** 20

const linesOf = (text: string): string[] =>
  text
    .split('\n')
    .map((line) => line.trim())
    .filter((line) => line !== '')

/** A file with fewer characters than this could be in any output by chance. */
const LEAST_QUOTED = 40

/** Output shows a file if each of its lines is one of the file's, or if it holds all of the file's among others. */
export function showsFileIn(cwd = '.'): (output: string, path: string) => boolean {
  return (output, path) => {
    try {
      const stats = statSync(resolve(cwd, path))
      if (!stats.isFile() || stats.size > LARGEST_COMPARED) return false
      const bytes = readFileSync(resolve(cwd, path))
      const lines = linesOf(output)
      if (lines.length === 0 || !(bytes.includes(lines[0]) || stats.size <= 4 * output.length)) return false
      const inFile = linesOf(bytes.toString())
      return areAmong(lines, inFile) || (inFile.join('').length >= LEAST_QUOTED && areAmong(inFile, lines))
    } catch {
      return false
    }
  }
}

function areAmong(lines: string[], others: string[]): boolean {
  const known = new Set(others)
  return lines.every((line) => known.has(line))
}

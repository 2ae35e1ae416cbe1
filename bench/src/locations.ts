import { existsSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { fileURLToPath } from 'node:url'

// The same code runs from bench/src in tests and from bench/dist in benchmarks, at different depths.
function findRoot(folder: string): string {
  return existsSync(join(folder, 'packages/core')) ? folder : findRoot(dirname(folder))
}

export const ROOT: string = findRoot(dirname(fileURLToPath(import.meta.url)))
export const COMMAND: string = join(ROOT, 'packages/cli/dist/toonsmith.cjs')
export const inRoot = (...parts: string[]): string => join(ROOT, ...parts)

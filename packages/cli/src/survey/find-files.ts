import { type Dirent, readdirSync, type Stats, statSync } from 'node:fs'
import { join, resolve } from 'node:path'

const isFolder = (path: string): boolean => statOf(path)?.isDirectory() === true

export function statOf(path: string): Stats | undefined {
  try {
    return statSync(path)
  } catch {
    return undefined
  }
}

/**
 * The named files, and those in the named folders at any depth, each once. Whatever cannot be looked into is listed as
 * a file, so that reading it says why.
 *
 * @param own A file that this run will write, and that an earlier run may have left in a folder.
 */
export function findFiles(paths: string[], own?: string): string[] {
  const isOwn = (path: string): boolean => own !== undefined && resolve(path) === resolve(own)
  const found = paths.flatMap((path) =>
    path !== '-' && isFolder(path) ? filesIn(path).filter((file) => !isOwn(file)) : [path],
  )
  const seen = new Set<string>()
  return found.filter((path) => !seen.has(resolve(path)) && seen.add(resolve(path)))
}

function filesIn(folder: string): string[] {
  let entries: Dirent[]
  try {
    entries = readdirSync(folder, { withFileTypes: true })
  } catch {
    return [folder]
  }
  return entries
    .filter(({ name }) => !name.startsWith('.') && name !== 'node_modules')
    .sort((a, b) => (a.name < b.name ? -1 : 1))
    .flatMap((entry) => {
      const path = join(folder, entry.name)
      if (entry.isDirectory()) return filesIn(path)
      // A link to a folder may lead in a circle, and reading a pipe or a device may never end.
      return (statOf(path)?.isFile() ?? true) ? [path] : []
    })
}

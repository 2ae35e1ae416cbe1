import { chmodSync, mkdirSync, readdirSync, rmSync, statSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import envPaths from 'env-paths'
import { MEGABYTE } from '../io/size-limit.js'

const MOST_MEGABYTES = 256
const MOST_FILES = 1000
const KEPT_MILLISECONDS = 7 * 86_400_000
const OURS = /^[\da-f]{8}\.(?:out|err)$/

interface SavedOutput {
  path: string
  needsNpx: boolean
  /** Returns why it could not be saved, if it could not. */
  save(content: string | Buffer): string | undefined
}

/** A place in the user's cache folder for one stream of a program, which is written only if that stream is cut. */
export function savedOutput(stream: 'stdout' | 'stderr'): SavedOutput {
  const folder = envPaths('toonsmith', { suffix: '' }).cache
  // The folder is private and no file is ever replaced, so the name need not be worth loading node:crypto for.
  const name = Math.floor(Math.random() * 2 ** 32)
    .toString(16)
    .padStart(8, '0')
  const path = join(folder, `${name}.${stream.slice(3)}`)
  const save: SavedOutput['save'] = (content) => {
    try {
      mkdirSync(folder, { recursive: true, mode: 0o700 })
      chmodSync(folder, 0o700)
      makeRoom(folder, Buffer.byteLength(content))
      writeFileSync(path, content, { flag: 'wx', mode: 0o600 })
      return undefined
    } catch (error) {
      const { code = 'failed' } = error as NodeJS.ErrnoException
      if (code !== 'EEXIST') remove(path)
      return code
    }
  }
  const { npm_lifecycle_event: event, npm_lifecycle_script: script = '' } = process.env
  return { path, save, needsNpx: event === 'npx' && script.includes('toonsmith') }
}

/** Removes the oldest files. Other runs may be doing the same, so a file that has gone is no fault. */
function makeRoom(folder: string, needed: number): void {
  const files = readdirSync(folder)
    .filter((name) => OURS.test(name))
    .flatMap((name) => {
      const stats = statSync(join(folder, name), { throwIfNoEntry: false })
      return stats ? [{ path: join(folder, name), size: stats.size, time: stats.mtimeMs }] : []
    })
  let total = needed
  for (const [at, { path, size, time }] of files.sort((a, b) => b.time - a.time).entries()) {
    total += size
    if (total > MOST_MEGABYTES * MEGABYTE || at + 1 >= MOST_FILES || Date.now() - time > KEPT_MILLISECONDS) remove(path)
  }
}

function remove(path: string): void {
  try {
    rmSync(path, { force: true })
  } catch {
    // It stays until a later run can remove it.
  }
}

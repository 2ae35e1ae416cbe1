import { chmodSync, mkdirSync, readdirSync, rmSync, statSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import envPaths from 'env-paths'
import { MEGABYTE } from '../io/size-limit.js'

const MOST_MEGABYTES = 256
const MOST_FILES = 1000
export const KEPT_MILLISECONDS = 7 * 86_400_000
const OURS = /^[\da-f]{8}\.(?:out|err)$/

export const cacheFolder = (): string => envPaths('toonsmith', { suffix: '' }).cache

/** A place in the user's cache folder for one stream of a program, which is written only if that stream is cut. */
export class SavedOutput {
  readonly path: string
  private readonly folder = cacheFolder()
  private isSaved = false

  constructor(extension: 'out' | 'err') {
    // The folder is private and no file is ever replaced, so the name need not be worth loading node:crypto for.
    const name = Math.floor(Math.random() * 2 ** 32)
      .toString(16)
      .padStart(8, '0')
    this.path = join(this.folder, `${name}.${extension}`)
  }

  /** Returns why it could not be saved, if it could not. */
  save(bytes: Buffer): string | undefined {
    if (this.isSaved) return undefined
    try {
      mkdirSync(this.folder, { recursive: true, mode: 0o700 })
      chmodSync(this.folder, 0o700)
      this.makeRoom(bytes.length)
      writeFileSync(this.path, bytes, { flag: 'wx', mode: 0o600 })
      this.isSaved = true
      return undefined
    } catch (error) {
      const { code = 'failed' } = error as NodeJS.ErrnoException
      if (code !== 'EEXIST') this.remove(this.path)
      return code
    }
  }

  /** Removes the oldest files. Other runs may be doing the same, so a file that has gone is no fault. */
  private makeRoom(needed: number): void {
    const files = readdirSync(this.folder)
      .filter((name) => OURS.test(name))
      .flatMap((name) => {
        const stats = statSync(join(this.folder, name), { throwIfNoEntry: false })
        return stats ? [{ path: join(this.folder, name), size: stats.size, time: stats.mtimeMs }] : []
      })
    let total = needed
    for (const [at, { path, size, time }] of files.sort((a, b) => b.time - a.time).entries()) {
      total += size
      if (total > MOST_MEGABYTES * MEGABYTE || at + 1 >= MOST_FILES || Date.now() - time > KEPT_MILLISECONDS)
        this.remove(path)
    }
  }

  private remove(path: string): void {
    try {
      rmSync(path, { force: true })
    } catch {
      // It stays until a later run can remove it.
    }
  }
}

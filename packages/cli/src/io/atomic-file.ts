import {
  existsSync,
  linkSync,
  lstatSync,
  promises,
  readlinkSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
} from 'node:fs'
import type { FileHandle } from 'node:fs/promises'
import { basename, dirname, join, resolve } from 'node:path'
import { failure, ioError } from '../failure/failures.js'
import { onStopSignals, statusForSignal } from '../system/signals.js'

const MOST_LINKS = 40

export const isDevice = (path: string): boolean =>
  existsSync(path) && !statSync(path).isFile() && !statSync(path).isDirectory()

export function alreadyExists(path: string): Error {
  return failure(
    'FILE_EXISTS',
    `${JSON.stringify(path)} exists already`,
    'a new file',
    'Add --force to replace it, or choose another name.',
  )
}

/** Where a path leads through links, even if nothing is there yet. */
function followLinks(path: string): string {
  let target = path
  for (let links = 0; links < MOST_LINKS && existsSync(`${dirname(target)}/.`); links++) {
    if (!lstatSync(target, { throwIfNoEntry: false })?.isSymbolicLink()) break
    target = resolve(realpathSync(dirname(target)), readlinkSync(target))
  }
  return target
}

/** A file that appears whole or not at all. A device is simply written to. */
export class AtomicFile {
  private readonly target: string
  private readonly draft: string | undefined
  private handle: FileHandle | undefined
  private stopListening: (() => void) | undefined

  constructor(
    private readonly path: string,
    private readonly force: boolean,
  ) {
    this.target = isDevice(path) ? path : followLinks(path)
    const name = `.${basename(this.target).slice(0, 50)}.${process.pid}-${Date.now().toString(36)}.tmp`
    this.draft = isDevice(path) ? undefined : join(dirname(this.target), name)
  }

  async write(piece: string | Buffer): Promise<void> {
    await this.guard(async () => (await this.opened()).writeFile(piece))
  }

  async commit(): Promise<void> {
    const { draft, target } = this
    await this.guard(async () => {
      const handle = await this.opened()
      if (draft === undefined) return
      const replaced = statSync(target, { throwIfNoEntry: false })
      // Only root may give a file away. The mode is set anew, since the umask applied when the draft was opened.
      if (replaced) await handle.chown(replaced.uid, replaced.gid).catch(() => {})
      if (replaced) await handle.chmod(replaced.mode)
      await handle.sync()
      await handle.close()
      if (this.force) renameSync(draft, target)
      else placeNew(draft, target)
    })
  }

  async discard(): Promise<void> {
    await this.handle?.close().catch(() => {})
    if (this.draft && this.handle) rmSync(this.draft, { force: true })
    this.stopListening?.()
  }

  // Only now, at the first write, is there anything to clean up. Until then a signal stops even a long synchronous pass.
  private async opened(): Promise<FileHandle> {
    const { draft, target } = this
    this.stopListening ??= onStopSignals((signal) => {
      if (draft) rmSync(draft, { force: true })
      process.exit(statusForSignal(signal))
    })
    this.handle ??= await (draft
      ? promises.open(draft, 'wx', statSync(target, { throwIfNoEntry: false })?.mode)
      : promises.open(target, 'w'))
    return this.handle
  }

  private async guard(action: () => Promise<void>): Promise<void> {
    try {
      await action()
    } catch (error) {
      throw Object(error).code === 'EEXIST' ? alreadyExists(this.path) : ioError('write', this.path, error)
    }
  }
}

/** A link fails if the file has appeared meanwhile, where a rename would replace it. Some file systems have no links. */
function placeNew(draft: string, target: string): void {
  try {
    linkSync(draft, target)
  } catch (error) {
    if (existsSync(target)) throw error
    renameSync(draft, target)
  }
}

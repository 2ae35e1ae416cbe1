import {
  existsSync,
  linkSync,
  lstatSync,
  promises,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeSync,
} from 'node:fs'
import type { FileHandle } from 'node:fs/promises'
import { basename, dirname, join } from 'node:path'
import { failure, ioError } from '../failure/failures.js'
import { onStopSignals, statusForSignal } from '../processes/signals.js'
import { standard } from './standard-streams.js'

export interface OutputFlags {
  output?: string
  force?: boolean
}

type Pieces = Iterable<string | Buffer> | AsyncIterable<Buffer>

/** Resolves once the text is written, so a slow reader slows us down instead of filling memory. */
export function print(text: string | Buffer): Promise<void> {
  return new Promise((resolve, reject) => {
    standard('stdout').write(text, (error) => (error ? reject(ioError('write', 'standard output', error)) : resolve()))
  })
}

/** `print` without building Node's stream, which takes longer than converting a small file. */
async function printDirectly(text: string | Buffer): Promise<void> {
  // Only the stream knows how to write Unicode to a Windows console.
  if (process.platform === 'win32') return print(text)
  let rest = typeof text === 'string' ? Buffer.from(text) : text
  try {
    while (rest.length > 0) rest = rest.subarray(writeSync(1, rest))
  } catch (error) {
    // Someone has made the pipe non-blocking, and it is full. The stream can wait for it.
    if (Object(error).code !== 'EAGAIN') throw ioError('write', 'standard output', error)
    await print(rest)
  }
}

export function withNewline(text: string): string {
  return text === '' || text.endsWith('\n') ? text : `${text}\n`
}

const isDevice = (path: string): boolean =>
  existsSync(path) && !statSync(path).isFile() && !statSync(path).isDirectory()

/** Call before the work, so that a refusal comes at once. */
export function checkOutput({ output, force }: OutputFlags): void {
  if (output === undefined || output === '-' || isDevice(output)) return
  if (existsSync(output) && statSync(output).isDirectory()) throw ioError('write', output, { code: 'EISDIR' })
  if (!force && existsSync(`${dirname(output)}/.`) && lstatSync(output, { throwIfNoEntry: false }))
    throw alreadyExists(output)
}

function alreadyExists(path: string): Error {
  return failure(
    'FILE_EXISTS',
    `${JSON.stringify(path)} exists already`,
    'a new file',
    'Add --force to replace it, or choose another name.',
  )
}

/** Writes to standard output, or to a file that appears whole or not at all. */
export async function writeOutput(pieces: Pieces, { output, force }: OutputFlags): Promise<void> {
  if (output === undefined || output === '-') {
    for await (const piece of pieces) await printDirectly(piece)
    return
  }
  const file = new AtomicFile(output, force ?? false)
  try {
    for await (const piece of pieces) await file.write(piece)
    await file.commit()
  } finally {
    await file.discard()
  }
}

class AtomicFile {
  private readonly target: string
  private readonly draft: string | undefined
  private handle: FileHandle | undefined
  private stopListening: (() => void) | undefined

  constructor(
    private readonly path: string,
    private readonly force: boolean,
  ) {
    this.target = existsSync(path) && !isDevice(path) ? realpathSync(path) : path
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

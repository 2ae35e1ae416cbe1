import { closeSync, createReadStream, fstatSync, mkdtempSync, openSync, readSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { ToonsmithError } from 'toonsmith'
import { ioError } from '../failure/failures.js'
import { standardInput } from '../system/standard-streams.js'

const CHUNK = 2 ** 16
/** More of a pipe than this goes to disk. */
const LARGEST_IN_MEMORY = 8 * 2 ** 20

const LARGEST_READ_DIRECTLY = 2 ** 20

async function* chunksOfStandardInput(): AsyncIterator<Buffer> {
  yield* standardInput()
}

/** A file or a pipe whose bytes can be read again and again. A pipe is kept in memory, or else spooled. */
export class ByteSource {
  /** The bytes that `chunks` gives. */
  size = 0
  /** Whether a pipe outgrew memory and could not go to disk. `drain` still gives all of it. */
  cannotSpool = false
  /** The first `onDisk` bytes are in the file, and the rest are `held`. */
  private descriptor: number | undefined
  private onDisk = 0
  private held: Buffer[] = []
  private pipe: AsyncIterator<Buffer> | undefined
  /** Whether this is standard input, and Node's stream for it has not been built. */
  private mayReadDirectly = false

  private constructor(readonly name: string) {}

  /** `-` is standard input. */
  static open(path = '-'): ByteSource {
    const source = new ByteSource(path === '-' ? 'standard input' : path)
    try {
      const descriptor = path === '-' ? undefined : openSync(path, 'r')
      const stats = descriptor === undefined ? undefined : fstatSync(descriptor)
      if (stats?.isFile() && stats.size > 0) Object.assign(source, { descriptor, size: stats.size, onDisk: stats.size })
      else
        source.pipe =
          descriptor === undefined
            ? chunksOfStandardInput()
            : createReadStream('', { fd: descriptor })[Symbol.asyncIterator]()
      source.mayReadDirectly = descriptor === undefined && process.platform !== 'win32'
    } catch (error) {
      throw ioError('read', path, error)
    }
    return source
  }

  static of(name: string, bytes: Buffer): ByteSource {
    return Object.assign(new ByteSource(name), { held: [bytes], size: bytes.length })
  }

  static ofChunks(name: string, chunks: AsyncIterable<Buffer>): ByteSource {
    return Object.assign(new ByteSource(name), { pipe: chunks[Symbol.asyncIterator]() })
  }

  /** Whether `chunks` gives the whole input. */
  get complete(): boolean {
    return this.pipe === undefined
  }

  /** Reads on until the input ends or exceeds `limit`, and returns whether all of it is within the limit. */
  async fill(limit: number): Promise<boolean> {
    this.fillDirectly(Math.min(limit, LARGEST_READ_DIRECTLY))
    while (this.size <= limit) {
      const chunk = await this.nextFromPipe()
      if (chunk === undefined) break
      this.keep(chunk)
    }
    return this.size <= limit
  }

  *chunks(): Iterable<Buffer> {
    for (let position = 0; this.descriptor !== undefined && position < this.onDisk; ) {
      const buffer = Buffer.allocUnsafe(Math.min(CHUNK, this.onDisk - position))
      const length = readSync(this.descriptor, buffer, 0, buffer.length, position)
      if (length === 0) throw ioError('read', this.name, new Error('it became shorter while it was being read'))
      position += length
      yield buffer.subarray(0, length)
    }
    yield* this.held
  }

  /** Everything, once: what has been kept, then the rest of a pipe as it arrives. */
  async *drain(): AsyncIterable<Buffer> {
    yield* this.chunks()
    for (let chunk = await this.nextFromPipe(); chunk; chunk = await this.nextFromPipe()) yield chunk
  }

  /** Reads a file into memory, so that it can be closed. */
  keepInMemory(): void {
    this.held = [...this.chunks()]
    this.onDisk = 0
  }

  /** Lets go of the input, so that an unfinished pipe does not keep the process alive. */
  close(): void {
    if (this.descriptor !== undefined) closeSync(this.descriptor)
    this.descriptor = undefined
    void this.pipe?.return?.()
  }

  /** Building the stream takes longer than converting a small input. Nothing else has to happen while we wait for one. */
  private fillDirectly(limit: number): void {
    const buffer = Buffer.allocUnsafe(CHUNK)
    try {
      while (this.mayReadDirectly && this.pipe !== undefined && this.size <= limit) {
        const length = readSync(0, buffer)
        if (length === 0) this.pipe = undefined
        else this.keep(Buffer.from(buffer.subarray(0, length)))
      }
    } catch {
      // The stream can wait for a pipe that does not block, and reports any other fault.
    }
  }

  private async nextFromPipe(): Promise<Buffer | undefined> {
    this.mayReadDirectly = false
    try {
      const next = await this.pipe?.next()
      if (next?.done) this.pipe = undefined
      return next?.value
    } catch (error) {
      throw error instanceof ToonsmithError ? error : ioError('read', this.name, error)
    }
  }

  private keep(chunk: Buffer): void {
    this.held.push(chunk)
    this.size += chunk.length
    if (this.size <= LARGEST_IN_MEMORY) return
    try {
      this.descriptor ??= openNamelessFile()
      for (const bytes of this.held) writeFileSync(this.descriptor, bytes)
      this.held = []
      this.onDisk = this.size
    } catch (error) {
      this.cannotSpool = true
      throw ioError('write', `a temporary file in ${tmpdir()}`, error)
    }
  }
}

/** A private file that is deleted at once, so that not even a kill can leave it behind. */
function openNamelessFile(): number {
  const folder = mkdtempSync(join(tmpdir(), 'toonsmith-'))
  try {
    return openSync(join(folder, 'spool'), 'wx+', 0o600)
  } finally {
    rmSync(folder, { recursive: true, force: true })
  }
}

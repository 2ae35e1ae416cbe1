import { existsSync, lstatSync, statSync, writeSync } from 'node:fs'
import { dirname } from 'node:path'
import { failure, ioError } from '../failure/failures.js'
import { standard } from '../system/standard-streams.js'
import { AtomicFile, alreadyExists, isDevice } from './atomic-file.js'

export interface OutputFlags {
  output?: string
  force?: boolean
}

type Pieces = Iterable<string | Buffer> | AsyncIterable<string | Buffer>

/** Resolves once the text is written, so a slow reader slows us down instead of filling memory. */
export function print(text: string | Buffer): Promise<void> {
  return new Promise((resolve, reject) => {
    standard('stdout').write(text, (error) => (error ? reject(ioError('write', 'standard output', error)) : resolve()))
  })
}

/** `print` without building Node's stream, which takes longer than converting a small file. */
async function printDirectly(text: string | Buffer, descriptor: number): Promise<void> {
  // Only the stream knows how to write Unicode to a Windows console.
  if (process.platform === 'win32' && descriptor === 1) return print(text)
  let rest = typeof text === 'string' ? Buffer.from(text) : text
  try {
    while (rest.length > 0) rest = rest.subarray(writeSync(descriptor, rest))
  } catch (error) {
    // Someone has made the pipe non-blocking, and it is full. The stream can wait for it.
    if (Object(error).code !== 'EAGAIN' || descriptor !== 1) {
      throw ioError('write', descriptor === 1 ? 'standard output' : `/dev/fd/${descriptor}`, error)
    }
    await print(rest)
  }
}

const STANDARD_STREAMS = new Map([
  ['-', 1],
  ['/dev/stdout', 1],
  ['/dev/stderr', 2],
])

/** The open descriptor that a path stands for. Opening it anew would lose its place, and replace a file appended to. */
function descriptorOf(path = '-'): number | undefined {
  const number = /^\/(?:dev|proc\/self)\/fd\/(\d+)$/.exec(path)?.[1]
  return number === undefined ? STANDARD_STREAMS.get(path) : Number(number)
}

export function isSameFile(a: string | undefined, b: string | undefined): boolean {
  const [one, other] = [a, b].map((path) => (path !== undefined && existsSync(path) ? statSync(path) : undefined))
  return one !== undefined && one.dev === other?.dev && one.ino === other.ino
}

/** Call before the work, so that a refusal comes at once. */
export function checkOutput({ output, force }: OutputFlags, ...inputs: (string | undefined)[]): void {
  if (output === undefined || descriptorOf(output) !== undefined || isDevice(output)) return
  if (existsSync(output) && statSync(output).isDirectory()) throw ioError('write', output, { code: 'EISDIR' })
  if (force || !existsSync(`${dirname(output)}/.`) || !lstatSync(output, { throwIfNoEntry: false })) return
  throw inputs.some((input) => isSameFile(input, output))
    ? failure('FILE_EXISTS', `${JSON.stringify(output)} is the input`, 'a new file', 'Choose another name.')
    : alreadyExists(output)
}

/** Writes to standard output, or to a file that appears whole or not at all. */
export async function writeOutput(pieces: Pieces, { output, force }: OutputFlags): Promise<void> {
  const descriptor = descriptorOf(output)
  if (descriptor !== undefined) {
    for await (const piece of pieces) await printDirectly(piece, descriptor)
    return
  }
  const file = new AtomicFile(output as string, force ?? false)
  try {
    for await (const piece of pieces) await file.write(piece)
    await file.commit()
  } finally {
    await file.discard()
  }
}

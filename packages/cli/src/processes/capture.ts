import { once } from 'node:events'
import { closeSync } from 'node:fs'
import type { Readable } from 'node:stream'
import { setTimeout as sleep } from 'node:timers/promises'
import { warn } from '../failure/failures.js'
import { isTerminalInput } from '../system/standard-streams.js'
import { Child, type Ending } from './child.js'
import { openRealPipes } from './real-pipes.js'

/** How long to wait for output from whatever a finished program left running. */
const LINGER_MS = 1000

/** Keeps the first and the last bytes of a stream, and counts those between. */
export class Captured {
  total = 0
  private readonly head: Buffer[] = []
  private readonly tail: Buffer[] = []
  private tailSize = 0
  private readonly half: number

  constructor(stream: Readable, cap: number) {
    this.half = Math.ceil(cap / 2)
    stream.on('data', (chunk: Buffer) => this.add(chunk))
  }

  get wasCapped(): boolean {
    return this.total > 2 * this.half
  }

  /** All of it; or, past the cap, both ends with a line between that says how much is missing. */
  bytes(): Buffer {
    if (!this.wasCapped) return Buffer.concat([...this.head, ...this.tail])
    // Read as Latin-1, so that the halves of characters at the two cuts can be trimmed as bytes.
    const head = Buffer.concat(this.head)
      .toString('latin1')
      .replace(/[\xc0-\xff][\x80-\xbf]{0,3}$/, '')
    const tail = Buffer.concat(this.tail)
      .subarray(-this.half)
      .toString('latin1')
      .replace(/^[\x80-\xbf]{1,3}/, '')
    const missing = (this.total - head.length - tail.length).toLocaleString('en-US')
    return Buffer.from(`${head}\n[... ${missing} bytes cut: the output exceeded --max-output ...]\n${tail}`, 'latin1')
  }

  private add(chunk: Buffer): void {
    const room = Math.max(0, this.half - this.total)
    this.total += chunk.length
    if (room > 0) this.head.push(chunk.subarray(0, room))
    if (room >= chunk.length) return
    this.tail.push(chunk.subarray(room))
    this.tailSize += chunk.length - room
    while (this.tailSize - this.tail[0].length >= this.half) this.tailSize -= (this.tail.shift() as Buffer).length
  }
}

export interface Finished extends Ending {
  stdout: Captured
  stderr: Captured
  timedOut: boolean
}

export async function runCaptured(
  command: string[],
  options: { cwd?: string; timeoutMs?: number; cap: number },
): Promise<Finished> {
  const pipes = openRealPipes(2)
  const outputs = pipes?.map(({ writer }) => writer) ?? (['pipe', 'pipe'] as const)
  const child = await Child.start(command, [isTerminalInput() ? 'ignore' : 'inherit', ...outputs], options.cwd).finally(
    () => {
      for (const { writer } of pipes ?? []) closeSync(writer)
    },
  )
  const streams = pipes?.map(({ reader }) => reader) ?? ([child.process.stdout, child.process.stderr] as Readable[])
  const [stdout, stderr] = streams.map((stream) => new Captured(stream, options.cap))
  const closed = Promise.all(streams.map((stream) => once(stream, 'close')))
  let timedOut = false
  const onTimeout = (): void => {
    timedOut = true
    child.stop()
  }
  const timer = options.timeoutMs === undefined ? undefined : setTimeout(onTimeout, options.timeoutMs)
  const ending = await child.ended
  // With a timeout, what the program left running gets the rest of that time and no more.
  const patience = timer && !timedOut ? options.timeoutMs : LINGER_MS
  const isOpen = await Promise.race([closed.then(() => false), sleep(patience, true, { ref: false })])
  if (isOpen && !timedOut) warn('The program left something running. What that prints from now on is not shown.')
  clearTimeout(timer)
  if (timedOut) child.signal('SIGKILL')
  for (const stream of streams) stream.destroy()
  return { ...ending, stdout, stderr, timedOut }
}

// The program that runs filters, one after another. Each comes on standard input as a `JqRequest` on a line, and then its
// data. Each answer on standard output is the filter's output, a zero byte, and a `JqEnding` on a line.
import { readSync, writeFileSync } from 'node:fs'
import { Worker } from 'node:worker_threads'
import { loadJq } from 'jq-wasm/inline'

export interface JqRequest {
  filter: string
  /** More of jq's own options, such as `--arg`. */
  flags: readonly string[]
  /** The length of the data. */
  bytes: number
  /** Of the processor's time, so that a busy machine takes none of it. */
  milliseconds: number
  /** The process that waits for the answer. */
  parent: number
}

/** `said` is what jq wrote on its standard error. */
export type JqEnding = { said?: string; hasFailed?: boolean; isOutOfTime?: boolean }

/** jq never yields, so a thread beside it ends the process when its time is up, or when nobody waits any longer. */
const WATCHDOG = `
  const { deadline, parent } = require('node:worker_threads').workerData
  setInterval(() => {
    const { user, system } = process.cpuUsage()
    const isOutOfTime = (user + system) / 1000 > deadline[0]
    if (!isOutOfTime && process.ppid === parent) return
    try {
      require('node:fs').writeSync(1, '\\0{"isOutOfTime":true}\\n')
    } finally {
      process.kill(process.pid, 'SIGKILL')
    }
  }, 100)`

/** Fewer at the end of the input. */
function read(length: number): Buffer {
  const bytes = Buffer.allocUnsafe(length)
  let filled = 0
  for (let more = 1; more > 0 && filled < length; filled += more)
    more = readSync(0, bytes, filled, length - filled, null)
  return bytes.subarray(0, filled)
}

function readRequest(): JqRequest | undefined {
  const line: number[] = []
  for (let [byte] = read(1); byte !== 10; [byte] = read(1)) {
    if (byte === undefined) return undefined
    line.push(byte)
  }
  return JSON.parse(Buffer.from(line).toString())
}

async function serve(): Promise<void> {
  const jq = await loadJq()
  const deadline = new Float64Array(new SharedArrayBuffer(8)).fill(Number.POSITIVE_INFINITY)
  const first = readRequest()
  // Without its own streams a worker opens ours, and a long answer then meets a pipe that does not wait.
  const streams = { stdout: true, stderr: true }
  if (first) new Worker(WATCHDOG, { eval: true, ...streams, workerData: { deadline, parent: first.parent } })
  for (let request = first; request; request = readRequest()) {
    const { filter, flags, bytes, milliseconds } = request
    const json = read(bytes).toString()
    const { user, system } = process.cpuUsage()
    deadline[0] = (user + system) / 1000 + milliseconds
    // The space keeps a filter that starts with "-" from being read as an option.
    const { stdout, stderr, exitCode } = jq.raw(json, ` ${filter}`, ['--compact-output', ...flags])
    deadline[0] = Number.POSITIVE_INFINITY
    // Of several inputs, only the last decides the exit status.
    const ending: JqEnding = { said: stderr, hasFailed: exitCode !== 0 || /^jq: error \(at /m.test(stderr) }
    // Not process.stdout, which in some sandboxes drops what is written to a socket.
    writeFileSync(1, `${stdout}\0${JSON.stringify(ending)}\n`)
  }
}

serve().finally(() => process.exit())

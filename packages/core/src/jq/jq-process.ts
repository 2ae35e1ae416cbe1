// The program that runs one filter. Standard input is a `JqRequest` on a line, and then the data. Standard output is the
// filter's output, a zero byte and a `JqEnding`, without which the answer is not complete.
import { readFileSync, writeFileSync } from 'node:fs'
import { Worker } from 'node:worker_threads'
import { loadJq } from 'jq-wasm'

export interface JqRequest {
  filter: string
  /** Of the processor's time, so that a busy machine takes none of it. */
  milliseconds: number
  /** The process that waits for the answer. */
  parent: number
}

export type JqEnding = { fault?: string; isOutOfTime?: boolean }

/** jq never yields, so a thread beside it ends the process when its time is up, or when nobody waits any longer. */
const WATCHDOG = `
  const { milliseconds, parent, before } = require('node:worker_threads').workerData
  setInterval(() => {
    const { user, system } = process.cpuUsage(before)
    const isOutOfTime = (user + system) / 1000 > milliseconds
    if (!isOutOfTime && process.ppid === parent) return
    try {
      require('node:fs').writeSync(1, '\\0{"isOutOfTime":true}')
    } finally {
      process.kill(process.pid, 'SIGKILL')
    }
  }, 100)`

async function answer(): Promise<void> {
  const input = readFileSync(0, 'utf8')
  const lineEnd = input.indexOf('\n')
  const { filter, milliseconds, parent }: JqRequest = JSON.parse(input.slice(0, lineEnd))
  const jq = await loadJq()
  new Worker(WATCHDOG, { eval: true, workerData: { milliseconds, parent, before: process.cpuUsage() } })
  // The space keeps a filter that starts with "-" from being read as an option.
  const { stdout, stderr, exitCode } = jq.raw(input.slice(lineEnd + 1), ` ${filter}`, ['--compact-output'])
  const ending: JqEnding = exitCode === 0 ? {} : { fault: stderr }
  // Not process.stdout, which in some sandboxes drops what is written to a socket.
  writeFileSync(1, `${exitCode === 0 ? stdout : ''}\0${JSON.stringify(ending)}`)
}

answer().finally(() => process.exit())

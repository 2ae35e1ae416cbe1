import { execFile } from 'node:child_process'
import { join } from 'node:path'
import type { JqOutcome, JqRunner } from 'toonsmith/present'
import { MEGABYTE } from '../io/size-limit.js'

/** A filter may loop or grow for ever. It gets this long, and a second more for each megabyte of data. */
const SECONDS = 5
const MEMORY_MEGABYTES = 1024
const PAGES_PER_MEGABYTE = 16
const OUTPUT_MEGABYTES = 128
/** The status with which the process reports jq's own complaint. Any other failure is a crash. */
const REFUSED = 5
const MOST_AT_ONCE = 4
const LONGEST_FAULT = 300

const waiting: (() => void)[] = []
let running = 0

/**
 * Runs the real jq, as WebAssembly in a process of its own. Only a process can have its WebAssembly memory capped. jq
 * sees none of the real files there, and the process has no environment.
 */
export const runJq: JqRunner = async (json, filter) => {
  if (running++ >= MOST_AT_ONCE) await new Promise<void>((resolve) => waiting.push(resolve))
  try {
    return await runOnce(json, filter)
  } finally {
    running--
    waiting.shift()?.()
  }
}

function runOnce(json: string, filter: string): Promise<JqOutcome> {
  const seconds = SECONDS + Math.floor(json.length / MEGABYTE)
  const limits = [
    `--wasm-max-mem-pages=${MEMORY_MEGABYTES * PAGES_PER_MEGABYTE}`,
    `--max-old-space-size=${MEMORY_MEGABYTES}`,
  ]
  const options = {
    env: {},
    timeout: seconds * 1000,
    killSignal: 'SIGKILL',
    maxBuffer: OUTPUT_MEGABYTES * MEGABYTE,
  } as const
  return new Promise((resolve) => {
    const child = execFile(process.execPath, [...limits, join(__dirname, 'jq.cjs')], options, (error, output, said) => {
      process.off('exit', kill)
      if (error === null) resolve({ output })
      else if (error.killed) resolve({ fault: `it was stopped after ${seconds} seconds` })
      else if (error.code === 'ERR_CHILD_PROCESS_STDIO_MAXBUFFER')
        resolve({ fault: `it printed more than ${OUTPUT_MEGABYTES} MB` })
      else
        resolve({
          fault:
            error.code === REFUSED
              ? faultIn(said)
              : `it was stopped at ${MEMORY_MEGABYTES} MB of memory, or nested too deep`,
        })
    })
    const kill = (): void => void child.kill('SIGKILL')
    process.on('exit', kill)
    child.stdin?.on('error', () => {}).end(`${JSON.stringify(filter)}\n${json}`)
  })
}

/** jq's first complaint, without its own name and places. */
function faultIn(said: string): string {
  const [first] = said.trim().split('\n')
  return first
    .replace(/^jq: error(?: \(at [^)]*\))?:? */, '')
    .replace(/ at <top-level>.*/, '')
    .slice(0, LONGEST_FAULT)
}

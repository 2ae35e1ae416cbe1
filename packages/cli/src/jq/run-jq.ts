import { execFile } from 'node:child_process'
import { join } from 'node:path'
import type { JqOutcome, JqRunner } from 'toonsmith/present'
import { parseContainer } from 'toonsmith/private'
import { MEGABYTE } from '../io/size-limit.js'
import type { JqEnding, JqRequest } from './jq-process.js'

/** A filter may loop or grow for ever. It gets this much work, and a second more for each megabyte of data. */
const SECONDS = 5
const MEMORY_MEGABYTES = 1024
const PAGES_PER_MEGABYTE = 16
const OUTPUT_MEGABYTES = 128
const MOST_AT_ONCE = 4
const LONGEST_FAULT = 300

const waiting: (() => void)[] = []
let running = 0

/**
 * Runs the real jq, as WebAssembly in a process of its own. Only a process can have its WebAssembly memory capped. jq
 * sees none of the real files there, and the process has no environment.
 *
 * @param timeout The milliseconds of work that a filter may take.
 */
export function jqRunner(timeout?: number): JqRunner {
  return async (json, filter) => {
    if (running++ >= MOST_AT_ONCE) await new Promise<void>((resolve) => waiting.push(resolve))
    try {
      return await runOnce(json, filter, timeout ?? 1000 * (SECONDS + Math.floor(json.length / MEGABYTE)))
    } finally {
      running--
      waiting.shift()?.()
    }
  }
}

function runOnce(json: string, filter: string, milliseconds: number): Promise<JqOutcome> {
  const limits = [
    `--wasm-max-mem-pages=${MEMORY_MEGABYTES * PAGES_PER_MEGABYTE}`,
    `--max-old-space-size=${MEMORY_MEGABYTES}`,
  ]
  const options = { env: {}, killSignal: 'SIGKILL', maxBuffer: OUTPUT_MEGABYTES * MEGABYTE } as const
  return new Promise((resolve) => {
    const child = execFile(process.execPath, [...limits, join(__dirname, 'jq.cjs')], options, (error, printed) => {
      const isTooLong = error?.code === 'ERR_CHILD_PROCESS_STDIO_MAXBUFFER'
      resolve(isTooLong ? { fault: `it printed more than ${OUTPUT_MEGABYTES} MB` } : outcomeIn(printed, milliseconds))
    })
    const request: JqRequest = { filter, milliseconds, parent: process.pid }
    child.stdin?.on('error', () => {}).end(`${JSON.stringify(request)}\n${json}`)
  })
}

function outcomeIn(printed: string, milliseconds: number): JqOutcome {
  const end = printed.lastIndexOf('\0')
  const ending = end < 0 ? undefined : (parseContainer(printed.slice(end + 1)) as JqEnding | undefined)
  if (ending === undefined)
    return {
      fault: `it gave no complete answer; it may have been stopped at ${MEMORY_MEGABYTES} MB of memory, or nested too deep`,
    }
  if (ending.isOutOfTime)
    return { fault: `it was stopped after ${milliseconds / 1000} seconds of work (--jq-timeout allows more)` }
  return ending.fault === undefined ? { output: printed.slice(0, end) } : { fault: faultIn(ending.fault) }
}

/** jq's first complaint, without its own name and places. */
function faultIn(said: string): string {
  const [first] = said.trim().split('\n')
  return first
    .replace(/^jq: error(?: \(at [^)]*\))?:? */, '')
    .replace(/ at <top-level>.*/, '')
    .slice(0, LONGEST_FAULT)
}

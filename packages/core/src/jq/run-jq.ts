/// <reference types="node" />

import { execFile } from 'node:child_process'
import { fileURLToPath } from 'node:url'
import { badOption, checkOptions, wholeNumber } from '../errors/bad-option.js'
import { parseContainer } from '../formats/json/read-json.js'
import type { JqOutcome } from '../present/ask/filter.js'
import type { JqEnding, JqRequest } from './jq-process.js'

export interface JqLimits {
  /** The milliseconds of work that the filter may take. Default: 5 seconds, and one more for each megabyte of data. */
  timeout?: number
  /** In megabytes. Default 1,024. */
  memory?: number
}

const MEGABYTE = 2 ** 20
/** A filter may loop or grow for ever. It gets this much work, and a second more for each megabyte of data. */
const SECONDS = 5
const MEMORY_MEGABYTES = 1024
const LEAST_MEGABYTES = 64
const PAGES_PER_MEGABYTE = 16
const OUTPUT_MEGABYTES = 128
const MOST_AT_ONCE = 4
const LONGEST_FAULT = 300

const waiting: (() => void)[] = []
let running = 0

/**
 * Runs the real jq on a JSON text, as WebAssembly in a process of its own. Only a process can have its WebAssembly memory
 * capped. jq sees none of the real files there, and the process has no environment.
 *
 * @example
 * await runJq('[1,2]', 'add') // { output: '3' }
 */
export async function runJq(json: string, filter: string, limits: JqLimits = {}): Promise<JqOutcome> {
  checkOptions(limits, 'limits')
  if (typeof json !== 'string' || typeof filter !== 'string')
    throw badOption('json and filter', [json, filter], 'two strings', "runJq(JSON.stringify(rows), 'length')")
  const { timeout = 1000 * (SECONDS + Math.floor(json.length / MEGABYTE)), memory = MEMORY_MEGABYTES } = limits
  wholeNumber('timeout', Math.ceil(timeout), 1, 5000)
  wholeNumber('memory', memory, LEAST_MEGABYTES, MEMORY_MEGABYTES)
  if (running++ >= MOST_AT_ONCE) await new Promise<void>((resolve) => waiting.push(resolve))
  try {
    return await runOnce(json, filter, { timeout, memory })
  } finally {
    running--
    waiting.shift()?.()
  }
}

function runOnce(json: string, filter: string, given: Required<JqLimits>): Promise<JqOutcome> {
  const { timeout: milliseconds, memory } = given
  const limits = [`--wasm-max-mem-pages=${memory * PAGES_PER_MEGABYTE}`, `--max-old-space-size=${memory}`]
  const options = { env: {}, killSignal: 'SIGKILL', maxBuffer: OUTPUT_MEGABYTES * MEGABYTE } as const
  return new Promise((resolve) => {
    const child = execFile(
      process.execPath,
      [...limits, fileURLToPath(new URL('jq-process.cjs', import.meta.url))],
      options,
      (error, printed) => {
        const isTooLong = error?.code === 'ERR_CHILD_PROCESS_STDIO_MAXBUFFER'
        resolve(isTooLong ? { fault: `it printed more than ${OUTPUT_MEGABYTES} MB` } : outcomeIn(printed, given))
      },
    )
    const request: JqRequest = { filter, milliseconds, parent: process.pid }
    child.stdin?.on('error', () => {}).end(`${JSON.stringify(request)}\n${json}`)
  })
}

function outcomeIn(printed: string, { timeout: milliseconds, memory }: Required<JqLimits>): JqOutcome {
  const end = printed.lastIndexOf('\0')
  const ending = end < 0 ? undefined : (parseContainer(printed.slice(end + 1)) as JqEnding | undefined)
  if (ending === undefined)
    return {
      fault: `it gave no complete answer; it may have been stopped at ${memory} MB of memory, or nested too deep`,
    }
  if (ending.isOutOfTime)
    return {
      fault: `it was stopped after ${milliseconds / 1000} seconds of work (--jq-timeout, or timeout, allows more)`,
    }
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

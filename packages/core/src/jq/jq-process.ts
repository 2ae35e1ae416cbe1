/// <reference types="node" />

import type { ChildProcess } from 'node:child_process'
import { loadProgram } from '#jq'
import { wholeNumber } from '../errors/bad-option.js'
import type { JqEnding, JqRequest } from './jq-program.js'
import { withSpellingsOf } from './restore-numbers.js'

export interface JqLimits {
  /** The milliseconds of work that the filter may take. Default: 5 seconds, and one more for each megabyte of data. */
  timeout?: number
  /** In megabytes. Default 1,024. */
  memory?: number
}

export interface JqAnswer {
  /** JSON lines, with no line end after the last. After a fault, what came before it and after. */
  output: Buffer
  /** What the filter wrote with `debug` or `stderr`, and jq's own complaints. */
  said: string
  fault?: string
}

const MEGABYTE = 2 ** 20
/** A filter may loop or grow for ever. It gets this much work, and a second more for each megabyte of data. */
const SECONDS = 5
const MEMORY_MEGABYTES = 1024
/** jq makes no objects of JavaScript, so a larger one would only hold garbage for longer. */
const SMALL_NURSERY = '--max-semi-space-size=1'
const LEAST_MEGABYTES = 64
const PAGES_PER_MEGABYTE = 16
const OUTPUT_MEGABYTES = 128
const LONGEST_FAULT = 300

const LENGTH_DIGITS = 10
/** The program comes on standard input, after its length, so that it works from a bundle with no file beside it. */
const LOADER = `
  const read = (length) => {
    const bytes = Buffer.alloc(length)
    for (let at = 0, more = 1; at < length && more; at += more) more = fs.readSync(0, bytes, at, length - at, null)
    return bytes.toString()
  }
  new Function('require', read(Number(read(${LENGTH_DIGITS}))))(require)`

/** Bun and Deno pass for Node, but take other flags. */
export const canRunJq = (): boolean =>
  loadProgram !== undefined && !(process.versions.bun ?? process.versions.deno) && 'getBuiltinModule' in process

/**
 * The real jq, as WebAssembly in a process of its own. Only a process can have its WebAssembly memory capped. jq sees
 * none of the real files there, and the process has no environment.
 */
export class JqProcess {
  private child: ChildProcess | undefined
  /** Settles once the child has been sent its program. */
  private started: Promise<unknown> = Promise.resolve()
  private readonly memory: number

  constructor(private readonly limits: JqLimits = {}) {
    this.memory = wholeNumber('memory', limits.memory ?? MEMORY_MEGABYTES, LEAST_MEGABYTES, MEMORY_MEGABYTES)
    wholeNumber('timeout', Math.ceil(limits.timeout ?? 1), 1, 5000)
  }

  /** Runs a filter on each JSON value of the input. Wait for one answer before you ask for the next. */
  run(json: string | Buffer, filter: string, flags: readonly string[] = []): Promise<JqAnswer> {
    const data = typeof json === 'string' ? Buffer.from(json) : json
    const { timeout: milliseconds = 1000 * (SECONDS + Math.floor(data.length / MEGABYTE)) } = this.limits
    const request: JqRequest = { filter, flags, bytes: data.length, milliseconds, parent: process.pid }
    this.child ??= this.start()
    const { stdin } = this.child
    this.started.then(() => {
      stdin?.write(`${JSON.stringify(request)}\n`)
      stdin?.write(data)
    })
    return this.answerOf(this.child, milliseconds).then((answer) => ({
      ...answer,
      output: withSpellingsOf(data, answer.output),
    }))
  }

  close(): void {
    this.child?.kill('SIGKILL')
    this.child = undefined
  }

  private start(): ChildProcess {
    const { memory } = this
    const limits = [
      `--wasm-max-mem-pages=${memory * PAGES_PER_MEGABYTE}`,
      `--max-old-space-size=${memory}`,
      SMALL_NURSERY,
    ]
    const env = process.versions.electron ? { ELECTRON_RUN_AS_NODE: '1' } : {}
    const { spawn } = process.getBuiltinModule('node:child_process')
    const child = spawn(process.execPath, [...limits, '-e', LOADER], { env, stdio: ['pipe', 'pipe', 'ignore'] })
    this.started = Promise.resolve(loadProgram?.()).then(
      (source = '') => child.stdin.write(`${Buffer.byteLength(source)}`.padEnd(LENGTH_DIGITS) + source),
      () => child.kill('SIGKILL'),
    )
    // Whatever goes wrong, the answer is then incomplete, and says so.
    for (const each of [child, child.stdin]) each.on('error', () => {})
    // A signal to the whole group may end it between two runs.
    return child.on('exit', () => {
      if (this.child === child) this.child = undefined
    })
  }

  private answerOf(child: ChildProcess, milliseconds: number): Promise<JqAnswer> {
    return new Promise((resolve) => {
      const chunks: Buffer[] = []
      let size = 0
      let hasEnding = false
      const finish = (answer: JqAnswer): void => {
        child.off('close', onClose).stdout?.off('data', onData)
        resolve(answer)
      }
      const fail = (fault: string): void => {
        this.close()
        finish({ output: Buffer.alloc(0), said: '', fault })
      }
      const onClose = (): void =>
        fail(`it gave no complete answer; it may have been stopped at ${this.memory} MB of memory, or nested too deep`)
      const onData = (chunk: Buffer): void => {
        chunks.push(chunk)
        size += chunk.length
        hasEnding ||= chunk.includes(0)
        if (size > OUTPUT_MEGABYTES * MEGABYTE) fail(`it printed more than ${OUTPUT_MEGABYTES} MB`)
        else if (hasEnding && chunk.at(-1) === 10) {
          const printed = Buffer.concat(chunks)
          const end = printed.lastIndexOf(0)
          const { said = '', hasFailed, isOutOfTime }: JqEnding = JSON.parse(printed.subarray(end + 1).toString())
          if (isOutOfTime)
            fail(`it was stopped after ${milliseconds / 1000} seconds of work (--jq-timeout, or timeout, allows more)`)
          else finish({ output: printed.subarray(0, end), said, fault: hasFailed ? faultIn(said) : undefined })
        }
      }
      child.on('close', onClose).stdout?.on('data', onData)
    })
  }
}

/** jq's first complaint, without its own name and places. */
function faultIn(said: string): string {
  const [first] = /^jq: .*/m.exec(said) ?? said.trim().split('\n')
  return first
    .replace(/^jq: error(?: \(at [^)]*\))?:? */, '')
    .replace(/ at <top-level>.*/, '')
    .slice(0, LONGEST_FAULT)
}

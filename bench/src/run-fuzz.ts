// Drives every parser with generated and mutated input. A worker does the parsing, so that a hang can be seen and named.
import { mkdirSync, writeFileSync } from 'node:fs'
import { parseArgs } from 'node:util'
import { isMainThread, parentPort, Worker, workerData } from 'node:worker_threads'
import { nextInput, seedDocuments } from './fuzz/inputs.js'
import { findFault } from './fuzz/targets.js'
import { inRoot } from './locations.js'
import { seededRandom } from './seeded-random.js'

interface Job {
  seed: number
  until: number
  /** Holds the number of the input being tried. */
  progress: Int32Array
}

const HANG_MS = 20_000
const inputNumber = (seeds: string[], seed: number, number: number): string =>
  nextInput(seeds, seededRandom(Math.imul(seed ^ number, 0x9e3779b1) ^ (number >>> 3)))

function work({ seed, until, progress }: Job): void {
  const seeds = seedDocuments()
  while (Date.now() < until) {
    const number = Atomics.add(progress, 0, 1) + 1
    const fault = findFault(inputNumber(seeds, seed, number))
    if (fault) parentPort?.postMessage([fault, number])
  }
}

function supervise(): void {
  const { seconds = '60', seed = `${Date.now() % 1e9}` } = parseArgs({
    options: { seconds: { type: 'string' }, seed: { type: 'string' } },
  }).values
  const job: Job = {
    seed: Number(seed),
    until: Date.now() + Number(seconds) * 1000,
    progress: new Int32Array(new SharedArrayBuffer(4)),
  }
  const worker = new Worker(new URL(import.meta.url), { workerData: job, resourceLimits: { stackSizeMb: 1 } })
  const faults = new Set<string>()
  const report = (fault: string, number: number): void => {
    if (faults.has(fault)) return
    const path = inRoot('bench/out', `fuzz-${seed}-${number}.json`)
    mkdirSync(inRoot('bench/out'), { recursive: true })
    writeFileSync(path, JSON.stringify(inputNumber(seedDocuments(), job.seed, number)))
    console.log(`${fault}: ${path}`)
    faults.add(fault)
    process.exitCode = 1
  }
  let seen = -1
  const watchdog = setInterval(() => {
    if (job.progress[0] === seen) {
      report('a hang', seen)
      void worker.terminate()
    }
    seen = job.progress[0]
  }, HANG_MS)
  worker.on('message', ([fault, number]) => report(fault, number))
  worker.on('error', (error) => report(`a crash: ${error}`, job.progress[0]))
  worker.on('exit', () => {
    clearInterval(watchdog)
    console.log(`${job.progress[0].toLocaleString('en-US')} inputs with seed ${seed}; kinds of fault: ${faults.size}`)
  })
}

if (isMainThread) supervise()
else work(workerData)

import { execFileSync, spawn } from 'node:child_process'
import { createHash } from 'node:crypto'
import { once } from 'node:events'
import { appendFileSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { PLAIN_ENVIRONMENT } from '../child-process.js'
import { COMMAND } from '../locations.js'
import { tableRows } from '../speed/workloads.js'
import { inTemporaryFolder } from '../temporary-folder.js'

export interface EachSpeed {
  megabytes: number
  filter: string
  jqVersion: string
  seconds: { toonsmith: number; jq: number }
  /** Of the command and its jq processes together. */
  peakMegabytes: number
}

const FILTER = 'select(.active and .score > 50) | {id, city, score}'

/** The resident memory of a process and its children. */
function megabytesOf(pid: number): number {
  const rows = execFileSync('ps', ['-A', '-o', 'pid=,ppid=,rss='], { encoding: 'utf8' }).trim().split('\n')
  const family = rows
    .map((row) => row.trim().split(/\s+/).map(Number))
    .filter(([own, parent]) => own === pid || parent === pid)
  return family.reduce((sum, [, , kilobytes]) => sum + kilobytes, 0) / 1024
}

async function measure(program: string, args: string[]): Promise<{ seconds: number; peak: number; digest: string }> {
  const start = performance.now()
  const child = spawn(program, args, { env: PLAIN_ENVIRONMENT, stdio: ['ignore', 'pipe', 'inherit'] })
  const hash = createHash('sha1')
  child.stdout.on('data', (chunk) => hash.update(chunk))
  let peak = 0
  const watch = setInterval(() => {
    peak = Math.max(peak, megabytesOf(child.pid as number))
  }, 500)
  const [status] = await once(child, 'close').finally(() => clearInterval(watch))
  if (status !== 0) throw new Error(`${program} failed`)
  return { seconds: (performance.now() - start) / 1000, peak, digest: hash.digest('hex') }
}

/** Filters a gigabyte of JSONL with `--each` and with the jq on the PATH, which must print the same. */
export function measureEach(): Promise<EachSpeed> {
  return inTemporaryFolder(async (folder) => {
    const path = join(folder, 'a.jsonl')
    const lines = tableRows(100_000)
      .map((row) => `${JSON.stringify(row)}\n`)
      .join('')
    do appendFileSync(path, lines)
    while (statSync(path).size < 1e9)
    const jq = await measure('jq', ['-c', FILTER, path])
    const ours = await measure(process.execPath, [COMMAND, path, '--each', '--jq', FILTER, '--to', 'jsonl'])
    if (ours.digest !== jq.digest) throw new Error('The two printed different lines')
    return {
      megabytes: statSync(path).size / 1e6,
      filter: FILTER,
      jqVersion: execFileSync('jq', ['--version'], { encoding: 'utf8' }).trim(),
      seconds: { toonsmith: ours.seconds, jq: jq.seconds },
      peakMegabytes: ours.peak,
    }
  })
}

import { type SpawnSyncOptions, spawnSync } from 'node:child_process'

/** Extra certificates add some 70 ms to every start of Node, which would flatter a ratio to it. */
export const { NODE_EXTRA_CA_CERTS: _, ...PLAIN_ENVIRONMENT } = process.env

/** Makes a Node process say its peak memory as it ends. */
export const REPORT_PEAK = `--import=data:text/javascript,process.on('exit',()=>console.error('peak',process.resourceUsage().maxRSS))`

export interface Ran {
  seconds: number
  /** Only with `REPORT_PEAK`. */
  peakMegabytes: number
  status: number | null
  stdout: string
  stderr: string
}

export function runTimed(program: string, args: string[], options: SpawnSyncOptions = {}): Ran {
  const start = performance.now()
  const { status, stdout, stderr } = spawnSync(program, args, { env: PLAIN_ENVIRONMENT, maxBuffer: 1e9, ...options })
  const seconds = (performance.now() - start) / 1000
  return {
    seconds,
    peakMegabytes: Number(/^peak (\d+)/m.exec(`${stderr}`)?.[1]) / 1024,
    status,
    stdout: `${stdout}`,
    stderr: `${stderr}`,
  }
}

export function runNode(args: string[], options?: SpawnSyncOptions): Ran {
  const ran = runTimed(process.execPath, args, options)
  if (ran.status !== 0) throw new Error(`node ${args.join(' ')} failed: ${ran.stderr.slice(0, 2000)}`)
  return ran
}

import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { createInterface } from 'node:readline'
import { encode, encodeDense } from 'toonsmith'
import { countTokens } from 'toonsmith/tokens'
import { pack } from 'toonsmith/tools'
import { PLAIN_ENVIRONMENT, runTimed } from '../child-process.js'
import { COMMAND, inRoot } from '../locations.js'
import { median } from '../statistics.js'
import { resultText } from './proxied-result.js'
import { flat, race } from './race.js'
import { tableRows } from './workloads.js'

export interface KitSpeed {
  /** Milliseconds, for a value of 10 MB. */
  pack: Record<'fit' | 'toon' | 'dense', number>
  /** Milliseconds for each result of 20 KB, and the proxy's resident megabytes after every 1,000 calls. */
  proxy: { direct: number; proxied: number; counting: number; megabytes: number[]; idleMegabytes: number }
}

const CALLS = 10_000

const residentMegabytes = (pid: number): number => +runTimed('ps', ['-o', 'rss=', '-p', `${pid}`]).stdout / 1024

function startServer(command: string[]): { pid: number; call(id: number): Promise<number>; stop(): Promise<unknown> } {
  const child = spawn(process.execPath, command, { stdio: ['pipe', 'pipe', 'inherit'], env: PLAIN_ENVIRONMENT })
  const lines = createInterface({ input: child.stdout })
  return {
    pid: child.pid as number,
    async call(id) {
      const start = performance.now()
      child.stdin.write(
        `${JSON.stringify({ jsonrpc: '2.0', id, method: 'tools/call', params: { name: 'analyse', arguments: {} } })}\n`,
      )
      await once(lines, 'line')
      return performance.now() - start
    },
    stop: () => once(child.stdin.end() && child, 'exit'),
  }
}

export async function measureKit(): Promise<KitSpeed> {
  const value = JSON.parse(JSON.stringify({ users: tableRows(80_000) }))
  const packing = race(
    {
      fit: () => pack(value, { maxTokens: 2000 }),
      toon: () => flat(encode(value)),
      dense: () => flat(encodeDense(value)),
    },
    5,
  )

  const server = [inRoot('bench/dist/run-echo-server.js')]
  const [direct, proxied] = [server, [COMMAND, 'proxy', '--', process.execPath, ...server]].map(startServer)
  const idle = startServer(['-e', 'process.stdin.resume()'])
  const times: Record<'direct' | 'proxied' | 'counting', number[]> = { direct: [], proxied: [], counting: [] }
  const megabytes: number[] = []
  for (let id = 1; id <= CALLS; id++) {
    times.proxied.push(await proxied.call(id))
    if (id % 1000 === 0) megabytes.push(residentMegabytes(proxied.pid))
    if (id % 10 !== 0) continue
    times.direct.push(await direct.call(id))
    const text = flat(resultText(id))
    const start = performance.now()
    countTokens(text)
    times.counting.push(performance.now() - start)
  }
  const idleMegabytes = residentMegabytes(idle.pid)
  await Promise.all([direct.stop(), proxied.stop(), idle.stop()])
  return {
    pack: packing,
    proxy: {
      direct: median(times.direct),
      proxied: median(times.proxied),
      counting: median(times.counting),
      megabytes,
      idleMegabytes,
    },
  }
}

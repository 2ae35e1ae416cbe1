import { badOption, checkOptions } from '../errors/bad-option.js'
import type { JqOutcome, JqRunner, ToolSettings } from '../settings/options.js'
import { canRunJq, type JqLimits, JqProcess } from './jq-process.js'

const MOST_AT_ONCE = 4

const waiting: (() => void)[] = []
let running = 0

/**
 * Runs the real jq on a JSON text, within limits of time and memory. It sees no file and no environment.
 * A `signal` stops it.
 *
 * @example
 * await runJq('[1,2]', 'add') // { output: '3' }
 */
export async function runJq(
  json: string,
  filter: string,
  limits: JqLimits & { signal?: AbortSignal } = {},
): Promise<JqOutcome> {
  checkOptions(limits, 'limits')
  if (typeof json !== 'string' || typeof filter !== 'string')
    throw badOption('json and filter', [json, filter], 'two strings', "runJq(JSON.stringify(rows), 'length')")
  const jq = new JqProcess(limits)
  if (running++ >= MOST_AT_ONCE) await new Promise<void>((resolve) => waiting.push(resolve))
  const stop = (): void => jq.close()
  try {
    if (limits.signal?.aborted) return { fault: 'it was cancelled' }
    limits.signal?.addEventListener('abort', stop)
    const { output, fault } = await jq.run(json, filter)
    if (limits.signal?.aborted) return { fault: 'it was cancelled' }
    return fault === undefined ? { output: output.toString() } : { fault }
  } finally {
    limits.signal?.removeEventListener('abort', stop)
    stop()
    running--
    waiting.shift()?.()
  }
}

/** What runs a tool's filters, if anything does. */
export function jqFor({ jq = true }: ToolSettings): JqRunner | undefined {
  if (typeof jq === 'function') return jq
  return jq && canRunJq() ? runJq : undefined
}

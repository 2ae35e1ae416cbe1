import { badOption, checkOptions } from '../errors/bad-option.js'
import type { JqOutcome } from '../present/ask/filter.js'
import { type JqLimits, JqProcess } from './jq-process.js'

const MOST_AT_ONCE = 4

const waiting: (() => void)[] = []
let running = 0

/**
 * Runs the real jq on a JSON text, within limits of time and memory. It sees no file and no environment.
 *
 * @example
 * await runJq('[1,2]', 'add') // { output: '3' }
 */
export async function runJq(json: string, filter: string, limits: JqLimits = {}): Promise<JqOutcome> {
  checkOptions(limits, 'limits')
  if (typeof json !== 'string' || typeof filter !== 'string')
    throw badOption('json and filter', [json, filter], 'two strings', "runJq(JSON.stringify(rows), 'length')")
  const jq = new JqProcess(limits)
  if (running++ >= MOST_AT_ONCE) await new Promise<void>((resolve) => waiting.push(resolve))
  try {
    const { output, fault } = await jq.run(json, filter)
    return fault === undefined ? { output: output.toString() } : { fault }
  } finally {
    jq.close()
    running--
    waiting.shift()?.()
  }
}

import { type Config, settingsFor } from '../../settings/config.js'
import { FAILURE_KINDS, type FailedCall, type FailureKind, kindOf, wouldAbsorb } from './failed-call.js'
import { asCall, type Call, type LogLine } from './logged-call.js'
import { proposeRules } from './propose-rules.js'
import type { Savings } from './savings.js'
import { SavingsTally } from './savings.js'

export interface Audit extends Savings {
  failures: { kind: FailureKind; count: number; retries: number }[]
  /** Ready for `proxy --config`. */
  proposed: Config
  replay?: { absorbed: number; remaining: Pick<FailedCall, 'file' | 'line' | 'tool' | 'args' | 'error'>[] }
}

/** A call counts as a retry if it follows a failure of the same tool within this many calls. */
const RETRY_WINDOW = 5

export async function auditLog(lines: AsyncIterable<LogLine>, config: Config | undefined): Promise<Audit> {
  const tally = new SavingsTally()
  const definitions = new Map<string, Pick<Call, 'schema' | 'destructive' | 'unannotated'>>()
  const failed: FailedCall[] = []
  /** For each tool, its failures since it last succeeded. */
  const streaks = new Map<string, FailedCall[]>()
  for await (const line of lines) {
    const call = asCall(line)
    tally.add(call)
    if (call.outcome === 'cancelled') continue
    if (call.schema !== undefined) definitions.set(call.tool, call)
    const earlier = streaks.get(call.tool) ?? []
    const last = earlier.at(-1)
    const streak = last && last.file === call.file && call.line - last.line <= RETRY_WINDOW ? earlier : []
    if (streak.length > 0) streak[streak.length - 1].retried = true
    if (call.outcome === 'ok')
      for (const failure of streak.splice(0).slice(-RETRY_WINDOW)) failure.corrected = call.args
    else {
      const failure = { ...call, retried: false }
      failed.push(failure)
      streak.push(failure)
    }
    streaks.set(call.tool, streak)
  }
  for (const call of failed)
    Object.assign(call, {
      schema: definitions.get(call.tool)?.schema,
      destructive: definitions.get(call.tool)?.destructive,
      unannotated: definitions.get(call.tool)?.unannotated,
    })

  const kinds = failed.map(kindOf)
  const failures = FAILURE_KINDS.map((kind) => {
    const ofKind = failed.filter((_, at) => kinds[at] === kind)
    return { kind, count: ofKind.length, retries: ofKind.filter(({ retried }) => retried).length }
  })
  const proposals = [...new Set(failed.map(({ tool }) => tool))].flatMap((tool) => {
    const rules = proposeRules(failed.filter((call) => call.tool === tool))
    return rules ? [[tool, { absorb: rules }] as const] : []
  })
  const remaining = config && failed.filter((call) => !wouldAbsorb(call, settingsFor(config, call.tool)))
  return {
    ...tally.savings(),
    failures,
    proposed: { tools: Object.fromEntries(proposals) },
    replay: remaining && {
      absorbed: failed.length - remaining.length,
      remaining: remaining.map(({ file, line, tool, args, error }) => ({ file, line, tool, args, error })),
    },
  }
}

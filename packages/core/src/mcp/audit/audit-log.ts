import type { BeforeAndAfter, Call } from '../call-log.js'
import { type ProxyConfig, settingsFor } from '../config.js'
import { FAILURE_KINDS, type FailedCall, type FailureKind, kindOf, wouldAbsorb } from './failed-call.js'
import { proposeRules } from './propose-rules.js'

export interface ToolTotals {
  tool: string
  calls: number
  failures: number
  text: BeforeAndAfter
  structured: BeforeAndAfter
  saved: number
}

export interface Audit {
  tools: ToolTotals[]
  failures: { kind: FailureKind; count: number; retries: number }[]
  /** Ready for `proxy --config`. */
  proposed: ProxyConfig
  replay?: { absorbed: number; remaining: Pick<FailedCall, 'line' | 'tool' | 'args' | 'error'>[] }
}

/** A call counts as a retry if it follows a failure of the same tool within this many calls. */
const RETRY_WINDOW = 5

export async function auditLog(calls: AsyncIterable<Call>, config: ProxyConfig | undefined): Promise<Audit> {
  const totals = new Map<string, ToolTotals>()
  const definitions = new Map<string, Pick<Call, 'schema' | 'destructive'>>()
  const failed: FailedCall[] = []
  /** For each tool, its failures since it last succeeded. */
  const streaks = new Map<string, FailedCall[]>()
  for await (const call of calls) {
    addUp(totals, call)
    if (call.schema !== undefined) definitions.set(call.tool, call)
    const earlier = streaks.get(call.tool) ?? []
    const streak = earlier.length > 0 && call.line - earlier[earlier.length - 1].line <= RETRY_WINDOW ? earlier : []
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
    })

  const kinds = failed.map(kindOf)
  const failures = FAILURE_KINDS.map((kind) => {
    const ofKind = failed.filter((_, at) => kinds[at] === kind)
    return { kind, count: ofKind.length, retries: ofKind.filter(({ retried }) => retried).length }
  })
  const proposals = [...totals.keys()].flatMap((tool) => {
    const rules = proposeRules(failed.filter((call) => call.tool === tool))
    return rules ? [[tool, { absorb: rules }] as const] : []
  })
  const remaining = config && failed.filter((call) => !wouldAbsorb(call, settingsFor(config, call.tool).absorb))
  return {
    tools: [...totals.values()].sort((a, b) => b.saved - a.saved),
    failures,
    proposed: { tools: Object.fromEntries(proposals) },
    replay: remaining && {
      absorbed: failed.length - remaining.length,
      remaining: remaining.map(({ line, tool, args, error }) => ({ line, tool, args, error })),
    },
  }
}

function addUp(totals: Map<string, ToolTotals>, { tool, outcome, tokens }: Call): void {
  const total = totals.get(tool) ?? {
    tool,
    calls: 0,
    failures: 0,
    text: { before: 0, after: 0 },
    structured: { before: 0, after: 0 },
    saved: 0,
  }
  total.calls++
  if (outcome !== 'ok') total.failures++
  for (const part of ['text', 'structured'] as const) {
    total[part].before += tokens[part].before
    total[part].after += tokens[part].after
    total.saved += tokens[part].before - tokens[part].after
  }
  totals.set(tool, total)
}

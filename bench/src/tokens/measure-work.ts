import type { Value, ValueObject } from 'toonsmith'
import { answerHook } from '../../../packages/core/src/adapters/claude-code.js'
import type { BeforeAndAfter, LoggedCall, ResultKind } from '../../../packages/core/src/calls/log-entry.js'
import { Session } from '../../../packages/core/src/mcp/session.js'
import { counterFor } from '../../../packages/core/src/tokens/count-tokens.js'
import type { ServerRecording } from '../corpus/server-calls.js'
import type { ShellRecording } from '../corpus/shell-commands.js'

export type WorkKind = 'definitions' | ResultKind

/** The tokens of one part of the work, by kind. */
export interface WorkTokens {
  name: string
  calls: number
  kinds: Record<WorkKind, BeforeAndAfter>
  /** What one `toonsmith_describe` for each tool that was used would add. */
  describing: number
}

const count = counterFor(undefined)

function tally(name: string, calls: Pick<LoggedCall, 'tokens' | 'kind' | 'definitions'>[]): WorkTokens {
  const sum = (parts: (BeforeAndAfter | undefined)[]): BeforeAndAfter => ({
    before: parts.reduce((total, part) => total + (part?.before ?? 0), 0),
    after: parts.reduce((total, part) => total + (part?.after ?? 0), 0),
  })
  const of = (wanted: ResultKind): BeforeAndAfter =>
    sum(calls.filter(({ kind = 'text' }) => kind === wanted).map(({ tokens }) => tokens.text))
  const definitions = sum(calls.map((call) => call.definitions))
  return {
    name,
    calls: calls.length,
    kinds: { definitions, data: of('data'), text: of('text'), file: of('file') },
    describing: 0,
  }
}

/** Replays a server through the rules of `proxy --fold --brief-tools`, and reads the figures from its log. */
export function measureServer({ name, tools, calls }: ServerRecording): WorkTokens {
  const log: LoggedCall[] = []
  const config = { defaults: { fold: true, brief: true } }
  const session = new Session({ config, warn: () => {}, log: (call) => log.push(call) })
  let id = 0
  const exchange = (method: string, params: Value, result: ValueObject): void => {
    if (session.fromClient({ id: ++id, method, params })?.toClient === undefined) session.fromServer({ id, result })
  }
  exchange('tools/list', {}, { tools })
  for (const { tool, args, result } of calls) exchange('tools/call', { name: tool, arguments: args }, result)
  const work = tally(name, log.splice(0))
  for (const tool of new Set(calls.map((call) => call.tool)))
    exchange('tools/call', { name: 'toonsmith_describe', arguments: { tools: [tool] } }, {})
  return {
    ...work,
    describing: log.reduce((sum, call) => sum + call.tokens.text.after + count(JSON.stringify(call.arguments)), 0),
  }
}

/** Replays commands through the rules of `hook`. Claude Code does not let it replace the output of one that failed. */
export function measureShell(name: string, recordings: ShellRecording[], reachesFailures: boolean): WorkTokens {
  const calls = recordings.map(({ command, stdout, stderr, status }) => {
    const event = {
      hook_event_name: 'PostToolUse',
      tool_name: 'Bash',
      tool_input: { command },
      tool_response: { stdout, stderr },
    }
    const entry = answerHook(event, {}, { showsFile: () => false }).entry?.() as LoggedCall
    const { before } = entry.tokens.text
    return status === 0 || reachesFailures
      ? entry
      : { ...entry, tokens: { ...entry.tokens, text: { before, after: before } } }
  })
  return tally(name, calls)
}

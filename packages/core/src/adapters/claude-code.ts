import { accountFor } from '../mcp/account-for.js'
import type { LoggedCall } from '../mcp/call-log.js'
import { tokensOf } from '../mcp/call-log.js'
import { textOf, wordsIn } from '../mcp/content-blocks.js'
import type { Rewritten } from '../mcp/result-rewriter.js'
import type { PresentOptions } from '../present/options.js'
import { POLICIES } from '../present/policies.js'
import type { Host } from '../present/presenter.js'
import { Presenter } from '../present/presenter.js'
import { fromCall } from '../present/source/call.js'
import { fromCommand } from '../present/source/command.js'
import type { Witness } from '../present/source/origin.js'
import type { Counter } from '../tokens/counter.js'
import type { Value, ValueObject } from '../value/value.js'
import { fieldsOf } from '../value/value.js'
import { mainBlockOf, presentBlocks } from './blocks.js'
import type { KeeperOf, StreamOptions } from './streams.js'
import { presentStreams } from './streams.js'

export type HookOptions = Pick<PresentOptions, 'maxTokens' | 'legend' | 'fold' | 'names' | 'reader'>

/** What the hook needs of the world. */
export interface HookHost extends Pick<Host, 'count' | 'showsFile'> {
  /** Saves a text that is cut. */
  keeperOf?: KeeperOf
}

export interface HookOutcome {
  /** What takes the place of the tool's output, in its shape. Absent if that stays as it is. */
  output?: Value
  /** The output before and after, as an MCP result, for the log. */
  before: ValueObject
  after: Rewritten
}

/** With any of these, `stdout` is not simply all that a finished command printed. */
const NOT_PLAIN = [
  'interrupted',
  'isImage',
  'backgroundTaskId',
  'persistedOutputPath',
  'rawOutputPath',
  'structuredContent',
]
const MCP_TOOL = /^mcp__.+?__(.+)$/

/** Applies the hook's rules to a Claude Code `PostToolUse` event. `undefined` for what is none of our business. */
export function rewriteEvent(event: ValueObject, options: HookOptions, host: HookHost): HookOutcome | undefined {
  const { hook_event_name: kind, tool_name: tool, tool_response: response } = event
  if (kind !== 'PostToolUse' || typeof tool !== 'string' || response === undefined) return undefined
  const input = fieldsOf(event.tool_input)
  const presenter = new Presenter(POLICIES.hook, { ...host, keeper: host.keeperOf?.('stdout') })
  const { maxTokens, legend, fold, names, reader } = options
  const settings = { maxTokens, fold, names, reader, legend: legend === false ? false : undefined }
  if (tool === 'Bash')
    return rewriteShell(input.command, fieldsOf(response), presenter, { ...settings, keeperOf: host.keeperOf })
  const name = MCP_TOOL.exec(tool)?.[1]
  if (name === undefined || name.startsWith('toonsmith_')) return undefined
  return rewriteMcp(response, fromCall(name, input), presenter, settings)
}

/** The line of `--log` for an event. */
export function logEntryFor(event: ValueObject, { before, after }: HookOutcome, count: Counter): LoggedCall {
  return {
    time: new Date().toISOString(),
    tool: String(event.tool_name),
    arguments: event.tool_input ?? {},
    outcome: before.isError === true ? 'error' : 'ok',
    tokens: tokensOf(before, after.shown, count),
    ...accountFor(before, after, true, count),
  }
}

const asResult = (...texts: string[]): ValueObject => ({ content: texts.map((text) => ({ type: 'text', text })) })

function rewriteShell(
  command: Value | undefined,
  response: ValueObject,
  presenter: Presenter,
  options: StreamOptions,
): HookOutcome | undefined {
  const { stdout, stderr } = response
  if (typeof command !== 'string' || typeof stdout !== 'string' || typeof stderr !== 'string') return undefined
  if (NOT_PLAIN.some((key) => response[key])) return undefined
  const origin = fromCommand(command)(stdout, presenter.host.showsFile)
  const before = asResult(stdout, stderr)
  const reading = presenter.read({ text: stdout, source: origin ?? 'pipe' }, options)
  const { overrun, ...shown } = presentStreams(presenter, { stdout, stderr }, reading, options)
  if (overrun || (shown.stdout === stdout && shown.stderr === stderr))
    return { before, after: { shown: before, origin } }
  return { output: { ...response, ...shown }, before, after: { shown: asResult(shown.stdout, shown.stderr), origin } }
}

/** A tool's output comes as text, as its blocks, or as its whole result. */
function rewriteMcp(
  response: Value,
  witness: Witness,
  presenter: Presenter,
  options: PresentOptions,
): HookOutcome | undefined {
  const before =
    typeof response === 'string'
      ? asResult(response)
      : Array.isArray(response)
        ? { content: response }
        : fieldsOf(response)
  const { content, isError } = before
  if (!Array.isArray(content)) return undefined
  const origin = witness(wordsIn(mainBlockOf(content)) ?? '')
  const unchanged = { before, after: { shown: before, origin } }
  if (isError === true || origin === 'file') return unchanged
  const blocks = presentBlocks(presenter, content, { origin, cutsResources: false }, options)
  if (blocks === content) return unchanged
  const shown = { ...before, content: blocks }
  const output = typeof response === 'string' ? textOf(blocks[0]) : Array.isArray(response) ? blocks : shown
  return { output, before, after: { shown, origin } }
}

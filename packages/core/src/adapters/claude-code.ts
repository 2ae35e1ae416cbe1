import { parseContainer } from '../formats/json/read-json.js'
import { accountFor } from '../mcp/account-for.js'
import type { LoggedCall } from '../mcp/call-log.js'
import { tokensOf } from '../mcp/call-log.js'
import { isForModelOnly, textOf, withWords, wordsIn } from '../mcp/content-blocks.js'
import type { Rewritten } from '../mcp/result-rewriter.js'
import { LEGEND } from '../notations/dense/legend.js'
import { FOLDED_LEGEND } from '../notations/folded/legend.js'
import { NAMES_LEGEND, ROW_KEY_LEGEND } from '../notations/names/legend.js'
import type { Keeper } from '../present/ask/keeper.js'
import type { PresentOptions } from '../present/options.js'
import { POLICIES, settlePolicy } from '../present/policies.js'
import type { Host } from '../present/presenter.js'
import { Presenter } from '../present/presenter.js'
import { suitReader } from '../present/readers.js'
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
  /** Opens the file to which Claude Code has moved a long output. */
  openMoved?: (path: string) => { text: string; keeper: Keeper } | undefined
}

export interface HookOutcome {
  /** What takes the place of the tool's output, in its shape. Absent if that stays as it is. */
  output?: Value
  /** The output before and after, as an MCP result, for the log. */
  before: ValueObject
  after: Rewritten
}

/** With any of these, `stdout` is not simply all that a finished command printed. */
const NOT_PLAIN = ['interrupted', 'isImage', 'backgroundTaskId', 'rawOutputPath', 'structuredContent']
/** For an output that Claude Code has moved, of which the model would otherwise see only the first 2 KB. */
export const BUDGET_FOR_MOVED = 4000
/** These keys say nothing that their string does not. */
const WRAPS = /^(?:content|contents|result|text|output|data|value|response)$/i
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
    return rewriteShell(input.command, fieldsOf(response), presenter, { ...settings, keeperOf: host.keeperOf }, host)
  const name = MCP_TOOL.exec(tool)?.[1]
  if (name === undefined || name.startsWith('toonsmith_')) return undefined
  return rewriteMcp(response, fromCall(name, input), presenter, settings)
}

/** What a model is told when it starts, so that no result needs a legend. */
export function openingWords(given: HookOptions): string {
  const { options, policy } = suitReader(given, settlePolicy(POLICIES.hook, given.fold))
  return [
    'A hook shortens the output of commands and tools. Files stay verbatim. For the exact output of a command, put TOONSMITH_RAW=1 before it.',
    ...(policy.notations.includes('dense') ? [LEGEND] : []),
    ...(policy.fold && policy.foldsLines ? [FOLDED_LEGEND] : []),
    ...(options.names ? [NAMES_LEGEND, ROW_KEY_LEGEND] : []),
  ].join('\n')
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
  given: StreamOptions,
  { openMoved }: HookHost,
): HookOutcome | undefined {
  const { persistedOutputPath: path, persistedOutputSize: _, ...rest } = response
  const moved = typeof path === 'string' ? openMoved?.(path) : undefined
  const [stdout, stderr] = [moved?.text ?? response.stdout, response.stderr]
  if (typeof command !== 'string' || typeof stdout !== 'string' || typeof stderr !== 'string') return undefined
  if (NOT_PLAIN.some((key) => response[key]) || (path && !moved)) return undefined
  const keeperOf: StreamOptions['keeperOf'] = moved
    ? (stream) => (stream === 'stdout' ? moved.keeper : given.keeperOf?.(stream))
    : given.keeperOf
  const options = { ...given, keeperOf, maxTokens: given.maxTokens ?? (moved && BUDGET_FOR_MOVED) }
  const origin = fromCommand(command)(stdout, presenter.host.showsFile)
  const before = asResult(stdout, stderr)
  const reading = presenter.read({ text: stdout, source: origin ?? 'pipe' }, options)
  const { overrun, ...shown } = presentStreams(presenter, { stdout, stderr }, reading, options)
  const isSame = shown.stdout === stdout && shown.stderr === stderr
  if (overrun || (isSame && (!moved || reading.what.kind === 'verbatim')))
    return { before, after: { shown: before, origin } }
  return { output: { ...rest, ...shown }, before, after: { shown: asResult(shown.stdout, shown.stderr), origin } }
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
  const { isError } = before
  if (!Array.isArray(before.content)) return undefined
  const content = isError === true ? before.content : unwrapped(before.content)
  const origin = witness(wordsIn(mainBlockOf(content)) ?? '')
  const unchanged = { before, after: { shown: before, origin } }
  if (isError === true) return unchanged
  const blocks =
    origin === 'file' ? content : presentBlocks(presenter, content, { origin, cutsResources: false }, options)
  if (blocks === before.content) return unchanged
  const shown = { ...before, content: blocks }
  const output = typeof response === 'string' ? textOf(blocks[0]) : Array.isArray(response) ? blocks : shown
  return { output, before, after: { shown, origin } }
}

/**
 * Claude Code gives structured content as its JSON, and many servers put all that they have to say into one string of
 * it. Under a key that may mean something, that key stays as a first line.
 */
function unwrapped(blocks: Value[]): Value[] {
  const [block] = blocks
  const text = blocks.length === 1 && isForModelOnly(block) ? textOf(block) : undefined
  const entries = /^\s*\{\s*"[^"]*"\s*:\s*"/.test(text ?? '')
    ? Object.entries(fieldsOf(parseContainer(text as string)))
    : []
  const [[key, string] = []] = entries
  if (entries.length !== 1 || typeof string !== 'string' || string === '') return blocks
  if (WRAPS.test(key as string)) return [withWords(block, string)]
  return string.includes('\n') ? [withWords(block, `${key}:\n${string}`)] : blocks
}

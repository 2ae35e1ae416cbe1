import { textOf } from '../mcp/content-blocks.js'
import type { Rewritten } from '../mcp/result-rewriter.js'
import type { Origin } from '../present/source/origin.js'
import { originOfCall } from '../present/source/origin.js'
import type { Counter } from '../tokens/counter.js'
import type { Value, ValueObject } from '../value/value.js'
import { fieldsOf } from '../value/value.js'
import { rewriteBlocks } from './blocks.js'
import { OutputPacker, originOfAgentCommand } from './output-packer.js'
import type { Keeper, Streams } from './streams.js'

export interface HookOptions {
  maxTokens?: number
  legend?: boolean
}

/** What the hook needs of the world. */
export interface HookHost {
  count: Counter
  /** Saves a text that is cut. */
  keeperOf?(stream: keyof Streams, text: string, isData: boolean): Keeper
  /** For `originOfCommand`: whether `output` shows the file that a word names. */
  showsFile(output: string, cwd: string | undefined): (word: string) => boolean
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
  const packer = new OutputPacker(options, host)
  if (tool === 'Bash') return rewriteShell(input.command, fieldsOf(response), event.cwd, packer, host)
  const name = MCP_TOOL.exec(tool)?.[1]
  return name === undefined || name.startsWith('toonsmith_')
    ? undefined
    : rewriteMcp(response, originOfCall(name, input), packer, host)
}

const asResult = (...texts: string[]): ValueObject => ({ content: texts.map((text) => ({ type: 'text', text })) })

function rewriteShell(
  command: Value | undefined,
  response: ValueObject,
  cwd: Value | undefined,
  packer: OutputPacker,
  host: HookHost,
): HookOutcome | undefined {
  const { stdout, stderr } = response
  if (typeof command !== 'string' || typeof stdout !== 'string' || typeof stderr !== 'string') return undefined
  if (NOT_PLAIN.some((key) => response[key])) return undefined
  const isShown = host.showsFile(stdout, typeof cwd === 'string' ? cwd : undefined)
  const origin = originOfAgentCommand(command, isShown)
  const before = asResult(stdout, stderr)
  const packed = packer.pack({ stdout, stderr }, origin, packer.options.maxTokens)
  if (packed.stdout === stdout && packed.stderr === stderr) return { before, after: { shown: before, origin } }
  return {
    output: { ...response, ...packed },
    before,
    after: { shown: asResult(packed.stdout, packed.stderr), origin },
  }
}

/** A tool's output comes as text, as its blocks, or as its whole result. */
function rewriteMcp(
  response: Value,
  origin: Origin | undefined,
  packer: OutputPacker,
  { count }: HookHost,
): HookOutcome | undefined {
  const before =
    typeof response === 'string'
      ? asResult(response)
      : Array.isArray(response)
        ? { content: response }
        : fieldsOf(response)
  const { content, isError } = before
  if (!Array.isArray(content)) return undefined
  const unchanged = { before, after: { shown: before, origin } }
  if (isError === true || origin === 'file') return unchanged
  const blocks = rewriteBlocks(
    content,
    { budget: packer.options.maxTokens, cutsResources: false, mayParse: origin === undefined },
    (text, maxTokens) => packer.pack({ stdout: text, stderr: '' }, origin, maxTokens).stdout,
    count,
  )
  if (blocks === content) return unchanged
  const shown = { ...before, content: blocks }
  const output = typeof response === 'string' ? textOf(blocks[0]) : Array.isArray(response) ? blocks : shown
  return { output, before, after: { shown, origin } }
}

import type { Call, CallSettings } from '../calls/call.js'
import { isForModelOnly, textOf, withWords } from '../calls/content-blocks.js'
import { entryOfReply, type LoggedCall } from '../calls/log-entry.js'
import { originOfCommand } from '../calls/origin/command.js'
import { type Reply, replyAndKeep } from '../calls/reply.js'
import { placeInFile, presentStreams, readStream, type Shell } from '../calls/streams.js'
import { parseContainer } from '../formats/json/read-json.js'
import { settingsOfClient } from '../mcp/clients.js'
import type { PackOptions } from '../settings/options.js'
import { fieldsOf, type Value, type ValueObject } from '../value/value.js'

/** What the hook needs of the world. */
interface HookHost extends Shell {
  /** The text of the file to which Claude Code has moved a long output, if that file has at least so many bytes. */
  readMoved?(path: string, size: number): string | undefined
}

export interface HookAnswer {
  /** For Claude Code. Absent if all stays as it is. */
  hookSpecificOutput?: ValueObject
  entry?(): LoggedCall
}

/** With any of these, `stdout` is not simply all that a finished command printed. */
const NOT_PLAIN = ['interrupted', 'isImage', 'backgroundTaskId', 'rawOutputPath', 'structuredContent']
/** For an output that Claude Code has moved, of which the model would otherwise see only the first 2 KB. */
const BUDGET_FOR_MOVED = 4000
/** These keys say nothing that their string does not. */
const WRAPS = /^(?:content|contents|result|text|output|data|value|response)$/i
/** What Claude Code puts in the place of an MCP result that it has moved to a file. */
const MOVED = /^(?:Error: result \(.{0,80}exceeds maximum allowed tokens|<persisted-output>)/
const MCP_TOOL = /^mcp__.+?__(.+)$/
const OPENING_WORDS =
  'A hook shortens the output of commands and tools. Files stay verbatim. For the exact output of a command, put TOONSMITH_RAW=1 before it.'

/** Answers an event of Claude Code. */
export function answerHook(event: ValueObject, options: PackOptions, host: HookHost): HookAnswer {
  const { hook_event_name: kind, tool_name: tool, tool_response: response } = event
  // A conversation that is resumed has been told.
  if ((kind === 'SessionStart' && event.source !== 'resume') || kind === 'SubagentStart')
    return { hookSpecificOutput: { hookEventName: kind, additionalContext: OPENING_WORDS } }
  if (kind !== 'PostToolUse' || typeof tool !== 'string' || response === undefined) return {}
  const settings: CallSettings = { fold: true, ...options, keepWhole: ['errors', 'resources', 'files'] }
  const call = { tool, args: fieldsOf(event.tool_input), settings }
  const name = MCP_TOOL.exec(tool)?.[1]
  if (tool === 'Bash' || tool === 'PowerShell') return answerShell(call, fieldsOf(response), host)
  return name === undefined || name.startsWith('toonsmith_') ? {} : answerServer(call, name, response, host)
}

const asResult = (...texts: string[]): ValueObject => ({ content: texts.map((text) => ({ type: 'text', text })) })

const replacing = (output: Value): HookAnswer => ({
  hookSpecificOutput: { hookEventName: 'PostToolUse', updatedToolOutput: output },
})

function answerShell(call: Call, response: ValueObject, host: HookHost): HookAnswer {
  const { command } = call.args
  const { persistedOutputPath: path, persistedOutputSize: size, ...rest } = response
  const moved = typeof path === 'string' ? host.readMoved?.(path, Math.max(1, Number(size) || 0)) : undefined
  const [stdout, stderr] = [moved ?? response.stdout, response.stderr]
  if (typeof command !== 'string' || typeof stdout !== 'string' || typeof stderr !== 'string') return {}
  if (NOT_PLAIN.some((key) => response[key]) || (path && moved === undefined)) return {}

  const source = originOfCommand(command, stdout, host.showsFile)
  const reading = readStream({ text: stdout, source }, call.settings)
  const isVerbatim = reading.what.kind === 'verbatim'
  const maxTokens = isVerbatim ? undefined : (call.settings.maxTokens ?? (moved ? BUDGET_FOR_MOVED : undefined))
  const fileFor: Shell['fileFor'] = (stream) =>
    moved && stream === 'stdout' ? { path: path as string, save: () => undefined } : host.fileFor?.(stream)
  const settings = { ...call.settings, maxTokens }
  const shown = presentStreams(stdout === '' ? undefined : reading, stderr, settings, { fileFor })
  const stays = isVerbatim || shown.overrun || (shown.stdout === stdout && shown.stderr === stderr && !moved)
  const before = asResult(stdout, stderr)
  const told = stays
    ? { ...shown, result: before, isCut: false }
    : { ...shown, result: asResult(shown.stdout, shown.stderr) }
  return {
    ...(!stays && replacing({ ...rest, stdout: shown.stdout, stderr: shown.stderr })),
    entry: () => entryOfReply(call, { result: before }, told),
  }
}

/** A tool's output comes as text, as its blocks, or as its whole result. */
function answerServer(call: Call, tool: string, response: Value, host: HookHost): HookAnswer {
  const isText = typeof response === 'string'
  const before = isText ? asResult(response) : Array.isArray(response) ? { content: response } : fieldsOf(response)
  if (!Array.isArray(before.content) || MOVED.test(textOf(before.content[0] ?? null) ?? '')) return {}
  const content = before.isError === true ? before.content : unwrapped(before.content)
  const settings = { ...call.settings, maxChars: settingsOfClient('claude-code').maxChars }
  // A file is saved at once.
  const reply = replyAndKeep({ ...call, tool, settings }, { result: { ...before, content } }, (whole) =>
    placeInFile(host.fileFor?.('stdout'), whole, settings),
  ) as Reply
  const blocks = reply.result.content as Value[]
  const output = isText ? (textOf(blocks[0]) as string) : Array.isArray(response) ? blocks : reply.result
  return {
    ...(blocks !== before.content && replacing(output)),
    entry: () => entryOfReply(call, { result: before }, reply),
  }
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

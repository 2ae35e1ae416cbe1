import { readFileSync, statSync } from 'node:fs'
import type { ValueObject } from 'toonsmith'
import type { HookHost, HookOptions } from 'toonsmith/adapters'
import { BUDGET_FOR_MOVED, logEntryFor, openingWords, rewriteEvent } from 'toonsmith/adapters'
import { counterFor, writeJson } from 'toonsmith/private'
import type { TokenizerName } from 'toonsmith/tokens'
import { usageError } from '../failure/failures.js'
import { ByteSource } from '../io/byte-source.js'
import { parseLine } from '../io/json-line.js'
import { writeOutput } from '../io/output.js'
import { inFileAlready, savingStreams } from '../pack/keepers.js'
import { LegendMark } from '../pack/legend-mark.js'
import { showsFileIn } from '../pack/shows-file.js'
import { Recorder } from '../proxy/recorder.js'
import { isTerminalInput } from '../system/standard-streams.js'

interface HookFlags extends HookOptions {
  save?: boolean
  log?: string
  tokenizer?: TokenizerName
}

/** An agent waits for us after every command, and has its own way with output larger than this. */
const LARGEST_EVENT = 16 * 2 ** 20
const LARGEST_MOVED = 64 * 2 ** 20

export async function hook(_operands: string[], flags: HookFlags): Promise<void> {
  if (isTerminalInput()) {
    throw usageError(
      'hook reads an event from standard input',
      'an event of Claude Code',
      'See docs/agents.md for what to put in its settings.',
    )
  }
  try {
    const input = ByteSource.open()
    if (!(await input.fill(LARGEST_EVENT))) {
      // The agent's write must not fail, so the rest is read all the same.
      for await (const _ of input.drain());
      return
    }
    const event = parseLine(Buffer.concat([...input.chunks()]))
    if (event !== undefined) await answer(event, flags)
  } catch {
    // The agent keeps the output as it was, which is always right.
  }
}

async function answer(event: ValueObject, given: HookFlags): Promise<void> {
  const flags = { ...given, names: given.names === false ? false : undefined }
  const { hook_event_name: kind } = event
  const mark = new LegendMark(event)
  if (kind === 'SessionStart' || kind === 'SubagentStart') {
    // A conversation that is resumed still has them.
    if (flags.legend === false || (event.source === 'resume' && mark.isSet())) return
    await reply({ hookEventName: kind, additionalContext: openingWords(flags) })
    return mark.set()
  }
  const { maxTokens, save, log } = flags
  const count = counterFor(flags.tokenizer)
  const host: HookHost = {
    count,
    showsFile: showsFileIn(typeof event.cwd === 'string' ? event.cwd : undefined),
    keeperOf: maxTokens === undefined || save === false ? undefined : savingStreams(maxTokens),
    openMoved: (path) => openMoved(path, maxTokens ?? BUDGET_FOR_MOVED),
  }
  const outcome = rewriteEvent(event, mark.isSet() ? { ...flags, legend: false } : flags, host)
  if (outcome?.output !== undefined) await reply({ hookEventName: 'PostToolUse', updatedToolOutput: outcome.output })
  if (outcome && log !== undefined) new Recorder(log, undefined).write(logEntryFor(event, outcome, count))
}

const reply = (hookSpecificOutput: ValueObject): Promise<void> =>
  writeOutput([`${writeJson({ hookSpecificOutput })}\n`], {})

function openMoved(path: string, maxTokens: number): ReturnType<NonNullable<HookHost['openMoved']>> {
  const stats = statSync(path, { throwIfNoEntry: false })
  if (!stats?.isFile() || stats.size > LARGEST_MOVED) return undefined
  return { text: readFileSync(path, 'utf8'), keeper: inFileAlready(path, maxTokens) }
}

import type { ValueObject } from 'toonsmith'
import type { HookOptions } from 'toonsmith/adapters'
import { logEntryFor, rewriteEvent } from 'toonsmith/adapters'
import { counterFor, writeJson } from 'toonsmith/private'
import type { TokenizerName } from 'toonsmith/tokens'
import { usageError } from '../failure/failures.js'
import { ByteSource } from '../io/byte-source.js'
import { parseLine } from '../io/json-line.js'
import { writeOutput } from '../io/output.js'
import { isTerminalInput } from '../io/standard-streams.js'
import { savingStreams } from '../pack/keepers.js'
import { showsFileIn } from '../pack/shows-file.js'
import { Recorder } from '../proxy/recorder.js'

interface HookFlags extends HookOptions {
  save?: boolean
  log?: string
  tokenizer?: TokenizerName
}

/** An agent waits for us after every command, and has its own way with output larger than this. */
const LARGEST_EVENT = 16 * 2 ** 20

export async function hook(_operands: string[], flags: HookFlags): Promise<void> {
  if (isTerminalInput()) {
    throw usageError(
      'hook reads an event from standard input',
      'a PostToolUse event of Claude Code',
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

async function answer(event: ValueObject, flags: HookFlags): Promise<void> {
  const { maxTokens, save, log } = flags
  const count = counterFor(flags.tokenizer)
  const showsFile = showsFileIn(typeof event.cwd === 'string' ? event.cwd : undefined)
  const keeperOf = maxTokens === undefined || save === false ? undefined : savingStreams(maxTokens)
  const outcome = rewriteEvent(event, flags, { count, showsFile, keeperOf })
  if (outcome === undefined) return
  const { output } = outcome
  if (output !== undefined)
    await writeOutput(
      [`${writeJson({ hookSpecificOutput: { hookEventName: 'PostToolUse', updatedToolOutput: output } })}\n`],
      {},
    )
  if (log !== undefined) new Recorder(log, undefined).write(logEntryFor(event, outcome, count))
}

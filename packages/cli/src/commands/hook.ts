import { readFileSync, statSync } from 'node:fs'
import type { ValueObject } from 'toonsmith'
import { answerHook } from 'toonsmith/adapters'
import { writeJson } from 'toonsmith/private'
import { settingsAmong } from 'toonsmith/settings'
import { usageError } from '../failure/failures.js'
import { ByteSource } from '../io/byte-source.js'
import { parseLine } from '../io/json-line.js'
import { writeOutput } from '../io/output.js'
import { savedOutput } from '../pack/saved-output.js'
import { showsFileIn } from '../pack/shows-file.js'
import { Recorder } from '../proxy/recorder.js'
import { isTerminalInput } from '../system/standard-streams.js'

interface HookFlags {
  save?: boolean
  log?: string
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

async function answer(event: ValueObject, flags: HookFlags): Promise<void> {
  const { hookSpecificOutput, entry } = answerHook(event, settingsAmong(flags, ['writing', 'counting']), {
    showsFile: showsFileIn(typeof event.cwd === 'string' ? event.cwd : undefined),
    fileFor: flags.save === false ? undefined : savedOutput,
    readMoved,
  })
  if (hookSpecificOutput) await writeOutput([`${writeJson({ hookSpecificOutput })}\n`], {})
  if (entry && flags.log !== undefined) new Recorder(flags.log, undefined).write(entry())
}

/** A file that is shorter than the output was has lost some of it. */
function readMoved(path: string, size: number): string | undefined {
  const stats = statSync(path, { throwIfNoEntry: false })
  return stats?.isFile() && stats.size >= size && stats.size <= LARGEST_MOVED ? readFileSync(path, 'utf8') : undefined
}

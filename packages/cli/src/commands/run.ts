import { isUtf8 } from 'node:buffer'
import { basename } from 'node:path'
import { messageOfProcess } from 'toonsmith/private'
import { printTextStats } from '../convert/print-stats.js'
import { failure, withExtras } from '../failure/failures.js'
import { writeOutput } from '../io/output.js'
import { packOptions } from '../pack/pack-flags.js'
import type { RunFlags, Shown } from '../pack/pack-program-output.js'
import { packProgramOutput } from '../pack/pack-program-output.js'
import { type Finished, runCaptured } from '../processes/capture.js'
import { standard } from '../system/standard-streams.js'

/** As the `timeout` command reports it. */
const TIMED_OUT = 124
/** A failure's best message is said again at the end only if it is one line of at most this length. */
const LONGEST_REPEATED = 120

export async function run(command: string[], flags: RunFlags): Promise<void> {
  // A mistake in the flags should show before the program has had its effects.
  packOptions(flags)
  const finished = await runCaptured(command, {
    cwd: flags.cwd,
    timeoutMs: flags.timeout,
    cap: flags.maxOutput ?? 2 ** 24,
  })
  const failed = finished.status !== 0 || finished.timedOut
  const asJson = failed && flags.errorFormat === 'json'
  const epilogue = failed && !asJson ? epilogueOf(command[0], finished, flags) : ''
  const shown = await packProgramOutput(command, finished, flags, epilogue)
  // No fault of ours may hide the program's own failure.
  if (shown.overrun && !failed) throw shown.overrun
  process.exitCode = statusOf(finished)
  try {
    if (!asJson) await writeOutput([shown.stdout], {})
  } finally {
    const ownLine = epilogue && shown.stderr.length > 0 && shown.stderr.at(-1) !== 10 ? '\n' : ''
    const errors = Buffer.concat([shown.stderr, Buffer.from(ownLine + epilogue)])
    if (errors.length > 0) standard('stderr').write(errors)
  }
  if (flags.stats) printTextStats(shown.stats, flags)
  if (asJson) throw asFailure(command[0], finished, shown, flags)
}

function statusOf({ status, timedOut }: Finished): number {
  return timedOut ? TIMED_OUT : status
}

function howItEnded({ status, signal, timedOut }: Finished, { timeout = 0 }: RunFlags): string {
  if (timedOut) return `timed out after ${timeout / 1000} s and was stopped`
  return signal ? `was killed by ${signal}` : `failed with exit status ${status}`
}

/** One line after all that the program printed. Many programs answer by their status, so it gives no advice. */
function epilogueOf(program: string, finished: Finished, flags: RunFlags): string {
  const wasStopped = finished.timedOut || finished.signal !== null
  if (flags.raw && !wasStopped) return ''
  // The message may be what is omitted.
  const said = (!flags.omit && messageOfProcess(finished.stdout.bytes(), finished.stderr.bytes())) || ''
  const isBrief = said !== '' && said.length <= LONGEST_REPEATED && !/[\n\ufffd]/.test(said)
  if (!isBrief && !wasStopped) return `toonsmith: exit status ${finished.status}\n`
  return `toonsmith: ${basename(program)} ${howItEnded(finished, flags)}${isBrief ? `: ${said}` : ''}\n`
}

function asFailure(program: string, finished: Finished, { stdout, stderr }: Shown, flags: RunFlags): Error {
  const { timedOut } = finished
  const nothing = stdout.length > 0 ? 'see its output' : 'it printed nothing'
  const said =
    messageOfProcess(
      (flags.maxTokens ?? flags.maxChars ?? flags.omit) === undefined ? finished.stdout.bytes() : stdout,
      stderr,
    ) ?? nothing
  const error = failure(
    timedOut ? 'TIMEOUT' : 'COMMAND_FAILED',
    `${program} ${howItEnded(finished, flags)}: ${said}`,
    timedOut ? 'it to finish in time' : 'exit status 0',
    timedOut ? 'Raise --timeout, or give it less to do.' : 'See its output and its standard error.',
  )
  const status = statusOf(finished)
  const outputBase64 = isUtf8(stdout) ? undefined : stdout.toString('base64')
  return withExtras(error, { status, json: { status, output: stdout.toString(), outputBase64 } })
}

import { toolError } from 'toonsmith/tools'
import { failure, warn, withExtras } from '../failure/failures.js'
import { print } from '../io/output.js'
import { standard } from '../io/standard-streams.js'
import { type PackFlags, packOptions } from '../pack/pack-input.js'
import { packProgramOutput } from '../pack/pack-program-output.js'
import { type Finished, runCaptured } from '../processes/capture.js'

interface RunFlags extends PackFlags {
  /** In milliseconds. */
  timeout?: number
  maxOutput?: number
  cwd?: string
  errorFormat?: string
}

/** As the `timeout` command reports it. */
const TIMED_OUT = 124

export async function run(command: string[], flags: RunFlags): Promise<void> {
  // A mistake in the flags should show before the program has had its effects.
  packOptions(flags)
  const finished = await runCaptured(command, {
    cwd: flags.cwd,
    timeoutMs: flags.timeout,
    cap: flags.maxOutput ?? 2 ** 24,
  })
  const failed = finished.status !== 0 || finished.timedOut
  const output = failed ? reportOf(command, finished, flags) : packProgramOutput(command, finished.stdout, flags)
  if (!failed) standard('stderr').write(finished.stderr.bytes())
  if (!failed || flags.errorFormat !== 'json') await print(output)
  if (failed) throw explain(command[0], finished, output.toString(), flags)
}

/** A failed program's output. No fault of ours in packing it may hide the failure itself. */
function reportOf(command: string[], { stdout }: Finished, flags: RunFlags): string | Buffer {
  try {
    return stdout.total === 0 ? '' : packProgramOutput(command, stdout, flags)
  } catch (error) {
    warn(`The output was left out. ${Object(error).message}`)
    return ''
  }
}

function explain(
  program: string,
  { status, signal, timedOut, stdout, stderr }: Finished,
  output: string,
  { timeout = 0 }: RunFlags,
): Error {
  const nothing = output ? 'see its report on standard output' : 'it printed nothing'
  const [{ text }] = toolError({ stdout: stdout.bytes(), stderr: stderr.bytes(), message: nothing }).content
  const how = timedOut
    ? `timed out after ${timeout / 1000} s and was stopped`
    : signal
      ? `was killed by ${signal}`
      : `failed with exit status ${status}`
  const error = failure(
    timedOut ? 'TIMEOUT' : 'COMMAND_FAILED',
    `${program} ${how}: ${text.replace(/^Error: /, '')}`,
    timedOut ? 'it to finish in time' : 'exit status 0',
    timedOut ? 'Raise --timeout, or give it less to do.' : 'Mend what it reports, and run it again.',
  )
  const exitStatus = timedOut ? TIMED_OUT : status
  return withExtras(error, { status: exitStatus, json: { status: exitStatus, output } })
}

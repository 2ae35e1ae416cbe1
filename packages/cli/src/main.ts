import { reportFailure, wantsJsonErrors } from './failure/report-failure.js'
import { runProgram } from './usage/run-program.js'

const words = process.argv.slice(2)

function fail(error: unknown): void {
  // An agent takes a hook's status and output for a verdict on its tool call.
  const isHook = words[0] === 'hook'
  const status = reportFailure(error, !isHook && wantsJsonErrors(words))
  process.exitCode = isHook ? 0 : status
}

runProgram(words).catch(fail)

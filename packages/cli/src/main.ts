import { reportFailure, wantsJsonErrors } from './failure/report-failure.js'
import { runProgram } from './usage/run-program.js'

const words = process.argv.slice(2)

function fail(error: unknown): void {
  process.exitCode = reportFailure(error, wantsJsonErrors(words))
}

runProgram(words).catch(fail)

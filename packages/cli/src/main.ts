#!/usr/bin/env node
import { reportFailure, wantsJsonErrors } from './failure/report-failure.js'
import { runProgram } from './usage/run-program.js'

const words = process.argv.slice(2)

function fail(error: unknown): void {
  process.exitCode = reportFailure(error, wantsJsonErrors(words))
}

// Write errors reach the code that wrote, through its callback. Without a listener they would also crash the process.
process.stdout.on('error', () => {})
process.stderr.on('error', () => {})

runProgram(words).catch(fail)

export type { JqOutcome, JqRunner } from '../settings/options.js'
export type { JqLimits } from './jq-process.js'
export { runJq } from './run-jq.js'

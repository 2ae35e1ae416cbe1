export type { JqOutcome, JqRunner } from '../present/ask/filter.js'
export type { JqLimits } from './jq-process.js'
export { runJq } from './run-jq.js'

export type { JqOutcome, JqRunner } from '../present/ask/filter.js'
export { type JqLimits, runJq } from './run-jq.js'

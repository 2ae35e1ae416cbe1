// The adapters that the command wraps in a process. The package does not export this entry, so nothing here is promised.
export { JqProcess } from '../jq/jq-process.js'
export { answerHook } from './claude-code.js'
export { presentRun } from './run.js'

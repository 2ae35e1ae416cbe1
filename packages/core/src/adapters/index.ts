// The adapters that the command wraps in a process. The package does not export this entry, so nothing here is promised.
export { type HookOptions, type HookOutcome, logEntryFor, rewriteEvent } from './claude-code.js'
export { type KeeperOf, type PresentedStreams, presentStreams, type Streams } from './streams.js'

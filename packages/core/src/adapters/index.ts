// The adapters that the command wraps in a process. The package does not export this entry, so nothing here is promised.
export {
  BUDGET_FOR_MOVED,
  type HookHost,
  type HookOptions,
  type HookOutcome,
  logEntryFor,
  openingWords,
  rewriteEvent,
} from './claude-code.js'
export { type KeeperOf, type PresentedStreams, presentStreams, type StreamOptions, type Streams } from './streams.js'

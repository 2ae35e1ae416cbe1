// What the command and the playground share with the library. The package does not export this entry, so nothing here
// is promised.

export { type HookHost, type HookOptions, rewriteEvent } from '../adapters/claude-code.js'
export { type Keeper, type PackedStreams, packStreams } from '../adapters/streams.js'
export { attempt, outcomeOf } from '../errors/attempt.js'
export { commandLine } from '../errors/command-line.js'
export { listNames, plural, withCommas } from '../errors/quote-input.js'
export { aboveFence } from '../formats/detect/code-fence.js'
export { markerOf } from '../formats/detect/marker-of.js'
export { parseContainer } from '../formats/json/read-json.js'
export { writeJson } from '../formats/json/write-json.js'
export { batchStartedBy, isCutBatchStart } from '../formats/notations/read-batches.js'
export { FORMATS, INPUT_FORMATS, OUTPUT_FORMATS } from '../formats/registry.js'
export { inBlocks } from '../formats/text-window.js'
export { accountFor } from '../mcp/account-for.js'
export { type Audit, auditLog } from '../mcp/audit/audit-log.js'
export { asCall, type Call, type Capture, type LoggedCall, tokensOf } from '../mcp/call-log.js'
export { checkConfig, type ProxyConfig } from '../mcp/config.js'
export { type RoutedLine, routeLine } from '../mcp/route-line.js'
export { type Routed, Session, type SessionOptions } from '../mcp/session.js'
export { isNotation } from '../notations/notation-table.js'
export { findUnmatched } from '../paths/select.js'
export { applyFilter, type JqOutcome, type JqRunner } from '../present/ask/filter.js'
export { respellList, startReadsBack } from '../present/long-list.js'
export { finalText, keysNamedBy, type OutputOptions, packOutput, reshapes } from '../present/presenter.js'
export {
  type Circumstances,
  type Data,
  doubtHeader,
  doubtOf,
  type Interpretation,
  interpret,
  type NotData,
  PLAIN_TEXT,
  type Reason,
  unreadable,
} from '../present/read/interpret.js'
export { reshape } from '../present/reshape.js'
export { respell } from '../present/respell.js'
export { type Origin, originOfCall, originOfCommand } from '../present/source/origin.js'
export { cheapest, spellingsOf, withNewline } from '../present/spellings.js'
export { foldText, legendsOf, prepareToFold } from '../present/text/fold-text.js'
export { compareRead, type Loss } from '../tokens/compare.js'
export { costliestFields } from '../tokens/costliest-fields.js'
export { counterFor } from '../tokens/count-tokens.js'
export { splitTokens, type TokenSpan } from '../tokens/split-tokens.js'
export { messageOfProcess } from '../tools/best-message.js'
export { fieldsOf, isObject, type ValueObject } from '../value/value.js'

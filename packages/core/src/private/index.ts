// What the command and the playground share with the library. The package does not export this entry, so nothing here
// is promised.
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
export { type HookHost, type HookOptions, rewriteEvent } from '../hook/rewrite-event.js'
export { cheapest, spellingsOf, withNewline } from '../interpret/cheapest.js'
export { foldText, legendsOf, prepareToFold } from '../interpret/fold-text.js'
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
} from '../interpret/interpret.js'
export { type Origin, originOfCall, originOfCommand } from '../interpret/origin.js'
export { respell } from '../interpret/respell.js'
export { respellList, startReadsBack } from '../interpret/respell-list.js'
export { accountFor } from '../mcp/account-for.js'
export { type Audit, auditLog } from '../mcp/audit/audit-log.js'
export { asCall, type Call, type Capture, type LoggedCall, tokensOf } from '../mcp/call-log.js'
export { checkConfig, type ProxyConfig } from '../mcp/config.js'
export { type RoutedLine, routeLine } from '../mcp/route-line.js'
export { type Routed, Session, type SessionOptions } from '../mcp/session.js'
export { isNotation } from '../notations/notation-table.js'
export { findUnmatched } from '../paths/select.js'
export { compareRead, type Loss } from '../tokens/compare.js'
export { costliestFields } from '../tokens/costliest-fields.js'
export { counterFor } from '../tokens/count-tokens.js'
export { splitTokens, type TokenSpan } from '../tokens/split-tokens.js'
export { applyFilter, type JqOutcome, type JqRunner } from '../tools/ask/filter.js'
export { messageOfProcess } from '../tools/best-message.js'
export { finalText, keysNamedBy, type OutputOptions, packOutput, reshapes } from '../tools/pack/pack-output.js'
export { type Keeper, type PackedStreams, packStreams } from '../tools/pack/pack-streams.js'
export { reshape } from '../tools/pack/reshape.js'
export { fieldsOf, isObject, type ValueObject } from '../value/value.js'

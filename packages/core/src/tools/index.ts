export { type Absorbed, type AbsorbRules, absorb, type Change } from '../absorb/absorb.js'
export { type LooseObjectMaker, looseInput } from '../absorb/loose-input.js'
export type { ArgumentsOf, StandardSchema, ToolSchema } from '../absorb/schema-source.js'
export { toModelOutput } from '../adapters/ai-sdk.js'
export type { ModelOutputOptions } from '../adapters/call-options.js'
export type { KitSettings } from '../adapters/kit-options.js'
export { pack, packText } from '../adapters/pack.js'
export { type CommandOutputOptions, packCommandOutput } from '../adapters/pack-command-output.js'
export { type Page, type PagePlace, page } from '../adapters/page.js'
export { unpack } from '../adapters/unpack.js'
export { type RequestContext, type ServerOptions, wrapServer } from '../adapters/wrap-server.js'
export { type WrapOptions, wrapTool } from '../adapters/wrap-tool.js'
export { type ToolCallContext, type ToolsOptions, wrapTools } from '../adapters/wrap-tools.js'
export {
  type Finding,
  type LintOptions,
  type LintReport,
  type LintRule,
  lintTools,
  type Severity,
} from '../lint/lint-tools.js'
export type { LoggedCall } from '../mcp/call-log.js'
export type { Store } from '../present/ask/store.js'
export type { FrameOptions, Notation, Omission, Packed, PackOptions, TextOptions } from '../present/options.js'
export { type ProgramCall, programsIn } from '../present/source/command.js'
export type { PartKind } from '../present/text/fold-text.js'
export type { Failure } from './best-message.js'
export { type Telling, type ToolResult, toolError } from './tool-error.js'

export { type Absorbed, type AbsorbRules, absorb, type Change } from '../absorb/absorb.js'
export { type LooseObjectMaker, looseInput } from '../absorb/loose-input.js'
export type { ArgumentsOf, StandardSchema, ToolSchema } from '../absorb/schema-source.js'
export { toModelOutput } from '../adapters/ai-sdk.js'
export type { ModelOutputOptions } from '../adapters/call-options.js'
export { pack, packText } from '../adapters/pack.js'
export { type CommandOutputOptions, packCommandOutput } from '../adapters/pack-command-output.js'
export { unpack } from '../adapters/unpack.js'
export { type WrapOptions, wrapTool } from '../adapters/wrap-tool.js'
export {
  type Finding,
  type LintOptions,
  type LintReport,
  type LintRule,
  lintTools,
  type Severity,
} from '../lint/lint-tools.js'
export type { FrameOptions, Notation, Omission, Packed, PackOptions, TextOptions } from '../present/options.js'
export type { PartKind } from '../present/text/fold-text.js'
export type { Failure } from './best-message.js'
export { type Telling, type ToolResult, toolError } from './tool-error.js'

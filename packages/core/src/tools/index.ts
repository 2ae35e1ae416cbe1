export { type CommandOutputOptions, packCommandOutput } from '../hook/pack-command-output.js'
export type { PartKind } from '../interpret/fold-text.js'
export { type Absorbed, type AbsorbRules, absorb, type Change } from './absorb/absorb.js'
export type { ArgumentsOf, StandardSchema, ToolSchema } from './absorb/schema-source.js'
export type { Failure } from './best-message.js'
export type { ModelOutputOptions } from './call-options.js'
export {
  type Finding,
  type LintOptions,
  type LintReport,
  type LintRule,
  lintTools,
  type Severity,
} from './lint/lint-tools.js'
export { type LooseObjectMaker, looseInput } from './loose-input.js'
export { pack } from './pack/pack.js'
export type { FrameOptions, Notation, Omission, Packed, PackOptions } from './pack/pack-options.js'
export { packText, type TextOptions } from './pack/pack-text.js'
export { unpack } from './pack/unpack.js'
export { toModelOutput } from './to-model-output.js'
export { type Telling, type ToolResult, toolError } from './tool-error.js'
export { type WrapOptions, wrapTool } from './wrap-tool.js'

export { type ComparedFormat, type CompareOptions, type Comparison, compare, type FormatCost } from './compare.js'
export type { FieldCost } from './costliest-fields.js'
export { countTokens, type Tokenizer, type TokenizerName } from './count-tokens.js'

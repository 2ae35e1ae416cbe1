export { type CompareOptions, type Comparison, compare } from './compare.js'
export { countTokens, type Tokenizer, type TokenizerName } from './count-tokens.js'

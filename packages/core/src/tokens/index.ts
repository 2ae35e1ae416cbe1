export { type CompareOptions, type Comparison, compare } from './compare.js'
export { cl100k_base, countTokens, type Tokenizer, type TokenizerName } from './count-tokens.js'

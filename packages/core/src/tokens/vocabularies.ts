import cl100k from 'gpt-tokenizer/bpeRanks/cl100k_base'
import o200k from 'gpt-tokenizer/bpeRanks/o200k_base'

/** In the command, the build replaces this module with one that loads a vocabulary when it is asked for. */
export const VOCABULARIES = { o200k_base: () => o200k, cl100k_base: () => cl100k }

import { fieldsOf, isObject, type Value } from '../../../value/value.js'

/** The tokens of one request. `input` has neither what was written to the cache nor what was read from it. */
export interface Usage {
  input: number
  cacheWrite: number
  cacheRead: number
  output: number
}

/** Where each maker puts a figure. A point leads into an object, unless the key itself has it. */
const PLACES = {
  input: 'input_tokens prompt_tokens inputTokens promptTokens promptTokenCount gen_ai.usage.input_tokens input',
  output:
    'output_tokens completion_tokens outputTokens completionTokens candidatesTokenCount gen_ai.usage.output_tokens output',
  thoughts: 'thoughtsTokenCount',
  /** Anthropic and pi count these apart from the input. */
  writeApart: 'cache_creation_input_tokens cacheWrite',
  readApart: 'cache_read_input_tokens cacheRead',
  /** All others count them as a part of it. */
  writeWithin: `input_tokens_details.cache_write_tokens input_token_details.cache_creation inputTokenDetails.cacheWriteTokens
    gen_ai.usage.cache_creation.input_tokens gen_ai.usage.cache_write.input_tokens`,
  readWithin: `input_tokens_details.cached_tokens prompt_tokens_details.cached_tokens input_token_details.cache_read
    inputTokenDetails.cacheReadTokens cachedInputTokens cached_input_tokens cachedContentTokenCount
    gen_ai.usage.cache_read.input_tokens`,
}

export function usageOf(given: Value | undefined): Usage | undefined {
  if (!isObject(given)) return undefined
  const find = (figure: keyof typeof PLACES): number | undefined =>
    PLACES[figure]
      .split(/\s+/)
      .map((place) => given[place] ?? place.split('.').reduce<Value | undefined>((at, key) => fieldsOf(at)[key], given))
      .find((found) => typeof found === 'number')
  const input = find('input')
  if (input === undefined) return undefined
  const [write = 0, read = 0] = [find('writeWithin'), find('readWithin')]
  return {
    input: Math.max(0, input - write - read),
    cacheWrite: find('writeApart') ?? write,
    cacheRead: find('readApart') ?? read,
    output: (find('output') ?? 0) + (find('thoughts') ?? 0),
  }
}

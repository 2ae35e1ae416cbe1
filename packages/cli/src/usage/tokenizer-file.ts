import { readFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { resolve } from 'node:path'
import type { Tokenizer } from 'toonsmith/tokens'
import { usageError } from '../failure/failures.js'

const loaded = new Map<string, Tokenizer>()

/** Counts as the model of a tokenizer.json does. As text it is the file's path, so that it can be passed on as a flag. */
export function tokenizerInFile(given: string): Tokenizer {
  const path = resolve(given)
  if (!loaded.has(path)) loaded.set(path, Object.assign(load(path), { toString: () => path, toJSON: () => path }))
  return loaded.get(path) as Tokenizer
}

function load(path: string): (text: string) => number {
  const library: typeof import('@huggingface/tokenizers') = createRequire(import.meta.url)('@huggingface/tokenizers')
  try {
    const tokenizer = new library.Tokenizer(JSON.parse(new TextDecoder().decode(readFileSync(path))), {})
    return (text) => tokenizer.encode(text, { add_special_tokens: false }).ids.length
  } catch (error) {
    throw usageError(
      `--tokenizer cannot use ${JSON.stringify(path)}: ${(error as Error).message}`,
      "o200k_base, cl100k_base, or the path of a model's tokenizer.json from Hugging Face",
      'For example: --tokenizer ./Qwen3-8B/tokenizer.json',
    )
  }
}

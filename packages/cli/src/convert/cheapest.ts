import { ToonsmithError, type Value } from 'toonsmith'
import { detectFormat, type WriteOptions, writeAs } from 'toonsmith/formats'
import { countTokens, type TokenizerName } from 'toonsmith/tokens'
import { withNewline } from '../io/output.js'

export interface Candidate {
  format: 'input' | 'json' | 'toon' | 'dense'
  text: string
  tokens: number
}

/** A value in one of our formats, with its tokens; `undefined` if the format cannot hold it. */
export function candidate(
  format: 'json' | 'toon' | 'dense',
  value: Value,
  options: WriteOptions,
  tokenizer?: TokenizerName,
): Candidate | undefined {
  try {
    const text = withNewline(writeAs(format, value, { ...options, indentSize: format === 'json' ? 0 : 2 }))
    return { format, text, tokens: countTokens(text, tokenizer) }
  } catch (error) {
    if (error instanceof ToonsmithError && error.code === 'LONE_SURROGATE') return undefined
    throw error
  }
}

/** The cheapest text that the command can read back without being told its format. A tie goes to the earlier. */
export function cheapest(
  value: Value,
  asItCame: string | undefined,
  options: WriteOptions,
  tokenizer?: TokenizerName,
): Candidate {
  const original: Candidate[] =
    asItCame === undefined ? [] : [{ format: 'input', text: asItCame, tokens: countTokens(asItCame, tokenizer) }]
  const ours = (['json', 'toon', 'dense'] as const).flatMap(
    (format) => candidate(format, value, options, tokenizer) ?? [],
  )
  const ranked = [...original, ...ours].sort((a, b) => a.tokens - b.tokens)
  return ranked.find(({ format, text }) => format !== 'toon' || isPlainlyToon(text)) as Candidate
}

function isPlainlyToon(text: string): boolean {
  let doubted = false
  const onWarning = (): void => {
    doubted = true
  }
  try {
    return detectFormat(text, { onWarning }) === 'toon' && !doubted
  } catch {
    return false
  }
}

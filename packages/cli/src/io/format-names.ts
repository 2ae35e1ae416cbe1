import { extname } from 'node:path'
import type { OutputFormat } from 'toonsmith/formats'
import { FORMAT_ALIASES, FORMATS, INPUT_FORMATS, OUTPUT_FORMATS } from 'toonsmith/private'

export type Target = OutputFormat | 'auto'
export const TARGETS: Target[] = ['auto', ...OUTPUT_FORMATS]
/** Those that an extension always names. A `.toml` or `.md` file is text, unless it is being converted to data. */
export const FORMATS_OF_FILES = INPUT_FORMATS.filter((name) => !FORMATS[name].isOnlyByName)

const CHOICE_ALIASES = new Map([...FORMAT_ALIASES, ['o200k', 'o200k_base'], ['cl100k', 'cl100k_base']])

/** The one of `choices` that `word` names, in any letter case and by any alias. */
export function choiceNamed<T extends string>(word: string, choices: readonly T[]): T | undefined {
  const name = word.toLowerCase().replace(/^\./, '')
  return choices.find((choice) => choice === name || choice === CHOICE_ALIASES.get(name))
}

export function formatOfPath<T extends string>(path: string | undefined, choices: readonly T[]): T | undefined {
  return choiceNamed(extname(path ?? ''), choices)
}

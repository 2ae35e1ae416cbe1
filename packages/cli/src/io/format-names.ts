import { extname } from 'node:path'
import type { InputFormat } from 'toonsmith/formats'
import { FORMAT_ALIASES } from '../usage/guesses.js'

export const INPUT_FORMATS: InputFormat[] = ['json', 'jsonl', 'xml', 'yaml', 'csv', 'tsv', 'toon', 'dense', 'lines']
export const TARGETS = [
  'toon',
  'dense',
  'auto',
  'lines',
  'json',
  'jsonl',
  'xml',
  'yaml',
  'csv',
  'tsv',
  'markdown',
] as const
export type Target = (typeof TARGETS)[number]

/** The one of `choices` that `word` names, in any letter case and by any alias. */
export function choiceNamed<T extends string>(word: string, choices: readonly T[]): T | undefined {
  const name = word.toLowerCase().replace(/^\./, '')
  return choices.find((choice) => choice === name || choice === FORMAT_ALIASES.get(name))
}

export function formatOfPath<T extends string>(path: string | undefined, choices: readonly T[]): T | undefined {
  return choiceNamed(extname(path ?? ''), choices)
}

/** Whether it is TOON or one of its kin, which convert to JSON by default. */
export function isNotation(format: string | undefined): boolean {
  return format === 'toon' || format === 'dense' || format === 'lines'
}

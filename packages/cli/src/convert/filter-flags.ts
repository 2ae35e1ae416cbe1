import type { ToonsmithError } from 'toonsmith'
import { readAs } from 'toonsmith/formats'
import { usageError } from '../failure/failures.js'
import type { JqFlags } from '../processes/jq-flags.js'

export interface FilterFlags extends JqFlags {
  jq?: string
  rawOutput?: boolean
  /** Names and values take turns. */
  arg?: string[]
  argjson?: string[]
  exitStatus?: boolean
  each?: boolean
  follow?: boolean
}

export function checkFilterFlags(flags: FilterFlags, to: string | undefined): void {
  const { jq, rawOutput, arg, argjson, exitStatus, each, follow } = flags
  const given = { '-r': rawOutput, '--arg': arg, '--argjson': argjson, '--exit-status': exitStatus, '--each': each }
  const [idle] = Object.entries(given).find(([, value]) => value && jq === undefined) ?? []
  if (idle)
    throw usageError(
      `${idle} has no filter to go with`,
      '--jq FILTER',
      `For example: --jq '.name' ${idle.startsWith('--arg') ? `${idle} limit 5` : idle}`,
    )
  if (jq !== undefined && follow && !each)
    throw usageError(
      '--follow never has a whole input to filter',
      '--each with --jq',
      'Add --each, which runs the filter on each record.',
    )
  if (rawOutput && to !== undefined && !['json', 'jsonl', 'yaml'].includes(to))
    throw usageError(
      `-r does not go with --to ${to}`,
      'json, jsonl or yaml, for outputs that are no strings',
      'Leave out one of them.',
    )
  optionsForJq(flags)
}

/** `--arg` and `--argjson`, as jq takes them. */
export function optionsForJq({ arg = [], argjson = [] }: FilterFlags): string[] {
  return Object.entries({ '--arg': arg, '--argjson': argjson }).flatMap(([flag, words]) => {
    if (words.length % 2 === 1)
      throw usageError(`${flag} lacks its value`, 'a name and then a value', `For example: ${flag} limit 5`)
    return words.flatMap((word, at) => (at % 2 === 0 ? [flag, word] : flag === '--arg' ? word : checkedJson(word)))
  })
}

function checkedJson(text: string): string {
  try {
    readAs('json', text)
    return text
  } catch (error) {
    throw usageError(
      `--argjson: ${(error as ToonsmithError).problem}`,
      'a JSON value',
      'For text, use --arg NAME TEXT.',
    )
  }
}

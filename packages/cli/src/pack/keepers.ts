import type { Keeper } from 'toonsmith/private'
import { commandLine } from 'toonsmith/private'
import { SavedOutput } from './saved-output.js'

/** Saves a stream that is cut, and words the command that asks the saved file. It never runs the program again. */
export function keeperOf(
  stream: 'out' | 'err',
  bytes: Buffer,
  { maxTokens, isData, wasCapped }: { maxTokens: number; isData: boolean; wasCapped?: boolean },
): Keeper {
  const file = new SavedOutput(stream)
  const command = commandLine(['pack', file.path, '--max-tokens', `${maxTokens}`, '--search', 'TEXT'])
  const others = isData ? ' (or --jq FILTER, or --offset N)' : ''
  return {
    more: () => `${wasCapped ? 'Saved, but for what --max-output cut' : 'Saved whole'}: ${command}${others}`,
    keep() {
      const reason = file.save(bytes)
      return reason && `The whole output could not be saved (${reason}).`
    },
  }
}

import type { KeeperOf } from 'toonsmith/adapters'
import { commandLine } from 'toonsmith/private'
import type { Finished } from '../processes/capture.js'
import { SavedOutput } from './saved-output.js'

/**
 * Saves each stream that is cut, and words the command that asks the saved file. It never runs the program again.
 *
 * @param captured What the program printed, if that is not simply the text that is presented.
 */
export function savingStreams(maxTokens: number, captured?: Pick<Finished, 'stdout' | 'stderr'>): KeeperOf {
  return (stream) => ({
    placeFor({ what, text = '' }) {
      const file = new SavedOutput(stream === 'stdout' ? 'out' : 'err')
      const command = commandLine(['pack', file.path, '--max-tokens', `${maxTokens}`, '--search', 'TEXT'])
      const others = what.kind === 'data' ? ' (or --jq FILTER, or --offset N)' : ''
      const saved = captured?.[stream].wasCapped ? 'Saved, but for what --max-output cut' : 'Saved whole'
      return {
        directions: [() => `${saved}: ${command}${others}`, undefined],
        keep() {
          const reason = file.save(captured?.[stream].bytes() ?? Buffer.from(text))
          return reason && `The whole output could not be saved (${reason}).`
        },
      }
    },
  })
}

import type { KeeperOf } from 'toonsmith/adapters'
import type { Interpretation, Keeper } from 'toonsmith/present'
import { oneRecord } from 'toonsmith/present'
import { commandLine } from 'toonsmith/private'
import type { Finished } from '../processes/capture.js'
import { SavedOutput } from './saved-output.js'

/**
 * Saves each stream that is cut, and words the command that asks the saved file. It never runs the program again.
 *
 * @param captured What the program printed, if that is not simply the text that is presented.
 */
export function savingStreams(maxTokens: number, captured?: Pick<Finished, 'stdout' | 'stderr'>): KeeperOf {
  const files = new Map<string, SavedOutput>()
  return (stream) => ({
    placeFor({ what, text = '' }) {
      // One output that is fitted again and again is saved once.
      const file = (captured && files.get(stream)) ?? new SavedOutput(stream === 'stdout' ? 'out' : 'err')
      files.set(stream, file)
      const saved = captured?.[stream].wasCapped ? 'Saved, but for what --max-output cut' : 'Saved whole'
      return {
        directions: directionsTo(file.path, saved, what, maxTokens),
        keep() {
          const reason = file.save(captured?.[stream].bytes() ?? Buffer.from(text))
          return reason && `The whole output could not be saved (${reason}).`
        },
      }
    },
  })
}

export function inFileAlready(path: string, maxTokens: number): Keeper {
  return {
    placeFor: ({ what }) => ({ directions: directionsTo(path, 'Saved whole', what, maxTokens), keep: () => undefined }),
  }
}

function directionsTo(path: string, saved: string, { kind }: Interpretation, maxTokens: number): Place['directions'] {
  const command = commandLine(['pack', path, '--max-tokens', `${maxTokens}`, '--search', 'TEXT'])
  const others = kind === 'data' ? '--jq FILTER, or --offset N' : '--regex PATTERN, or --lines A-B'
  return [({ record }) => `${saved}: ${command} (or ${others})${record ? `. ${oneRecord(record)}` : ''}`, undefined]
}

type Place = NonNullable<ReturnType<Keeper['placeFor']>>

import { readFileSync } from 'node:fs'
import { type PackOptions, pack, packText } from 'toonsmith/tools'
import { withoutEscapes } from '../../../packages/core/src/syntax/escapes.js'
import { inRoot } from '../locations.js'

export type FailureSet = 'tuning' | 'held-out'

interface Failure {
  name?: string
  place?: string
  values: string[]
}

interface Recording {
  name: string
  kind: 'failing' | 'log' | 'passing'
  verdict?: string
  failures: Failure[]
}

/** How many of a recording's distinct failures a cut shows. */
export interface Shown {
  /** With name and values. */
  failures: number
  /** With the place too. */
  placed: number
  hasVerdict: boolean
  tokens: number
}

export interface FailureResult extends Pick<Recording, 'name' | 'kind'> {
  failures: number
  digest: Shown
  /** The baseline: the start and the end. */
  ends: Shown
}

export const FAILURE_BUDGET = 1000

export function readRecording(set: FailureSet, name: string): string {
  return readFileSync(inRoot('bench/failures', set, name), 'utf8')
}

export function measureFailures(set: FailureSet): FailureResult[] {
  const recordings: Recording[] = JSON.parse(readRecording(set, 'labels.json'))
  return recordings.map(({ name, kind, verdict, failures }) => {
    const output = readRecording(set, `${name}.txt`)
    const judge = ({ text, tokens }: { text: string; tokens: number }): Shown => {
      const plain = withoutEscapes(text)
      const shows = (words: (string | undefined)[]): boolean => words.every((word) => plain.includes(word ?? ''))
      const shown = failures.filter((failure) => shows([failure.name, ...failure.values]))
      return {
        failures: shown.length,
        placed: shown.filter(({ place }) => shows([place])).length,
        hasVerdict: shows([verdict]),
        tokens,
      }
    }
    const digest: PackOptions = { maxTokens: FAILURE_BUDGET, fold: true, keep: 'unusual' }
    const ends = packText(withoutEscapes(output), { maxTokens: FAILURE_BUDGET, keep: 'ends' })
    return { name, kind, failures: failures.length, digest: judge(pack(output, digest)), ends: judge(ends) }
  })
}

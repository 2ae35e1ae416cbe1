import { packText } from 'toonsmith/tools'
import { race } from '../speed/race.js'
import { readRecording } from './measure-failures.js'

/** The time to digest a text, as a multiple of the time to fold it. */
export interface DigestSpeed {
  name: string
  megabytes: number
  ratio: number
}

const SOURCES = ['python-logging', 'node-test-tap', 'gcc-make', 'tsc']

/** A recording over and over, with other numbers each time. */
function grown(name: string, megabytes: number): string {
  const once = readRecording('tuning', `${name}.txt`)
  const copies = Array.from({ length: Math.ceil((megabytes * 1e6) / once.length) }, (_, copy) =>
    once.replace(/\d{2,4}\b/g, (digits) =>
      `${(Number(digits) + copy) % 10 ** digits.length}`.padStart(digits.length, '0'),
    ),
  )
  return copies.join('')
}

export function measureDigestSpeed(): DigestSpeed[] {
  return SOURCES.flatMap((name) =>
    [5, 50].map((megabytes) => {
      const text = grown(name, megabytes)
      const contestants = {
        fold: () => packText(text, { fold: true }),
        digest: () => packText(text, { fold: true, keep: 'unusual', maxTokens: 1000 }),
      }
      const { fold, digest } = race(contestants, 1, 0)
      return { name, megabytes, ratio: digest / fold }
    }),
  )
}

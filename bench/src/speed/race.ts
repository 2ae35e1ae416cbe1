import { median } from '../statistics.js'

export type Contestants<Name extends string> = Record<Name, () => unknown>

/**
 * Times several functions in turn, round after round, so that a noisy moment hits them all alike. Returns each one's
 * median milliseconds per call.
 */
export function race<Name extends string>(
  contestants: Contestants<Name>,
  rounds = 9,
  sliceMs = 40,
): Record<Name, number> {
  const entries = Object.entries(contestants) as [Name, () => unknown][]
  const samples = entries.map((): number[] => [])
  for (let round = -2; round < rounds; round++) {
    for (const [index, [, run]] of entries.entries()) {
      const time = timeSlice(run, sliceMs)
      if (round >= 0) samples[index].push(time)
    }
  }
  return Object.fromEntries(entries.map(([name], index) => [name, median(samples[index])])) as Record<Name, number>
}

function timeSlice(run: () => unknown, sliceMs: number): number {
  const start = performance.now()
  let calls = 0
  do {
    run()
    calls++
  } while (performance.now() - start < sliceMs)
  return (performance.now() - start) / calls
}

/** Joins a string that was built piece by piece. Engines put that off until it is read, and it belongs in the time. */
export function flat(text: string): string {
  text.charCodeAt(text.length >> 1)
  return text
}

import { distance } from 'fastest-levenshtein'

const LONGEST_COMPARED = 200

/** The `count` candidates most like `wanted`. A path is also judged by its last key alone. */
export function nearest(wanted: string, candidates: readonly string[], count = 3): string[] {
  const fold = (text: string): string => text.slice(-LONGEST_COMPARED).toLowerCase()
  const lastKey = (text: string): string => text.slice(text.lastIndexOf('.') + 1)
  const target = fold(wanted)
  const score = (candidate: string): number =>
    Math.min(distance(target, fold(candidate)), distance(lastKey(target), lastKey(fold(candidate))) + 0.5)
  return candidates
    .map((candidate) => ({ candidate, score: score(candidate) }))
    .sort((a, b) => a.score - b.score)
    .slice(0, count)
    .map(({ candidate }) => candidate)
}

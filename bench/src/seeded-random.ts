export interface Random {
  /** From 0 up to, but not including, `limit`. */
  below(limit: number): number
  pick<T>(choices: readonly T[]): T
}

/** A small linear congruential generator: the same seed gives the same data on every machine. */
export function seededRandom(seed: number): Random {
  let state = seed >>> 0
  const below = (limit: number): number => {
    state = (Math.imul(state, 1_664_525) + 1_013_904_223) >>> 0
    return Math.floor((state / 2 ** 32) * limit)
  }
  return { below, pick: (choices) => choices[below(choices.length)] }
}

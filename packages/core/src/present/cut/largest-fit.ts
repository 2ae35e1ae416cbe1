export interface Sized {
  /** Exact up to twice the budget. Beyond that it may be `Infinity`. */
  tokens: number
}

export interface Fit<Attempt> {
  size: number
  attempt: Attempt
}

/**
 * Finds about the largest size up to `most` whose attempt fits the budget, given one that does. Tokens grow nearly in
 * step with size, so it aims by proportion, and never tries a size much larger than what fits. Only an attempt that
 * was counted and fits is ever returned.
 *
 * @param precision It stops when the fitting and the failing size are this close.
 * @param guess The size to try first.
 */
export function largestFit<Attempt extends Sized>(
  start: Fit<Attempt>,
  most: number,
  budget: number,
  tryWith: (size: number) => Attempt,
  precision = 1,
  guess = 0,
): Fit<Attempt> {
  let best = start
  let over: Fit<Attempt> | undefined
  for (let round = 0; best.size < most && (over === undefined || over.size - best.size > precision); round++) {
    const [from, to] = over ? [best, over] : [start, best]
    const perUnit = (to.attempt.tokens - from.attempt.tokens) / (to.size - from.size)
    const aimed =
      perUnit > 0 && Number.isFinite(perUnit) ? Math.floor((budget - best.attempt.tokens) / perUnit) : undefined
    const reach = over && aimed !== undefined ? aimed : Math.max(8 * precision, 7 * best.size)
    // Every third round halves the gap or doubles the size, which bounds the rounds when tokens are far from linear.
    const steady = over ? (over.size - best.size) >> 1 : best.size
    const step = round % 3 === 2 && round > 2 ? steady : Math.min(aimed ?? (over ? steady : reach), reach)
    const next = round === 0 && guess > best.size ? guess : best.size + Math.max(step, precision)
    const size = Math.min(next, over ? over.size - 1 : most)
    const fit = { size, attempt: tryWith(size) }
    if (fit.attempt.tokens <= budget) best = fit
    else over = fit
  }
  return best
}

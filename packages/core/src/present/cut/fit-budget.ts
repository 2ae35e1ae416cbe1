import type { Frame } from '../frame.js'
import { type Fit, largestFit, type Sized } from './largest-fit.js'
import { type Pager, type Portion, WHOLE } from './pager.js'

/** No text packs more characters than this into a token, so a heavier value is not worth trying whole. */
export const MOST_CHARACTERS_PER_TOKEN = 128
const SHORT_ENVELOPE = 400
const LEAST_FOR_ENVELOPE = 0.3
const WELL_USED = 0.6

/**
 * Chooses how much of a value to show. It gives up as little as it can, in this order: records at the end, which the
 * next page brings; then the long parts of what stands around them; then part of a record that is too long for a page.
 *
 * @param likelyShare About how much of the records will fit, if that is known. It only saves attempts.
 */
export function fitBudget<Attempt extends Sized>(
  pager: Pager,
  frame: Frame,
  render: (portion: Portion) => Attempt,
  likelyShare = 0,
): Attempt {
  const { budget, offset } = frame
  const remaining = Math.max(0, pager.total - offset)
  const everything: Portion = { offset, count: remaining, last: WHOLE, rest: WHOLE }
  if (budget === WHOLE) return render(everything)
  const roomy = budget * MOST_CHARACTERS_PER_TOKEN
  const whole = pager.weighsAtMost(roomy) ? render(everything) : undefined
  if (whole && whole.tokens <= budget) return whole

  const attempt = (portion: Portion): Fit<Attempt> & { portion: Portion } => ({
    size: 0,
    attempt: render(portion),
    portion,
  })
  const fits = (tried: Fit<Attempt>): boolean => tried.attempt.tokens <= budget
  const grow = (from: ReturnType<typeof attempt>, part: 'count' | 'last' | 'rest', limit = budget): typeof from => {
    const [most, precision] = part === 'count' ? [remaining, 1] : [roomy, Math.ceil(budget / 50)]
    const start = { size: from.portion[part], attempt: from.attempt }
    const guess = part === 'count' ? Math.floor(remaining * likelyShare) : 0
    const best = largestFit(start, most, limit, (size) => render({ ...from.portion, [part]: size }), precision, guess)
    return { ...best, portion: { ...from.portion, [part]: best.size } }
  }

  // "Whole" is a generous allowance here, so that nothing huge is ever written out just to be found too long.
  const count = Math.min(1, remaining)
  let best = attempt({ offset, count, last: roomy, rest: roomy })
  if (!fits(best)) {
    // The notice of a cut can be longer than a short envelope, so the least is one or the other.
    const [least] = [0, SHORT_ENVELOPE]
      .map((rest) => attempt({ offset, count, last: 0, rest }))
      .sort((a, b) => a.attempt.tokens - b.attempt.tokens)
    const alone = attempt({ offset, count, last: roomy, rest: 0 })
    if (!fits(least) && !fits(alone)) throw frame.tooSmall(Math.min(least.attempt.tokens, whole?.tokens ?? WHOLE))
    // What stands around the records says what they are. Later pages need not say it again.
    const share = offset > 0 ? 0 : Math.max(LEAST_FOR_ENVELOPE, 1 - pager.share)
    const around = fits(least)
      ? grow(least, 'rest', least.attempt.tokens + (budget - least.attempt.tokens) * share)
      : alone
    best = attempt({ ...around.portion, last: roomy })
    if (!fits(best) && offset > 0 && fits(alone)) best = alone
    if (!fits(best)) return grow(grow(around, 'last'), 'rest').attempt
    best = grow(best, 'rest', (budget + best.attempt.tokens) / 2)
  }
  best = grow(best, 'count')

  const shown = best.portion.count
  const nextIsTooLong = (): boolean => !fits(attempt({ ...best.portion, offset: offset + shown, count: 1 }))
  // The next page of a window starts with that record, where it has the most room.
  if (shown < remaining && !pager.window && best.attempt.tokens < budget * WELL_USED && nextIsTooLong()) {
    const withPart = attempt({ ...best.portion, count: shown + 1, last: 0 })
    if (fits(withPart)) return grow(withPart, 'last').attempt
  }
  return grow(best, 'rest').attempt
}

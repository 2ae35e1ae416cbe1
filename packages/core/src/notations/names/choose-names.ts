import { estimateText } from '../folded/plan/estimate-tokens.js'
import { SIGN } from './name-syntax.js'

/** A reader must keep them all in mind. */
const MOST_NAMES = 12
// In tokens. Prices are estimates, so a name must save enough for the estimate to be somewhat wrong.
const DECLARATION = 6
const LEAST_SAVING = 2
const LEAST_SHARE_SAVED = 0.15
const LEAST_SAVING_PER_USE = 1

/**
 * One place where a name could stand. Places are numbered so that those inside a value come just before the value's
 * own: it covers the places `first` to `place`.
 */
export interface Use {
  first: number
  place: number
  /** Of what the name would replace there. */
  price: number
}

/** Something that repeats. */
export interface Repeat {
  uses: Use[]
  /** Of writing it out in a declaration. It is more than that of anything inside it. */
  price: number
  /** What it might be called, the best first. */
  words(): string[]
}

/** The repeats that are worth a name, with their names. Of two that overlap, a printer must prefer the earlier. */
export function chooseNames<Each extends Repeat>(repeats: Each[], places: number): Map<Each, string> {
  const chosen = new Map<Each, string>()
  const cover = new Cover(places)
  let open = repeats.filter((repeat) => repeat.uses.length > 1 && pays(repeat, cover.gainOf(repeat, CHEAPEST_NAME)))
  const words = new Map(open.map((repeat) => [repeat, repeat.words()]))
  while (open.length > 0 && chosen.size < MOST_NAMES) {
    const taken = new Set(chosen.values())
    const offers = open
      .map((repeat) => {
        const name = freeName(words.get(repeat) as string[], taken)
        return { repeat, name, gain: cover.gainOf(repeat, priceOfName(name)) }
      })
      .filter(({ repeat, gain }) => pays(repeat, gain))
    if (offers.length === 0) break
    const best = offers.reduce((a, b) => (b.gain - b.repeat.price > a.gain - a.repeat.price ? b : a))
    chosen.set(best.repeat, best.name)
    if (chosen.size === MOST_NAMES) dropOvertaken(chosen, cover)
    cover.apply(outermostFirst(chosen))
    open = offers.map(({ repeat }) => repeat).filter((repeat) => repeat !== best.repeat)
  }
  if (chosen.size > 1) dropOvertaken(chosen, cover)
  return outermostFirst(chosen)
}

const CHEAPEST_NAME = 2
const priceOfName = (name: string): number => 1 + estimateText(name, SIGN.length, name.length)

function pays({ price }: Repeat, gain: number): boolean {
  return gain * (1 - LEAST_SHARE_SAVED) - price - DECLARATION >= LEAST_SAVING
}

function freeName(words: string[], taken: Set<string>): string {
  let name = words.map((word) => SIGN + word).find((each) => !taken.has(each))
  for (let number = 2; name === undefined || taken.has(name); number++) name = `${SIGN}${words[0]}${number}`
  return name
}

function outermostFirst<Each extends Repeat>(names: Map<Each, string>): Map<Each, string> {
  return new Map([...names].sort(([a], [b]) => b.price - a.price))
}

/** A longer stem, or a whole object, takes over uses of an earlier name, which may then no longer pay. */
function dropOvertaken(chosen: Map<Repeat, string>, cover: Cover): void {
  const all = outermostFirst(chosen)
  for (const [repeat, name] of all) {
    cover.apply(new Map([...all].filter(([each]) => each !== repeat)))
    if (pays(repeat, cover.gainOf(repeat, priceOfName(name)))) continue
    chosen.delete(repeat)
    all.delete(repeat)
  }
}

/** What a set of names saves at each place. */
class Cover {
  /** Of the name that has taken each place, or the value around it: the price of its declaration. */
  private readonly takenBy: Float64Array
  /** The sum over all places before this one. */
  private readonly saved: Float64Array

  constructor(places: number) {
    this.takenBy = new Float64Array(places)
    this.saved = new Float64Array(places + 1)
  }

  apply(outermostFirst: Map<Repeat, string>): void {
    const { takenBy, saved } = this
    takenBy.fill(0)
    saved.fill(0)
    for (const [repeat, name] of outermostFirst) {
      const namePrice = priceOfName(name)
      for (const { first, place, price } of repeat.uses) {
        if (takenBy[place] !== 0) continue
        for (let inside = first; inside <= place; inside++) takenBy[inside] = repeat.price
        saved[place + 1] = price - namePrice
      }
    }
    for (let place = 1; place < saved.length; place++) saved[place] += saved[place - 1]
  }

  /** What one more name would save in its uses. */
  gainOf(repeat: Repeat, namePrice: number): number {
    const { takenBy, saved } = this
    let [gain, count] = [0, 0]
    for (const { first, place, price } of repeat.uses) {
      if (takenBy[place] >= repeat.price) continue
      gain += price - namePrice - (saved[place + 1] - saved[first])
      count++
    }
    return gain > count * LEAST_SAVING_PER_USE ? gain : 0
  }
}

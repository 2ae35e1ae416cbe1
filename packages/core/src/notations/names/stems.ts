import { Char, isDigit } from '../../syntax/char.js'
import { estimateText } from '../folded/plan/estimate-tokens.js'
import type { Repeat, Use } from './choose-names.js'
import { wordsForStem } from './name-words.js'

/** A stem is the start of a URL or a path, up to a slash or to its end. */

const URL_OR_PATH = /^(?:[a-z][a-z\d+.-]*:\/\/[^\s"<>\\]+|[\p{L}\p{N}_.@~/-][\p{L}\p{N}_.@~%/()[\]-]*)$/u
const LONGEST_ADDRESS = 2000
const SHORTEST_STEM = 16
const MOST_STEPS = 12
/** In `2024/05/01`, a slash is part of a time. */
const WITHIN_A_DATE = /(?<=\/\d{4}|\/\d{4}\/\d\d?)\/\d\d?(?:\/|$)/y

export function isAddress(text: string): boolean {
  return text.length >= SHORTEST_STEM && text.length <= LONGEST_ADDRESS && text.includes('/') && URL_OR_PATH.test(text)
}

/** Whether a name for `stem` may stand at the start of an address. */
export function startsWithStem(address: string, stem: string): boolean {
  const { length } = stem
  // The slash is the cheaper test, and rules out most stems.
  if (address.length !== length && address.charCodeAt(length) !== Char.Slash) return false
  WITHIN_A_DATE.lastIndex = length
  return address.slice(0, length) === stem && !(isDigit(address.charCodeAt(length + 1)) && WITHIN_A_DATE.test(address))
}

export interface Stem extends Repeat {
  stem: string
}

interface Step {
  stem: string
  places: number[]
  next: Map<string, Step> | undefined
}

/** Counts the stems of addresses, in a tree of their steps. */
export class StemCensus {
  private readonly root: Step = { stem: '', places: [], next: undefined }

  /** @param isWhole `false` if more follows it that is not known, so that its last step is no stem. */
  add(address: string, place: number, isWhole = true): void {
    const query = address.search(/[?#{]/)
    const last = query < 0 ? address.length : query
    let step = this.root
    for (let depth = 0; depth < MOST_STEPS && step.stem.length < address.length; depth++) {
      const slash = address.indexOf('/', Math.max(step.stem.length + 1, SHORTEST_STEM))
      const end = slash < 0 || slash > last ? address.length : slash
      if (end === address.length && !isWhole) return
      const piece = address.slice(step.stem.length, end)
      step.next ??= new Map()
      if (!step.next.has(piece)) step.next.set(piece, { stem: address.slice(0, end), places: [], next: undefined })
      step = step.next.get(piece) as Step
      if (startsWithStem(address, step.stem)) step.places.push(place)
    }
  }

  repeats(): Stem[] {
    const found: Stem[] = []
    const steps = [this.root]
    for (const { stem, places, next } of steps) {
      const longer = [...(next?.values() ?? [])].filter((step) => step.places.length > 1 || step.next)
      for (const step of longer) steps.push(step)
      const isOutdone = longer.some((step) => step.places.length === places.length)
      if (places.length < 2 || isOutdone || /(?:^|[:/])\/?$/.test(stem)) continue
      const price = estimateText(stem, 0, stem.length)
      const uses = places.map((place): Use => ({ first: place, place, price }))
      found.push({ stem, price, uses, words: () => wordsForStem(stem) })
    }
    return found
  }
}

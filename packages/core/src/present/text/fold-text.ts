import { plural } from '../../errors/quote-input.js'
import { writeJson } from '../../formats/json/write-json.js'
import type { DenseOptions } from '../../notations/dense/encode-dense.js'
import { printDense } from '../../notations/dense/encode-dense.js'
import { encodeFolded, type FoldedOptions } from '../../notations/folded/encode-folded.js'
import { markedBy } from '../../notations/notation-table.js'
import { isDiff } from '../../syntax/diff-hunks.js'
import { END_MARKER } from '../../syntax/markers.js'
import { cheapest, type Spelling } from '../../tokens/cheapest.js'
import type { Counter } from '../../tokens/counter.js'
import type { Value } from '../../value/value.js'
import type { Job } from '../job.js'
import { denseInOrder } from '../spellings.js'
import { withoutColours } from './colours.js'
import { findJsonParts, hasOneOrderOfKeys, isSpelledAsWeWould } from './json-parts.js'
import { showsProgress, withoutErased, withoutRedraws } from './redraws.js'

/** How one stretch of folded output is written. Parts follow each other and never nest, and each decodes alone. */
export type PartKind = 'text' | 'folded' | 'dense' | 'json'

export interface FoldedText {
  text: string
  parts: PartKind[]
}

/** Reading a folded text takes some effort, so it must save this share of its tokens. */
const LEAST_SAVING = 0.05
/** Shorter JSON than this has nothing to gain. */
const SHORTEST_JSON = 40
/** In tokens. */
const LONGEST_NOTICE = 100

/** What folding starts from. */
export interface Prepared {
  /** With the same lines as the text had. */
  text: string
  /** With every frame of a line that was redrawn. */
  searchable: string
  /** Says what went, if words did. */
  notice?: string
}

/** Takes out what only a terminal needs. `undefined` for a diff, for words that colour marks, or for our own output. */
export function prepareToFold(given: string, count: Counter): Prepared | undefined {
  const searchable = isDiff(given) ? undefined : withoutColours(given)
  const isMarked = searchable?.match(/^~.*/gm)?.some((line) => markedBy(line) || line.trimEnd() === END_MARKER)
  if (searchable === undefined || isMarked) return undefined
  const erased = withoutErased(given)
  const onScreen = erased.dropped.length === 0 ? searchable : (withoutColours(erased.text) ?? searchable)
  const redrawn = withoutRedraws(onScreen)
  const dropped = [...erased.dropped, ...redrawn.dropped]
  const notice = `[${plural(dropped.length, 'earlier frame')} of progress left out]`
  const pays = dropped.length > 0 && count(dropped.join('\r'), LONGEST_NOTICE) > count(`${notice}\n`)
  if (pays || !erased.dropped.every(showsProgress)) return { text: redrawn.text, searchable, notice }
  // A counter or a spinner that was erased is not worth a word.
  return { text: redrawn.dropped.length === 0 ? redrawn.text : onScreen, searchable }
}

/**
 * Re-encodes the JSON in a prepared text and folds what stands around it, each only where that pays.
 *
 * @param limit Beyond this many tokens, it no longer matters which spelling is the cheapest.
 */
export function foldText(text: string, { options, notations, count }: Job, limit?: number): FoldedText {
  const parts: Spelling<PartKind>[] = []
  let done = 0
  const addText = (end: number): void => {
    const plain = { notation: 'text', text: text.slice(done, end) } as const
    if (end > done) parts.push(options.reader === 'small' ? plain : foldIfItPays(plain.text, options, count, limit))
  }
  const found = findJsonParts(text)
  for (const { start, end, values } of found) {
    const asItCame = text.slice(start, end)
    const dense = (): string | undefined =>
      notations.includes('dense') ? denseOf(values, found.length > 1, options) : undefined
    const best =
      asItCame.length < SHORTEST_JSON || !isSpelledAsWeWould(asItCame, values)
        ? undefined
        : cheapestJson(asItCame, values, dense(), count, limit)
    if (best === undefined || best.notation === 'text') continue
    addText(start)
    done = text.indexOf('\n', end) + 1 || text.length
    parts.push({ notation: best.notation, text: best.text + text.slice(end, done) })
  }
  addText(text.length)
  return { text: parts.map((part) => part.text).join(''), parts: parts.map((part) => part.notation) }
}

/** Never TOON, which has no end. */
function cheapestJson(
  text: string,
  values: Value[],
  dense: string | undefined,
  count: Counter,
  limit?: number,
): Spelling<PartKind> {
  const spellings: Spelling<PartKind>[] = [
    ...(dense === undefined ? [] : [{ notation: 'dense', text: dense } as const]),
    { notation: 'json', text: values.map((value) => writeJson(value)).join('\n') },
    { notation: 'text', text },
  ]
  return cheapest(spellings, count, limit)
}

/**
 * A header moves defaults to its end, and gives all records one order of keys. That must not hide a difference in order,
 * be it between the records or from another document in the same text. `undefined` if it would.
 */
function denseOf(values: Value[], hasNeighbours: boolean, options: DenseOptions): string | undefined {
  const value = values.length === 1 ? values[0] : values
  return !hasNeighbours && hasOneOrderOfKeys(value) ? printDense(value, options) : denseInOrder(value, options)
}

function foldIfItPays(text: string, options: FoldedOptions, count: Counter, limit?: number): Spelling<PartKind> {
  const plain = { notation: 'text', text } as const
  const folded = encodeFolded(text, options) + (text.endsWith('\n') ? '\n' : '')
  if (folded.length >= text.length) return plain
  return cheapest(
    [{ notation: 'folded', text: folded, mustSave: LEAST_SAVING } as const, plain],
    count,
    limit && 2 * limit,
  )
}

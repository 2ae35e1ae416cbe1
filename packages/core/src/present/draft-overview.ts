import { withCommas } from '../errors/quote-input.js'
import { writeJson } from '../formats/json/write-json.js'
import { printDense } from '../notations/dense/encode-dense.js'
import { formatPath, type PathStep } from '../value/format-path.js'
import { type Collection, sizeOf, weigh } from '../value/main-collection.js'
import { isObject, isScalar, type Value } from '../value/value.js'
import { type Draft, type Omission, omittedFields } from './draft.js'
import type { Setting } from './draft-page.js'
import type { Job } from './job.js'
import { Overview } from './overview/overview.js'

/** A part that is this much of a value is what the value is about. */
const MOST_OF_IT = 0.5
/** In fewer tokens, nothing of use can be said. */
const LEAST_ROOM = 30

/** A long text, or a plain list, has no shape to tell of, and is better paged. */
export function hasShape(value: Value, main: Collection | undefined): boolean {
  if (main && main.share >= MOST_OF_IT) return holdsContainer(main.value)
  const part = largestPart(value, Number.POSITIVE_INFINITY).reduce((each: Value, key) => Object(each)[key], value)
  return !isScalar(part) || weigh(part) < MOST_OF_IT * weigh(value)
}

function holdsContainer(collection: Collection['value']): boolean {
  return Array.isArray(collection)
    ? !collection.every(isScalar)
    : Object.keys(collection).some((key) => !isScalar(collection[key]))
}

/** The share of the records that is written first, to see how many more it takes; and the most that is worth trying. */
const SAMPLE = 1 / 16
const MOST_TRIED = 0.85
/** With JSON of up to this many budgets, it would take nearly all the records to know. */
const NEAR = 2
/** A part never takes this much more than the whole. */
const MARGIN = 1.1

/** Whether the first records are by themselves over the budget, so that the whole need not be written to know. */
export function isFarOver(main: Collection | undefined, tokensAsJson: number, budget: number, job: Job): boolean {
  if (!Array.isArray(main?.value) || tokensAsJson <= NEAR * budget) return false
  const { value: records } = main
  const limit = Math.ceil(MARGIN * budget)
  for (let some = Math.min(SAMPLE, (2 * limit) / tokensAsJson); some <= MOST_TRIED; ) {
    const tokens = job.count(printDense(records.slice(0, Math.ceil(some * records.length)), job.options), limit)
    if (tokens > limit) return true
    // The header is paid for only once, so this aims a little too high.
    some *= (1.2 * limit) / tokens
  }
  return false
}

/** `undefined` if the budget has no room for one. */
export function draftOverview(
  value: Value,
  main: Collection | undefined,
  tokensAsJson: number,
  { job, frame, noun }: Setting,
): Draft | undefined {
  const { count, directions, wantsOutline } = job
  const size = main && main.share >= MOST_OF_IT ? sizeOf(main) : 0
  const collection = size > 1 ? main : undefined
  const overview = new Overview(value, collection)
  const things = isObject(collection?.value) ? 'entries' : noun
  const subject = `${wantsOutline ? 'outline' : job.isAnswer ? "the filter's output is too long; overview" : 'overview'}${collection ? ` of ${withCommas(size)} ${things}` : ''}`
  const part = collection || !isObject(value) ? undefined : largestPart(value, 2)
  const notices = [
    `${subject} (${withCommas(tokensAsJson)} tokens as JSON)`,
    ...(directions ? [directions({ payload: '', hasNext: false, isOverview: true, part })] : []),
  ]
  const { budget } = frame
  // Lines that are counted apart may take a token more together.
  for (let tokens = budget - count(frame.around(notices, '')) - 1; tokens >= LEAST_ROOM; tokens *= 0.9) {
    const room = { tokens, budget, count }
    const { lines, shown } = wantsOutline ? { lines: overview.outlineIn(room), shown: 0 } : overview.print(room, things)
    const payload = lines.join('\n')
    const text = frame.around(notices, payload)
    const all = count(text)
    if (all > budget) continue
    const kind = Array.isArray(collection?.value ?? value) ? 'items' : 'keys'
    const total = collection ? size : Object.keys(Object(value)).length
    const cut: Omission = { kind, path: formatPath(collection?.path ?? []), offset: 0, shown, total }
    return {
      ...{
        text,
        payload,
        tokens: all,
        notation: 'text',
        spelling: 'input',
        truncated: true,
        cut: 'overview',
        legends: [],
      },
      omitted: [cut, ...omittedFields(job.leftOut)],
      considered: [{ notation: 'input', text: payload }],
      unshortened: () => writeJson(value),
    }
  }
  return undefined
}

/** The keys that lead to the longest field, and on to the longest of that. */
function largestPart(value: Value, levels: number): PathStep[] {
  const path: string[] = []
  for (let part = value; isObject(part) && path.length < Math.min(levels, 12); part = part[path[path.length - 1]]) {
    const weights = Object.entries(part).map(([key, each]) => ({ key, weight: weigh(each) }))
    if (weights.length === 0) break
    path.push(weights.reduce((best, each) => (each.weight > best.weight ? each : best)).key)
  }
  return path
}

import { withCommas } from '../../errors/quote-input.js'
import type { Value } from '../../value/value.js'
import type { Column } from './column.js'
import { showValue } from './show-value.js'
import type { Count } from './tally.js'

/** Up to this many different values are all named, since a filter needs their spelling. */
const FEW = 6
const USUAL = 3
const LONGEST_VALUE = 40

const show = (value: Value): string => showValue(value, LONGEST_VALUE)
/** Two numbers side by side would be a riddle. */
const counted = ({ value, count }: Count): string =>
  `${show(value)} ${/^-?\d/.test(show(value)) ? '×' : ''}${withCommas(count)}`
const isLong = ({ value }: Count): boolean => show(value).endsWith('…')

/** `in 158, "8-K" 81, "10-Q" 21, and 31 more`. Lists and objects are only counted, since their contents have columns. */
export function describeColumn(column: Column): string {
  const { values, records, tally } = column
  const { empties, scalars, lists, objects } = tally
  const presence = records && values.length < records.values.length ? [`in ${withCommas(values.length)}`] : []
  const kinds = [...scalars.slice(0, 2), ...empties]
  if (kinds.length === 0) return presence.join()
  if (kinds.length === 1 && lists + objects === 0)
    return [...presence, `${values.length > 1 ? 'always ' : ''}${show(kinds[0].value)}`].join(', ')
  const holders = Object.entries({ list: lists, object: objects }).filter(([, count]) => count > 0)
  const others = [...empties.map(counted), ...holders.map(([kind, count]) => `${kind} ${withCommas(count)}`)]
  return [...presence, ...others, ...describeScalars(column, others.length > 0)].join(', ')
}

function describeScalars(column: Column, hasOthers: boolean): string[] {
  const { scalars } = column.tally
  if (scalars.length <= 1) return scalars.map(counted)
  const repeats = scalars[0].count > 1
  const variety = repeats ? `${withCommas(scalars.length)} different` : hasOthers ? 'the others differ' : 'all differ'
  if (holdsLinks(column)) return ['links', variety]
  const range = (scalars.length > 2 || !repeats) && rangeOf(column)
  // Of numbers and times, only one that is in many records says more than the range does.
  const least = range ? Math.max(2, column.values.length / 5) : 2
  const isFew = repeats && scalars.length <= FEW && !scalars.some(isLong)
  const usual = isFew ? scalars : scalars.slice(0, USUAL).filter((each) => each.count >= least && !isLong(each))
  if (usual.length === 0) return [variety, range || `such as ${show(scalars[0].value)}`]
  const rest = scalars.length - usual.length
  return [...usual.map(counted), ...(rest > 0 ? [`and ${withCommas(rest)} more`] : []), ...(range ? [range] : [])]
}

export const holdsLinks = ({ values }: Column): boolean =>
  values.every(
    (value) => value === null || value === '' || (typeof value === 'string' && /^https?:\/\//.test(value)),
  ) && values.some(Boolean)

function rangeOf(column: Column): string | undefined {
  const placeOf = (at: number): string =>
    column
      .placesOf(at)
      .map((place) => `[${JSON.stringify(place)}]`)
      .join('')
  return column.tally
    .extremes()
    ?.map((at) => `${show(column.values[at])} at ${placeOf(at)}`)
    .join(' to ')
}

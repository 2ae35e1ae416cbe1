import { withCommas } from '../../errors/quote-input.js'
import { filterFor } from '../../value/format-path.js'
import { isObject, type Value } from '../../value/value.js'
import type { Column } from './column.js'
import { showValue } from './show-value.js'
import { type Count, isEmpty } from './tally.js'
import { isNamedLikeState, tellingFields, wordsOfKey } from './telling-fields.js'

/** The records that have one rare value of a field. */
interface Oddity {
  column: Column
  /** Where the column holds it. */
  indexes: number[]
  /** Higher ones are shown first. */
  weight: number
}

const FEWEST_RECORDS = 5
const FEW = 12
/** A value is rare if at most a tenth of the records have it, while another is usual. */
const USUAL = 0.75
/** Or while another is this many times as common. */
const VERY_RARE = 30
const RARE = 0.1
const LONGEST_STATE = 40
const LEVELS = 2
const MOST_LISTS = 12
/** Of those that no name or word marks as trouble, only the rarest are shown. */
const MOST_UNMARKED = 2
const MOST_ODDITIES = 5
const MOST_RECORDS = 3
const MOST_MESSAGES = 2
const SHORTEST_MESSAGE = 16
const TROUBLE = /\b(?:fail|err|warn|fatal|crit|crash|exception|denied|reject|abort|time ?out|unhealthy|broken)/i
const MESSAGE = /\b(?:messages?|msg|errors?|reason|details?)\b/

/**
 * A line on each record that has a rare value of a field with few. The most telling come first.
 *
 * @param main The lists that the value is about. In the others, only trouble stands out.
 */
export function standOuts(root: Column, main: Column[], longest: number): string[] {
  const oddities = listsUnder(root)
    .flatMap((records) => records.fields(LEVELS).flatMap((column) => odditiesIn(column, records)))
    .filter(({ weight, column }) => weight >= 1 || main.includes(column.records as Column))
    .sort((a, b) => b.weight - a.weight)
  const marked = oddities.filter(({ weight }) => weight >= 1).length
  const seen = new Set<Value>()
  const groups = oddities
    .slice(0, Math.min(MOST_ODDITIES, Math.max(marked, MOST_UNMARKED)))
    .map(({ column, indexes }) => {
      const records = column.records as Column
      const fresh = indexes
        .filter((at) => !seen.has(records.values[column.indexIn(records, at)]))
        .slice(0, MOST_RECORDS)
      for (const at of fresh) seen.add(records.values[column.indexIn(records, at)])
      return fresh.map((at, turn) => describe(column, at, longest, turn === 0 ? indexes.length : undefined))
    })
  // Every oddity has its first record before any has its second.
  return Array.from({ length: MOST_RECORDS }, (_, turn) => groups.flatMap((lines) => lines[turn] ?? [])).flat()
}

/** The columns of records, nearest first. */
function listsUnder(root: Column): Column[] {
  const [queue, lists] = [[root], [] as Column[]]
  for (const column of queue) {
    if (column.isItems && column.values.length >= FEWEST_RECORDS && isObject(column.values[0])) lists.push(column)
    if (lists.length === MOST_LISTS) break
    if (queue.length < 50 * MOST_LISTS) queue.push(...column.children.slice(0, 50 * MOST_LISTS))
  }
  return lists
}

function odditiesIn(column: Column, records: Column): Oddity[] {
  const total = records.values.length
  const most = Math.max(1, RARE * total)
  const where = (test: (value: Value) => boolean): number[] =>
    column.values.flatMap((value, at) => (test(value) ? at : []))
  const { scalars, filled } = column.tally
  // To have an error at all may be the rare thing.
  if (filled > 0 && filled <= most && TROUBLE.test(wordsOfKey(column)))
    return [{ column, indexes: where((value) => !isEmpty(value) && value !== false && value !== 0), weight: 2 }]
  const [usual] = scalars
  const isState = (value: Value): boolean => `${value}`.length <= LONGEST_STATE
  if (scalars.length < 2 || scalars.length > FEW || !isState(usual.value)) return []
  const isRare = ({ value, count }: Count): boolean =>
    TROUBLE.test(`${value}`)
      ? count * 2 < total
      : count <= most && usual.count >= Math.min(VERY_RARE * count, (isNamedLikeState(column) ? 0.5 : USUAL) * total)
  // A number that few records have is only an amount, unless its name makes it a code.
  const isCode = isNamedLikeState(column) || /\bcode\b/.test(wordsOfKey(column)) || TROUBLE.test(wordsOfKey(column))
  if (typeof usual.value !== 'string' && typeof usual.value !== 'boolean' && !isCode) return []
  return scalars
    .filter((each) => isState(each.value) && isRare(each))
    .map(({ value, count }) => {
      const marks = [TROUBLE.test(`${value}`), TROUBLE.test(`${value} ${wordsOfKey(column)}`), isNamedLikeState(column)]
      const indexes = where(
        (each) => each === value || (typeof each === 'object' && `${each}` === `${value}` && typeof value === 'object'),
      )
      return { column, indexes, weight: marks.filter(Boolean).length + (usual.count - count) / total }
    })
}

/** `.tests[7]: .status="failed" (1 of 128), .title="adds", .message="expected 3"` */
function describe(column: Column, index: number, longest: number, alike: number | undefined): string {
  const records = column.records as Column
  const at = column.indexIn(records, index)
  const valueIn = (field: Column): Value | undefined =>
    field.values[field.values.findIndex((_, each) => field.indexIn(records, each) === at)]
  const { id, name } = tellingFields(records)
  const show = (field: Column, most: number): string =>
    `${field.path(records)}=${showValue(valueIn(field) ?? null, most)}`
  const known = [id, name].filter(
    (field) => field !== undefined && field !== column && valueIn(field) !== undefined,
  ) as Column[]
  const messages = records
    .fields(LEVELS)
    .filter((field) => field !== column && !known.includes(field) && isMessage(field, valueIn(field), records))
    .sort((a, b) => Number(MESSAGE.test(wordsOfKey(b))) - Number(MESSAGE.test(wordsOfKey(a))))
    .slice(0, MOST_MESSAGES)
  const share = alike === undefined ? '' : ` (${withCommas(alike)} of ${withCommas(records.values.length)})`
  const cells = [
    show(column, longest) + share,
    ...known.map((field) => show(field, Math.max(longest / 2, 60))),
    ...messages.map((field) => show(field, longest)),
  ]
  return `${filterFor(records.stepsTo(at))}: ${cells.join(', ')}`
}

/** Words that most records lack, or that are named as a message. */
function isMessage(field: Column, value: Value | undefined, records: Column): boolean {
  const [text] = [value].flat()
  if (typeof text !== 'string' || !/\S\s\S|[\u2e80-\u9fff]/.test(text)) return false
  return (
    MESSAGE.test(wordsOfKey(field)) ||
    (text.length > SHORTEST_MESSAGE && field.tally.filled * 2 < records.values.length)
  )
}

import type { Pattern, Preset } from '../../syntax/group.js'
import { equalValues } from '../../value/equal-values.js'
import type { Value, ValueObject } from '../../value/value.js'

/** In the header of a keyed table, this hole takes the row's key. */
export const ROW_KEY = '~key'

const fillingOf = (hole: string, record: ValueObject, rowKey = ''): Value => (hole === ROW_KEY ? rowKey : record[hole])

/** What a cell puts in a hole: its string or safe integer. Anything else cannot fill one. */
export function holeText(value: Value): string | undefined {
  if (typeof value === 'string') return value
  return Number.isSafeInteger(value) ? `${value}` : undefined
}

/** The length of the pattern's string for `record`, or -1 if a cell cannot fill its hole. */
export function filledLength({ texts, holes }: Pattern, record: ValueObject, rowKey?: string): number {
  let length = texts[0].length
  for (let at = 0; at < holes.length; at++) {
    const filling = holeText(fillingOf(holes[at], record, rowKey))
    if (filling === undefined) return -1
    length += filling.length + texts[at + 1].length
  }
  return length
}

/** Call only once `filledLength` has accepted the record. */
export function fillPattern({ texts, holes }: Pattern, record: ValueObject, rowKey?: string): string {
  let text = texts[0]
  for (let at = 0; at < holes.length; at++) text += fillingOf(holes[at], record, rowKey) + texts[at + 1]
  return text
}

export function fitsPattern(pattern: Pattern, record: ValueObject, value: Value, rowKey?: string): boolean {
  return (
    typeof value === 'string' &&
    filledLength(pattern, record, rowKey) === value.length &&
    fillPattern(pattern, record, rowKey) === value
  )
}

/** Whether a default or a pattern gives the value that `record` has. */
export function givesValue({ key, value, pattern }: Preset, record: ValueObject, rowKey?: string): boolean {
  return pattern ? fitsPattern(pattern, record, record[key], rowKey) : equalValues(record[key], value, true)
}

export function printPattern({ texts, holes }: Pattern): string {
  return `\`${texts[0]}${holes.map((hole, at) => `\${${hole}}${texts[at + 1]}`).join('')}\``
}

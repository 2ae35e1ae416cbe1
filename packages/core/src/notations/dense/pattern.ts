import type { Pattern, Preset } from '../../syntax/group.js'
import { equalValues } from '../../value/equal-values.js'
import type { Value, ValueObject } from '../../value/value.js'

/** What a cell puts in a hole: its string or safe integer. Anything else cannot fill one. */
export function holeText(value: Value): string | undefined {
  if (typeof value === 'string') return value
  return Number.isSafeInteger(value) ? `${value}` : undefined
}

/** The length of the pattern's string for `record`, or -1 if a cell cannot fill its hole. */
export function filledLength({ texts, holes }: Pattern, record: ValueObject): number {
  let length = texts[0].length
  for (let at = 0; at < holes.length; at++) {
    const filling = holeText(record[holes[at]])
    if (filling === undefined) return -1
    length += filling.length + texts[at + 1].length
  }
  return length
}

/** Call only once `filledLength` has accepted the record. */
export function fillPattern({ texts, holes }: Pattern, record: ValueObject): string {
  let text = texts[0]
  for (let at = 0; at < holes.length; at++) text += record[holes[at]] + texts[at + 1]
  return text
}

export function fitsPattern(pattern: Pattern, record: ValueObject, value: Value): boolean {
  return (
    typeof value === 'string' &&
    filledLength(pattern, record) === value.length &&
    fillPattern(pattern, record) === value
  )
}

/** Whether a default or a pattern gives the value that `record` has. */
export function givesValue({ key, value, pattern }: Preset, record: ValueObject): boolean {
  return pattern ? fitsPattern(pattern, record, record[key]) : equalValues(record[key], value)
}

export function printPattern({ texts, holes }: Pattern): string {
  return `\`${texts[0]}${holes.map((hole, at) => `\${${hole}}${texts[at + 1]}`).join('')}\``
}

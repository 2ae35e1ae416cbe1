import { badOption } from '../../errors/bad-option.js'

/** Counted from 1, with both ends. */
export interface LineRange {
  first: number
  last: number
}

const RANGE = /^(?:lines? )?([\d,]+)(?: ?([-–:]|\.\.) ?([\d,]*))?(?: cut)?$/

/** Reads `120-160`, `120` or `120-`. An end beyond the text is its end. */
export function readLineRange(given: unknown, total: number): LineRange {
  const [, from = '', dash, to] = RANGE.exec(typeof given === 'object' ? '' : `${given}`.trim()) ?? []
  const numberOf = (digits: string): number => Number(digits.replace(/,(?=\d{3}\b)/g, ''))
  const first = numberOf(from)
  const last = dash === undefined ? first : to === '' ? total : numberOf(to)
  if (first >= 1 && first <= total && last >= first) return { first, last: Math.min(last, total) }
  const example = `lines: '${Math.max(1, total - 40)}-${Math.max(1, total)}'`
  throw badOption('lines', given, `FIRST-LAST, within the lines 1-${total} that the text has`, example)
}

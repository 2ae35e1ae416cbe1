/** A date or a time in the order of ISO 8601, which sorts as text does. Its one group is the zone. */
export const ISO_TIME = /^\d{4}-\d\d(?:-\d\d)?(?:[T ]\d\d:\d\d(?::\d\d)?(?:\.\d+)?( ?Z| ?[+-]\d\d:?\d\d| UTC)?)?$/

const NUMERIC_TIME = /^(?:\d{1,4}[./-]){2}\d{1,4}(?:,? \d\d?:[\d:.]+(?: ?[AP]M)?)?$/i
const WORDED_TIME =
  /^(?:\p{L}{3,9},? |\d\d?,? ){2,3}(?:\d{4},? \d\d?:[\d:]+|\d\d:[\d:]+(?: \w+)? \d{4})(?: [\w+:-]+){0,2}$/u

export const isTime = (text: string): boolean =>
  text.length < 48 && [ISO_TIME, NUMERIC_TIME, WORDED_TIME].some((pattern) => pattern.test(text))

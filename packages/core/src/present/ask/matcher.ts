import { RE2JS } from 're2js'
import { badOption } from '../../errors/bad-option.js'
import { quoteInput } from '../../errors/quote-input.js'
import { typeError } from '../../errors/toonsmith-error.js'
import type { Asking } from '../../settings/options.js'

/** What `search` or `regex` looks for. */
export interface Matcher {
  /** As a notice names it. */
  name: string
  /** What to add if nothing matches. */
  ifNone: string
  /** Whether it may be a field and its value, as in `state=open`. */
  namesField?: boolean
  test(text: string): boolean
  /** Where its matches start. */
  placesIn(text: string): number[]
}

/** The steps that one text may take, which is its length times the size of the pattern; and the time for all texts. */
const MOST_STEPS = 5e7
const MOST_MILLISECONDS = 5000
const MOST_PLACES = 100
const LOOKS_LIKE_PATTERN = /^\^|\$$|\||\\[wdsb]|\.[*+]|\[.+\]/

export function matcherFor({ search, regex }: Asking): Matcher | undefined {
  if (search !== undefined && regex !== undefined)
    throw badPattern('Both search and regex are given', 'one of them', "For example: regex: '(?i)timeout|refused'")
  if (regex !== undefined) return patternMatcher(regex)
  return search === undefined ? undefined : textMatcher(search)
}

function textMatcher(search: unknown): Matcher {
  if (typeof search !== 'string' || search === '')
    throw badOption('search', search, 'some text to look for', "search: 'timeout'")
  const pattern = new RegExp(search.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&'), 'iu')
  return {
    name: quoteInput(search),
    ifNone: LOOKS_LIKE_PATTERN.test(search) ? '; search takes plain text, and regex a pattern' : '',
    namesField: /.=./.test(search),
    test: (text) => pattern.test(text),
    placesIn: (text) => Array.from(text.matchAll(new RegExp(pattern, 'giu')), ({ index }) => index),
  }
}

/** A pattern is a model's text, so it runs on an engine that never backtracks, and under a limit. */
function patternMatcher(regex: unknown): Matcher {
  if (typeof regex !== 'string' || regex === '') throw badOption('regex', regex, 'a pattern', "regex: '^E '")
  const pattern = compile(regex)
  const size = pattern.programSize()
  const deadline = Date.now() + MOST_MILLISECONDS
  const admit = (text: string): string => {
    if (size * text.length <= MOST_STEPS && Date.now() < deadline) return text
    const hint = 'Use search for plain text, or narrow it first with lines or path.'
    throw badPattern(
      `The pattern ${quoteInput(regex)} takes too long on this result`,
      'a simpler pattern, or less text',
      hint,
    )
  }
  return {
    name: quoteInput(regex),
    ifNone: '',
    test: (text) => pattern.test(admit(text)),
    placesIn(text) {
      const matches = pattern.matcher(admit(text))
      const places: number[] = []
      while (places.length < MOST_PLACES && Date.now() < deadline && matches.find()) places.push(matches.start())
      return places
    },
  }
}

const LONGEST_PATTERN = 1000

function compile(regex: string): RE2JS {
  const expected = `a pattern of up to ${LONGEST_PATTERN} characters in RE2's syntax, which has no look-around and no back-references`
  const hint = "For example: regex: '^E |(?i)timed? ?out'"
  if (regex.length > LONGEST_PATTERN) throw badPattern('The pattern is too long', expected, hint)
  try {
    return RE2JS.compile(regex, RE2JS.MULTILINE)
  } catch (error) {
    const reason = `${Object(error).message}`.replace(/^error parsing regexp: /, '')
    throw badPattern(`Invalid regex ${quoteInput(regex)}: ${reason}`, expected, hint)
  }
}

function badPattern(problem: string, expected: string, hint: string): Error {
  return typeError({ code: 'BAD_OPTION', problem, expected, hint })
}

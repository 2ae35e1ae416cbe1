import { quoteInput } from '../../errors/quote-input.js'
import { ToonsmithError } from '../../errors/toonsmith-error.js'
import { listFields } from '../../paths/list-fields.js'
import { nearest } from '../../paths/nearest.js'
import { partsAt } from '../../paths/select.js'
import type { Value } from '../../value/value.js'
import { asksForData, asksQuestion, type PresentOptions } from '../options.js'
import type { Reading } from '../output.js'
import type { Presenter } from '../presenter.js'
import { AS_IT_CAME } from '../read/interpret.js'
import { reshape } from '../reshape.js'
import { type Entry, readingOf } from './entry.js'
import { matcherFor } from './matcher.js'
import type { Question } from './rest-tool.js'
import { askText, searchData } from './search.js'

/** What a question asks to be presented. */
export interface Asked {
  reading: Reading
  options: PresentOptions
  /** The question in brief. Absent if it asks only for a page of the entry itself. */
  answers?: string
}

/** Takes the `path`, then applies `jq`, then `lines` and a search. Only jq makes it wait. */
export function ask(entry: Entry, question: Question, presenter: Presenter): Asked | Promise<Asked> {
  const { id: _, path, jq, offset = 0, ...ofText } = question
  const whole = readingOf(entry, presenter)
  const answers = JSON.stringify([path, jq, ofText.lines, ofText.search, ofText.regex])
  const isPage = ((path ?? jq) === undefined && !asksQuestion(ofText)) || answers === entry.answers
  if (isPage) return { reading: whole, options: { ...entry.options, offset, keep: 'start' } }

  const { maxTokens, fold, legend, notation } = entry.options
  const options = {
    ...ofText,
    maxTokens,
    offset,
    fold,
    legend,
    notation: notation === 'lines' ? undefined : notation,
    keep: 'start',
  } as const
  const asReading = (value: Value, notes?: readonly string[]): Reading =>
    typeof value === 'string'
      ? { what: whole.what.kind === 'data' ? AS_IT_CAME : whole.what, text: value, notes }
      : { what: { kind: 'data', value, warnings: [] }, notes }
  const content = contentOf(whole, entry.options, ofText.lines !== undefined && (path ?? jq) === undefined)
  const reading = asReading(path === undefined ? content : partAt(content, path))
  if (jq === undefined) return { reading, options, answers }
  return presenter
    .filter(reading, jq, {})
    .then(([{ what, notes }]) => ({ reading: asReading(what.value, notes), options, answers }))
}

/** What an entry stands for: what `fields` and `omit` allow, and what matched if it is an answer. A string is text. */
function contentOf({ what, text }: Reading, options: PresentOptions, wantsLines: boolean): Value {
  if (what.kind !== 'data') return askText(text ?? '', options)?.value ?? text ?? ''
  // Lines are those of the text as it came, unless that would show what is meant to be hidden.
  if (wantsLines && text !== undefined && !asksForData(options)) return text
  const [shaped, matcher] = [reshape(what.value, options).value, matcherFor(options)]
  return matcher ? searchData(shaped, matcher).value : shaped
}

function partAt(whole: Value, path: string): Value {
  const parts = partsAt(whole, path)
  if (parts.length > 0) return parts.length === 1 ? parts[0] : parts
  throw new ToonsmithError({
    code: 'UNKNOWN_FIELD',
    problem: `The result has nothing at ${quoteInput(path)}`,
    expected: `a path that it has; nearest: ${nearest(path, listFields(whole)).join(', ') || 'none'}`,
    hint: 'Paths start at the root and pass through lists. Fields that were left out on purpose cannot be fetched.',
  })
}

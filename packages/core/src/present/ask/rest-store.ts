import { quoteInput } from '../../errors/quote-input.js'
import { ToonsmithError } from '../../errors/toonsmith-error.js'
import { listFields } from '../../paths/list-fields.js'
import { nearest } from '../../paths/nearest.js'
import { partsAt } from '../../paths/select.js'
import type { ToolResult } from '../../tools/tool-error.js'
import { toolError } from '../../tools/tool-error.js'
import { weigh } from '../../value/main-collection.js'
import type { Value, ValueObject } from '../../value/value.js'
import type { PresentOptions } from '../options.js'
import { asksForData, asksQuestion } from '../options.js'
import type { Reading } from '../output.js'
import type { Presented } from '../presented.js'
import type { Presenter } from '../presenter.js'
import { AS_IT_CAME } from '../read/interpret.js'
import { reshape } from '../reshape.js'
import type { Keeper, Place } from './keeper.js'
import { matcherFor } from './matcher.js'
import type { Question } from './rest-tool.js'
import { directionsTo, readQuestion } from './rest-tool.js'
import { askText, searchData } from './search.js'

const MOST_RESULTS = 100
const MOST_CHARACTERS = 32 * 2 ** 20

interface Kept {
  whole: Reading
  options: PresentOptions
  size: number
  /** If it is itself an answer: the question, which a model may well repeat when it asks for the next page. */
  answers?: string
}

/** Keeps the results that a budget has cut, answers questions about them, and forgets the least recently used. */
export class RestStore implements Keeper {
  private readonly kept = new Map<string, Kept>()
  /** An id from before a restart must not name another result. */
  private readonly prefix = Array.from(crypto.getRandomValues(new Uint8Array(4)), (byte) =>
    String.fromCharCode(97 + (byte % 26)),
  ).join('')
  private size = 0
  private serial = 0

  placeFor(whole: Reading, options: PresentOptions, answers?: string): Place {
    const id = `${this.prefix}${this.serial + 1}`
    const keep = (): string | undefined => {
      const size = whole.text?.length ?? weigh(contentOf(whole))
      if (size > MOST_CHARACTERS) return 'The rest is too large to keep.'
      this.keep(id, { whole, options, size, answers })
      return undefined
    }
    return { directions: directionsTo(id, whole, options), keep }
  }

  /** Answers a call of `REST_TOOL`. Only jq makes it wait. */
  answer(args: ValueObject, presenter: Presenter): ToolResult | Promise<ToolResult> {
    const question = readQuestion(args)
    if (!question.ok) return toolError(question.error)
    const { id } = question.args
    const kept = this.kept.get(id)
    if (kept === undefined) {
      const expected = `the id of one of the last ${MOST_RESULTS} cut results since the proxy started`
      return toolError({
        message: `The result ${quoteInput(id)} is no longer kept`,
        expected,
        next: 'Call the original tool again.',
      })
    }
    this.kept.delete(id)
    this.kept.set(id, kept)
    const asResult = ({ text }: Presented): ToolResult => ({ content: [{ type: 'text', text }] })
    try {
      const page = this.ask(kept, question.args, presenter)
      return page instanceof Promise ? page.then(asResult, (error: unknown) => toolError(error)) : asResult(page)
    } catch (error) {
      return toolError(error)
    }
  }

  private keep(id: string, kept: Kept): void {
    this.serial++
    this.kept.set(id, kept)
    this.size += kept.size
    for (const [oldest, { size }] of this.kept) {
      if (this.kept.size <= MOST_RESULTS && this.size <= MOST_CHARACTERS) break
      this.kept.delete(oldest)
      this.size -= size
    }
  }

  /** Takes the `path`, then applies `jq`, then `search`. An answer that is cut is kept under an id of its own. */
  private ask(kept: Kept, question: Question, presenter: Presenter): Presented | Promise<Presented> {
    const { id, path, jq, offset = 0, ...ofText } = question
    const asked = JSON.stringify([path, jq, ofText.lines, ofText.search, ofText.regex])
    if (((path ?? jq) === undefined && !asksQuestion(ofText)) || asked === kept.answers) {
      const samePlace: Keeper['placeFor'] = (whole, options) => ({
        directions: directionsTo(id, whole, options),
        keep: () => undefined,
      })
      return presenter.present(kept.whole, { ...kept.options, offset, keep: 'start', keeper: { placeFor: samePlace } })
    }
    const { what } = kept.whole
    const { maxTokens, fold, legend, notation } = kept.options
    // Lines are those of the text as it came, unless that would show what `fields` and `omit` hide.
    const hasLines = ofText.lines !== undefined && (path ?? jq) === undefined && !asksForData(kept.options)
    const whole =
      what.kind === 'data'
        ? (hasLines && kept.whole.text) || shownOf(what.value, kept.options)
        : (askText(contentOf(kept.whole) as string, kept.options)?.value ?? contentOf(kept.whole))
    const asReading = (value: Value, notes: readonly string[] = []): Reading =>
      typeof value === 'string'
        ? { what: what.kind === 'data' ? AS_IT_CAME : what, text: value, notes }
        : { what: { kind: 'data', value, warnings: [] }, notes }
    const finish = (part: Reading): Presented => {
      const keeper: Keeper = {
        placeFor: (answer, options) => this.placeFor(answer, options, asked),
      }
      const spelling = notation === 'lines' ? undefined : notation
      const options = { ...ofText, maxTokens, offset, fold, legend, notation: spelling, keep: 'start', keeper } as const
      return presenter.present(asReading(contentOf(part), part.notes), options)
    }
    const part = asReading(path === undefined ? whole : partAt(whole, path))
    return jq === undefined ? finish(part) : presenter.filter(part, jq, {}).then(([answer]) => finish(answer))
  }
}

/** A string is plain text. */
const contentOf = ({ what, text = '' }: Reading): Value => (what.kind === 'data' ? what.value : text)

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

/** The data that a kept result stands for: what `fields` and `omit` allow, and what matched if it is an answer. */
function shownOf(value: Value, options: PresentOptions): Value {
  const [shaped, matcher] = [reshape(value, options).value, matcherFor(options)]
  return matcher ? searchData(shaped, matcher).value : shaped
}

import { attempt } from '../../errors/attempt.js'
import { listNames, quoteInput } from '../../errors/quote-input.js'
import { ToonsmithError } from '../../errors/toonsmith-error.js'
import { listFields } from '../../paths/list-fields.js'
import { nearest } from '../../paths/nearest.js'
import { partsAt } from '../../paths/select.js'
import type { Counter } from '../../tokens/counter.js'
import type { ToolResult } from '../../tools/tool-error.js'
import { toolError } from '../../tools/tool-error.js'
import { formatKey } from '../../value/format-path.js'
import { findMainCollection, weigh } from '../../value/main-collection.js'
import type { Value, ValueObject } from '../../value/value.js'
import { fieldsOf } from '../../value/value.js'
import type { Packed } from '../options.js'
import type { OutputOptions } from '../presenter.js'
import { packAny } from '../presenter.js'
import { reshape } from '../reshape.js'
import { prepareToFold } from '../text/fold-text.js'
import { findJsonParts } from '../text/json-parts.js'
import type { JqRunner } from './filter.js'
import { applyFilter } from './filter.js'
import type { Question } from './rest-tool.js'
import { REST_TOOL, readQuestion } from './rest-tool.js'
import type { Found } from './search.js'
import { searchData, searchText } from './search.js'

const MOST_RESULTS = 100
const MOST_CHARACTERS = 32 * 2 ** 20
const MOST_NAMED_FIELDS = 20

interface Kept {
  /** A string is plain text. */
  value: Value
  options: OutputOptions
  size: number
  /** If it is itself an answer: the question, which a model may well repeat when it asks for the next page. */
  answers?: string
}

/** Keeps the results that a budget has cut, answers questions about them, and forgets the least recently used. */
export class RestStore {
  private readonly kept = new Map<string, Kept>()
  /** An id from before a restart must not name another result. */
  private readonly prefix = Array.from(crypto.getRandomValues(new Uint8Array(4)), (byte) =>
    String.fromCharCode(97 + (byte % 26)),
  ).join('')
  private size = 0
  private serial = 0

  constructor(
    private readonly count: Counter,
    private readonly runJq?: JqRunner,
  ) {}

  /** Packs a value, and keeps it if anything had to be cut. `size` is its length as text. */
  pack(value: Value, options: OutputOptions, size: number, answers?: string): Packed {
    if (size > MOST_CHARACTERS) {
      return packAny(
        value,
        { ...options, promisesNext: false, more: () => 'The rest is too large to keep.' },
        this.count,
      )
    }
    const id = `${this.prefix}${this.serial + 1}`
    const kept = { value, options: { ...options, offset: undefined }, size, answers }
    const page = this.packPage(id, kept, options.offset ?? 0)
    if (page.truncated) this.keep(id, kept)
    return page
  }

  /** Answers a call of `REST_TOOL`. Only jq makes it wait. */
  answer(args: ValueObject): ToolResult | Promise<ToolResult> {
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
    const asResult = ({ text }: Packed): ToolResult => ({ content: [{ type: 'text', text }] })
    try {
      const page = this.ask(kept, question.args)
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
  private ask(kept: Kept, { id, path, jq, search, offset = 0 }: Question): Packed | Promise<Packed> {
    const asked = JSON.stringify([path, jq, search])
    if ((path ?? jq ?? search) === undefined || asked === kept.answers) return this.packPage(id, kept, offset)
    const { maxTokens, fold, notation } = kept.options
    const whole = typeof kept.value === 'string' ? kept.value : reshape(kept.value, kept.options).value
    const part = path === undefined ? whole : partAt(whole, path)
    const finish = (found: Found<Value>): Packed => {
      const { value, notes } = search === undefined ? found : searchAny(found.value, search, fold)
      const options = {
        maxTokens,
        offset,
        notes,
        fold: fold && typeof whole === 'string',
        notation: notation === 'lines' ? undefined : notation,
      }
      return this.pack(value, options, weigh(value), asked)
    }
    if (jq === undefined) return finish({ value: part, notes: [] })
    const data = typeof part === 'string' ? jsonIn(part) : part
    if (this.runJq === undefined || data === undefined) throw noDataForJq(id)
    return applyFilter(data, jq, this.runJq).then(finish)
  }

  private packPage(id: string, { value, options }: Kept, offset: number): Packed {
    const isText = typeof value === 'string'
    const ways = ['search', ...(isText && findJsonParts(value).length === 0 ? [] : ['jq']), ...(isText ? [] : ['path'])]
    const more = (isPaged: boolean): string =>
      `Ask ${REST_TOOL.name} with id="${id}" and one of: ${[...ways, ...(isPaged ? ['offset'] : [])].join(', ')}`
    const page = packAny(value, { ...options, offset, more }, this.count)
    const unseen =
      page.truncated && offset === 0 && !isText ? fieldsNotIn(page.text, reshape(value, options).value) : []
    if (unseen.length === 0) return page
    const withFields = (isPaged: boolean): string =>
      `${more(isPaged)}. Further fields: ${listNames(unseen, MOST_NAMED_FIELDS)}`
    return attempt(() => packAny(value, { ...options, more: withFields }, this.count)) ?? page
  }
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

function searchAny(value: Value, search: string, fold: boolean | undefined): Found<Value> {
  return typeof value === 'string'
    ? searchText((fold && prepareToFold(value)) || value, search)
    : searchData(value, search)
}

/** The JSON that stands in a text. Several documents are a list. */
function jsonIn(text: string): Value | undefined {
  const values = findJsonParts(text).flatMap((part) => part.values)
  return values.length > 1 ? values : values[0]
}

function noDataForJq(id: string): Error {
  const hint = `Use search: {"id":"${id}","search":"error"}`
  return new ToonsmithError({
    code: 'BAD_FILTER',
    problem: 'This result is plain text',
    expected: 'data, for jq',
    hint,
  })
}

/** The keys of the main list's records that a page does not show, so that the model knows all it can ask for. */
function fieldsNotIn(page: string, value: Value): string[] {
  const keys = new Set<string>()
  for (const record of Object.values(findMainCollection(value)?.value ?? []))
    for (const key of Object.keys(fieldsOf(record))) keys.add(key)
  const words = new Set(page.match(/[\w$@.-]+/g))
  return [...keys].filter((key) => (/^[\w$@.-]+$/.test(key) ? !words.has(key) : !page.includes(key))).map(formatKey)
}

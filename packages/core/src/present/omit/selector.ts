import { attempt } from '../../errors/attempt.js'
import { quoteInput } from '../../errors/quote-input.js'
import { ToonsmithError } from '../../errors/toonsmith-error.js'
import { writeJson, writeJsonLines } from '../../formats/json/write-json.js'
import { listFields } from '../../paths/list-fields.js'
import { nearest } from '../../paths/nearest.js'
import { PathMatcher } from '../../paths/path-matcher.js'
import { select } from '../../paths/select.js'
import type { Value } from '../../value/value.js'
import type { Settings } from '../job.js'
import type { Reading } from '../output.js'
import type { Data } from '../read/interpret.js'
import { readOutput } from '../read/read-output.js'
import { describeEmpty } from '../summarize.js'
import { blankColumns } from './columns.js'
import { findEmbedded } from './embedded-data.js'
import { KeyFinder } from './find-key.js'
import { applyLabels } from './labels.js'

export const CHANGED_FILE = 'Fields were left out of this file, so it must not be written back.'
const RESPELLED = 'This was written anew to leave fields out, so any comments in it are gone too.'
const WITHHELD_TEXT = '[withheld: it holds a field that is left out]'

/** Applies `omit`, `fields` and `labels` to one reading, unless that has been done. */
export function selectIn(reading: Reading, settings: Settings): Reading {
  if (reading.leftOut !== undefined) return reading
  const selector = new Selector(settings)
  const selected = selector.labelled(selector.ofReading(reading))
  const { notes, leftOut } = selector.report()
  return { ...selected, notes: [...(selected.notes ?? []), ...notes], leftOut }
}

/**
 * Applies `omit` and `fields` to all the data of one result, wherever it stands, and keeps account of what went. It
 * fails closed: what may hold an omitted field, and cannot be read, is an error. Each method returns what it was given
 * if that has nothing to lose.
 */
export class Selector {
  private readonly leftOut = new Set<string>()
  private isRespelled = false
  private readonly unmatched: Set<string>
  /** After `omit`, so that not even the keys under an omitted field are offered as the nearest. */
  private readonly seen: Value[] = []
  private readonly omitted: { paths: PathMatcher; finder: KeyFinder } | undefined

  constructor(private readonly settings: Settings) {
    const { omit = [], fields = [], labels = {} } = settings
    this.unmatched = new Set([...fields, ...omit, ...Object.keys(labels)])
    if (omit.length > 0) this.omitted = { paths: PathMatcher.of('omit', omit, 'names'), finder: new KeyFinder(omit) }
  }

  get isIdle(): boolean {
    return this.omitted === undefined && this.settings.fields === undefined
  }

  /** Whether one of `fields` starts with this key. */
  leadsThrough(key: string): boolean {
    const { matched, alive, searches } = PathMatcher.of('fields', this.settings.fields ?? []).child(key)
    return matched.length > 0 || (alive && !searches)
  }

  /** `omit` alone, from wherever its paths have got to. JSON in a string is data too. */
  without(value: Value, paths = this.omitted?.paths, under = ''): Value {
    if (paths === undefined) return value
    const inString = (text: string, rest: PathMatcher, name: string): string => {
      if (!this.omitted?.finder.mayBeIn(text)) return text
      const kept = this.ofTextOrWithheld(text, (inner) => this.without(inner, rest, name))
      if (kept === WITHHELD_TEXT) this.leftOut.add(name)
      return kept
    }
    const rest = blankColumns(value, paths, (name, matched) => {
      this.leftOut.add(name)
      for (const path of matched) this.unmatched.delete(path)
    })
    return this.noted(select(rest, 'omit', paths, { under, inString }))
  }

  ofValue(whole: Value): Value {
    if (this.isIdle || describeEmpty(whole, undefined) !== undefined) return whole
    const { fields } = this.settings
    const rest = this.without(whole)
    this.seen.push(rest)
    if (fields === undefined) return rest
    const paths = PathMatcher.of('fields', fields)
    // A field that `omit` has taken is no mistake in `fields`.
    if (rest !== whole) for (const path of select(whole, 'fields', paths).matched) this.unmatched.delete(path)
    return this.noted(select(rest, 'fields', paths))
  }

  /** @param choose What to do with each document in it. */
  ofText(text: string, choose?: (value: Value) => Value): string {
    if (this.isIdle) return text
    return this.ofReading({ what: { kind: 'verbatim', reason: 'raw' }, text }, choose).text as string
  }

  /** For a text inside something larger, all of which need not be withheld for its sake. */
  ofTextOrWithheld(text: string, choose?: (value: Value) => Value): string {
    return attempt(() => this.ofText(text, choose)) ?? WITHHELD_TEXT
  }

  ofReading(reading: Reading, choose?: (value: Value) => Value): Reading {
    if (this.isIdle) return reading
    const { what, text = '' } = reading
    if (what.kind === 'data') return this.ofData(reading, what, choose)
    const read = readOutput({ text }, { omit: this.settings.omit, fields: this.settings.fields })
    const chosen = read.what.kind === 'data' ? this.ofData(read, read.what, choose) : this.ofOtherText(read, choose)
    if (chosen === read) return reading
    if (what.reason !== 'file') return what.detail === undefined ? { ...reading, text: chosen.text } : chosen
    return { ...(chosen.what.kind === 'data' ? chosen : { what, text: chosen.text }), notes: [CHANGED_FILE] }
  }

  labelled(reading: Reading): Reading {
    const { labels } = this.settings
    const { what } = reading
    if (labels === undefined || what.kind !== 'data' || describeEmpty(what.value, undefined)) return reading
    if (this.isIdle) this.seen.push(what.value)
    return withValue(reading, what, applyLabels(what.value, labels, this.unmatched))
  }

  /** What to tell the model. It throws if there was data, and none of `fields` was in it. */
  report(): { notes: string[]; leftOut: string[] } {
    const { fields = [], sharedPaths = [] } = this.settings
    const unmatched = this.seen.length > 0 ? [...this.unmatched] : []
    const near = (path: string): string => nearest(path, listFields(this.seen)).join(', ') || 'none'
    if (fields.length > 0 && fields.every((path) => unmatched.includes(path)))
      throw new ToonsmithError({
        code: 'UNKNOWN_FIELD',
        problem: `No field matches ${fields.map(quoteInput).join(', ')}, so the result is withheld`,
        expected: `a path that the value has; nearest: ${fields.map(near).join('; ')}`,
        hint: 'Correct "fields". Its paths start at the root and pass through lists: items.id, items.user.login, **.url',
      })
    const own = unmatched.filter((path) => !sharedPaths.includes(path))
    const notes = own.map((path) => `No field matches ${quoteInput(path)}; nearest: ${near(path)}`)
    return { notes: this.isRespelled ? [...notes, RESPELLED] : notes, leftOut: [...this.leftOut] }
  }

  private noted({ value, matched, leftOut }: ReturnType<typeof select>): Value {
    for (const path of matched) this.unmatched.delete(path)
    for (const path of leftOut) this.leftOut.add(path)
    return value
  }

  private ofData(reading: Reading, what: Data, choose = (value: Value) => this.ofValue(value)): Reading {
    const value = choose(what.value)
    const [before, after] = [reading.before, reading.after].map(
      (words) => words && this.ofText(words, (inner) => this.without(inner)),
    )
    const isSame = value === what.value && before === reading.before && after === reading.after
    return isSame ? reading : withValue({ ...reading, before, after }, what, value)
  }

  /** Rewrites the JSON in a text where it stands. Whatever else looks like data must not hold an omitted key. */
  private ofOtherText(reading: Reading, given?: (value: Value) => Value): Reading {
    const choose = given ?? ((value: Value) => this.ofValue(value))
    const { what, text = '' } = reading
    const embedded = findEmbedded(text)
    let [rewritten, unread, done] = ['', '', 0]
    for (const { start, end, value } of embedded) {
      if (value === undefined) continue
      const [words, json, chosen] = [text.slice(done, start), text.slice(start, end), choose(value)]
      rewritten += words + (chosen === value ? json : writeJson(chosen, json.includes('\n') ? 2 : 0))
      unread += `${words}\n`
      done = end
    }
    rewritten += text.slice(done)
    unread += text.slice(done)

    const { reason, asData } = what.kind === 'data' ? { reason: undefined, asData: undefined } : what
    const isUnreadable = done === 0 && reason === 'unreadable'
    const broken = embedded.flatMap(({ start, end, value }) => (value === undefined ? text.slice(start, end) : []))
    const isBroken = isUnreadable || broken.length > 0
    const { finder } = this.omitted ?? {}
    const isData = isUnreadable || reason === 'no-header' || asData !== undefined
    const key = finder?.keyIn(unread, isData) ?? finder?.keyIn(broken.join('\n'), true)
    const isBeyondFields = given === undefined && this.settings.fields !== undefined && done === 0
    // Its comments, or the spelling of a number, are a lesser loss than all of it.
    if (asData !== undefined && (key !== undefined || isBeyondFields)) {
      const value = choose(asData)
      if (value !== asData) this.isRespelled = true
      if (value !== asData) return withValue({ what, text }, { kind: 'data', value, warnings: [] }, value)
    } else if (key !== undefined || (isBroken && given === undefined && this.settings.fields)) throw withheld(key)
    return rewritten === text ? reading : { what, text: rewritten }
  }
}

/** The text is written anew, as JSON, so that nothing that is kept or counted later has what went. */
function withValue(reading: Reading, what: Data, value: Value): Reading {
  const { text, before, after, notes } = reading
  if (text === undefined) return { what: { ...what, value }, notes }
  const isInLines = what.format === 'jsonl' && Array.isArray(value)
  const isIndented = what.format === 'json' && /[[{]\r?\n/.test(text)
  const json = isInLines ? [...writeJsonLines(value)].join('').trimEnd() : writeJson(value, isIndented ? 2 : 0)
  const whole = [before, json, after].filter(Boolean).join('\n')
  return { what: { ...what, value, format: isInLines ? 'jsonl' : 'json' }, text: whole, before, after, notes }
}

function withheld(key: string | undefined): Error {
  const danger =
    key === undefined ? 'may hold more than "fields" allows' : `holds ${quoteInput(key)}, which is left out`
  return new ToonsmithError({
    code: 'WITHHELD',
    problem: `The result is withheld: it cannot be read as data, and ${danger}`,
    expected: 'whole JSON, YAML, XML or CSV',
    hint: 'Ask for it in one of those, or for less of it, so that it is not cut short.',
  })
}

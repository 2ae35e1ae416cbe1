import { filterReading } from '../../present/ask/filter.js'
import { matcherFor } from '../../present/ask/matcher.js'
import { partAt } from '../../present/ask/part-at.js'
import { askText, searchData } from '../../present/ask/search.js'
import { asksQuestion, type Settings } from '../../present/job.js'
import type { Reading } from '../../present/output.js'
import { AS_IT_CAME } from '../../present/read/interpret.js'
import type { JqRunner } from '../../settings/options.js'
import type { Value } from '../../value/value.js'
import { forOtherParts } from '../result-parts.js'
import { type Entry, openEntry } from './entry.js'
import type { Question } from './rest-tool.js'

/** What a question asks to be presented. */
export interface Asked {
  reading: Reading
  settings: Settings
  /** The question in brief. Absent if it asks only for a page of the entry itself. */
  answers?: string
}

/** Takes the `path`, then applies `jq`, then `lines` and a search. Only jq makes it wait. */
export function ask(entry: Entry, question: Question, runJq: JqRunner | undefined): Asked | Promise<Asked> {
  const { id: _, path, jq, offset = 0, ...ofText } = question
  const { whole, settings: kept } = openEntry(entry)
  const answers = JSON.stringify([path, jq, ofText.lines, ofText.search, ofText.regex])
  const isPage = ((path ?? jq) === undefined && !asksQuestion(ofText)) || answers === entry.answers
  if (isPage) return { reading: whole, settings: { ...kept, offset } }

  const settings = { ...forOtherParts(kept), ...ofText, offset }
  const asReading = (value: Value, notes: readonly string[] = entry.scope ? [entry.scope] : []): Reading =>
    typeof value === 'string'
      ? { what: whole.what.kind === 'data' ? AS_IT_CAME : whole.what, text: value, notes }
      : { what: { kind: 'data', value, warnings: [] }, notes, isAnswer: jq !== undefined }
  const content = contentOf(whole, kept, ofText.lines !== undefined && (path ?? jq) === undefined)
  const reading = asReading(path === undefined ? content : partAt(content, path))
  if (jq === undefined) return { reading, settings, answers }
  return filterReading({ ...reading, leftOut: whole.leftOut }, jq, {}, runJq).then(({ what, notes }) => ({
    reading: asReading(what.value, notes),
    settings,
    answers,
  }))
}

/** What an entry stands for, which is what matched if it is an answer. A string is text. */
function contentOf({ what, text }: Reading, settings: Settings, wantsLines: boolean): Value {
  if (what.kind !== 'data') return askText(text ?? '', settings)?.value ?? text ?? ''
  if (wantsLines && text !== undefined) return text
  const matcher = matcherFor(settings)
  return matcher ? searchData(what.value, matcher).value : what.value
}

import { writeJson } from '../../formats/json/write-json.js'
import type { Settings } from '../../present/job.js'
import { selectIn } from '../../present/omit/selector.js'
import type { Reading, Source } from '../../present/output.js'
import { readOutput } from '../../present/read/read-output.js'
import { settingsAmong } from '../../settings/table.js'
import { normalize } from '../../value/normalize.js'

/** A cut result in a user's store. Later releases must open it, so add fields and change none. */
export interface Entry {
  version: 1
  /** Only this owner may ask it. */
  owner?: string
  /** In milliseconds since 1970. */
  expires?: number
  /** The whole result, without what was omitted: as it came, or as JSON if it came as a value. */
  text: string
  /** How to read the text. `'pipe'` is by what it holds. */
  source: Source | 'pipe'
  /** True if it never was text, and so has no lines to ask for. */
  wasValue?: boolean
  notes?: readonly string[]
  leftOut?: readonly string[]
  /** If it is one page of something larger: the words that say so. */
  scope?: string
  /** `false` if its tool allows no filter. */
  jq?: false
  /** How its pages are written. */
  options: Settings
  /** If it is itself an answer: the question, which a model may well repeat when it asks for the next page. */
  answers?: string
}

export function entryOf(reading: Reading, settings: Settings): Entry {
  const { what, text, leftOut, before, after, scope, wantsOutline } = reading
  // What was said of a filter is not true of the pages.
  const notes = wantsOutline ? undefined : reading.notes
  const { omit, fields, labels, offset, keep, ...kept } = settingsAmong<Settings>(settings, ['writing', 'asking'])
  const options = JSON.parse(writeJson(normalize({ names: true, ...kept }, { asJson: true })))
  const common = { version: 1, notes, leftOut, scope, options } as const
  if (what.kind !== 'data') {
    const source = what.reason === 'file' ? 'file' : what.kind === 'verbatim' ? 'raw' : 'text'
    return { ...common, text: text ?? '', source }
  }
  if (text === undefined || what.format === undefined)
    return { ...common, text: writeJson(what.value), source: { format: 'json' }, wasValue: true }
  return { ...common, text, source: before || after ? 'pipe' : { format: what.format } }
}

/** A stored entry may hold what its options omit, and there names went with `fold`. */
export function openEntry(entry: Entry): { whole: Reading; settings: Settings } {
  const { text, source, wasValue, leftOut = [], options, scope } = entry
  const notes = scope ? [...(entry.notes ?? []), scope] : entry.notes
  const read = readOutput({ text, source: source === 'pipe' ? undefined : source })
  const { omit, fields, labels, ...settings } = options
  const selected = selectIn({ ...read, text: wasValue ? undefined : text, notes }, { ...options, sharedPaths: omit })
  return {
    whole: { ...selected, leftOut: [...leftOut, ...(selected.leftOut ?? [])] },
    settings: { names: options.fold ?? false, ...settings },
  }
}

export function isEntry(stored: unknown): stored is Entry {
  const { version, text, source, options } = Object(stored)
  return version === 1 && typeof text === 'string' && source !== undefined && Object(options) === options
}

import { writeJson } from '../../formats/json/write-json.js'
import type { ReadableFormat } from '../../formats/registry.js'
import { normalize } from '../../value/normalize.js'
import type { PresentOptions } from '../options.js'
import type { Reading } from '../output.js'
import type { Presenter } from '../presenter.js'
import type { Origin } from '../source/origin.js'

/** A cut result in a user's store. Later releases must open it, so add fields and change none. docs/tool-servers.md has the format. */
export interface Entry {
  version: 1
  /** Only this owner may ask it. */
  owner?: string
  /** In milliseconds since 1970. */
  expires?: number
  /** The whole result: as it came, or as JSON if it came as a value. */
  text: string
  /** How to read the text: as data in this format, or as text. */
  source: { format: ReadableFormat } | 'text' | Origin
  /** True if it never was text, and so has no lines to ask for. */
  wasValue?: boolean
  notes?: readonly string[]
  remarks?: readonly string[]
  /** How its pages are written. */
  options: PresentOptions
  /** If it is itself an answer: the question, which a model may well repeat when it asks for the next page. */
  answers?: string
}

/** The options that a later page needs. */
const KEPT_OPTIONS = [
  ...['maxTokens', 'fold', 'legend', 'notation', 'template', 'literal', 'patterns', 'defaults', 'names', 'reader'],
  ...['fields', 'omit', 'labels', 'search', 'regex', 'lines', 'summary', 'noun', 'notes', 'context', 'next'],
] as (keyof PresentOptions)[]

export function entryOf({ what, text, notes, remarks }: Reading, options: PresentOptions): Entry {
  const kept = Object.fromEntries(KEPT_OPTIONS.map((name) => [name, options[name]]))
  const common = {
    version: 1,
    notes,
    remarks,
    options: JSON.parse(writeJson(normalize(kept, { asJson: true }))),
  } as const
  if (what.kind !== 'data') return { ...common, text: text ?? '', source: what.kind === 'verbatim' ? 'raw' : 'text' }
  if (text !== undefined && what.format !== undefined) return { ...common, text, source: { format: what.format } }
  return { ...common, text: writeJson(what.value), source: { format: 'json' }, wasValue: true }
}

export function readingOf({ text, source, wasValue, notes, remarks }: Entry, presenter: Presenter): Reading {
  const { what } = presenter.read({ text, source })
  return { what, text: wasValue ? undefined : text, notes, remarks }
}

export function isEntry(stored: unknown): stored is Entry {
  const { version, text, source, options } = Object(stored)
  return version === 1 && typeof text === 'string' && source !== undefined && Object(options) === options
}
